// What a user of the editor waits for.
import { ok } from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { CodeActionRequest, DiagnosticSeverity, HoverRequest } from 'vscode-languageserver';
import { Language, Parser } from 'web-tree-sitter';
import { sourceKindOf } from '../server/src/frontends/catalog';
import { topicMapRequest } from '../server/src/lsp/protocol';
import { decode } from '../server/src/workspace/disk';
import { cli, type Subject } from './commands';
import { median, megabytes, percentile, sample, time, times, type Row } from './figures';
import { LanguageServer, type OpenFile } from './language-server';
import { csharpConsumer, javaConsumer, schema, typingPlace } from './programs';
import { schemaFile } from './workspaces';

const REQUESTS = 100;
const PATIENCE_MS = 60_000;

interface Probe {
  readonly file: string;
  readonly text: string;
}

const ownConsumerOf = ({ folder, consumers }: Subject): string =>
  path.join(folder, (consumers.find(({ file }) => !/test/i.test(file)) ?? consumers[0])?.file ?? 'Worker.cs');

/** A consumer beside one of the workspace's own, in Java or else in C#. It is never written to disk. */
function probeIn(subject: Subject, lines: number, reached?: number): Probe {
  const beside = ownConsumerOf(subject);
  const [name, write] = beside.endsWith('.java') ? ['Probe.java', javaConsumer] : ['Probe.cs', csharpConsumer];
  return { file: path.join(path.dirname(beside), name), text: write('Probe', lines, reached) };
}

/** The workspace's own consumer, with a first line to type in. */
function ownProbeIn(subject: Subject): Probe {
  const file = ownConsumerOf(subject);
  return { file, text: `${sourceKindOf(file)?.lineComment} ${typingPlace}\n${decode(readFileSync(file))}` };
}

async function fullParse(file: string, text: string): Promise<number> {
  await Parser.init();
  const parser = new Parser().setLanguage(await Language.load(require.resolve(sourceKindOf(file)?.grammar ?? '')));
  return median(await sample(50, () => parser.parse(text)?.delete()));
}

export const keystrokes = (open: OpenFile, count: number) =>
  sample(count, async () => {
    await open.typeIn(typingPlace);
    ok((await open.lenses()).length > 0, 'The file has no lens.');
  });

/** Where a keystroke takes seconds, a few of them say enough. */
async function keystrokesWithin(open: OpenFile, milliseconds: number): Promise<number[]> {
  const [taken, end] = [[] as number[], performance.now() + milliseconds];
  while (taken.length < REQUESTS && performance.now() < end) taken.push(...(await keystrokes(open, 1)));
  return taken;
}

export async function withServer<Result>(
  folder: string,
  use: (server: LanguageServer) => Promise<Result>,
): Promise<Result> {
  const server = new LanguageServer(cli);
  try {
    await server.initialize(folder);
    return await use(server);
  } finally {
    await server.stop();
  }
}

async function typingIn(subject: Subject, consumer: string, { file, text }: Probe): Promise<Row> {
  const parse = await fullParse(file, text);
  const start = performance.now();
  return withServer(subject.folder, async (server) => {
    const open = await server.open(file, text);
    await open.lenses();
    const firstLens = performance.now() - start;
    await server.scanned;
    const taken = await keystrokesWithin(open, PATIENCE_MS);
    return {
      Workspace: subject.name,
      Consumer: consumer,
      'Start to first lens': time(firstLens),
      'Keystroke, median': time(median(taken)),
      '95th percentile': time(percentile(taken, 95)),
      'Full parse': time(parse),
      'Ratio (goal: 2x)': times(percentile(taken, 95) / parse),
    };
  });
}

/** Each consumer gets a server of its own, so that none finds the engine warmed up. */
export async function typing(subject: Subject): Promise<Row[]> {
  const rows = [
    await typingIn(subject, '1,000 lines, 3 handlers', probeIn(subject, 1000, 3)),
    await typingIn(subject, '1,000 lines, 61 handlers', probeIn(subject, 1000)),
  ];
  const own = subject.consumers.length > 0 ? ownProbeIn(subject) : undefined;
  return own ? [...rows, await typingIn(subject, path.basename(own.file), own)] : rows;
}

export async function requests(subject: Subject): Promise<Row> {
  const { file, text } = probeIn(subject, 1000);
  return withServer(subject.folder, async (server) => {
    const { connection } = server;
    const open = await server.open(file, text);
    await server.scanned;
    await open.lenses();
    const fault = server.diagnostics
      .get(open.id.uri)
      ?.find(({ severity = 1 }) => severity <= DiagnosticSeverity.Warning);
    ok(fault, 'The generated consumer has no fault to hover.');
    const place = { textDocument: open.id, position: fault.range.start, range: fault.range };
    const slowest = async (ask: () => Promise<unknown>) => time(percentile(await sample(REQUESTS, ask), 95));
    const mapAfterEdit = async () => {
      await open.typeIn(typingPlace);
      await connection.sendRequest(topicMapRequest, {});
    };
    return {
      Workspace: subject.name,
      Hover: await slowest(() => connection.sendRequest(HoverRequest.type, place)),
      'Quick-fix': await slowest(() =>
        connection.sendRequest(CodeActionRequest.type, { ...place, context: { diagnostics: [fault] } }),
      ),
      Lens: await slowest(() => open.lenses()),
      Map: time(median(await sample(1, mapAfterEdit))),
      'Schema edit': time(
        percentile(
          await keystrokes(
            await server.open(path.join(subject.folder, schemaFile), schema(Number.MAX_SAFE_INTEGER)),
            REQUESTS,
          ),
          95,
        ),
      ),
    };
  });
}

export function memoryOverEdits(subject: Subject, edits: number): Promise<Row> {
  const { file, text } = probeIn(subject, 100);
  return withServer(subject.folder, async (server) => {
    const open = await server.open(file, text);
    await server.scanned;
    const row: Record<string, string> = { Workspace: subject.name };
    for (let fifth = 1; fifth <= 5; fifth++) {
      await keystrokes(open, edits / 5);
      row[`${((edits / 5) * fifth).toLocaleString('en')} edits`] = megabytes(server.residentKilobytes());
    }
    return row;
  });
}
