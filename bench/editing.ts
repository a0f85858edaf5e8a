// What a user of the editor waits for.
import { ok } from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { CodeActionRequest, DiagnosticSeverity, HoverRequest } from 'vscode-languageserver';
import { Language, Parser } from 'web-tree-sitter';
import { sourceKindOf } from '../server/src/frontends/catalog';
import { topicMapRequest } from '../server/src/lsp/protocol';
import { decode } from '../server/src/workspace/disk';
import { checkOfSmallFile, cli, type Subject } from './commands';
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
  return withServer(subject.folder, async (server) => {
    const open = await server.open(file, text);
    await open.lenses();
    await server.scanned;
    const taken = await keystrokesWithin(open, PATIENCE_MS);
    return {
      Workspace: subject.name,
      Consumer: consumer,
      'Keystroke, median': time(median(taken)),
      '95th percentile': time(percentile(taken, 95)),
      'Full parse': time(parse),
      'Ratio (goal: 5x)': times(percentile(taken, 95) / parse),
    };
  });
}

/** Each consumer gets a server of its own, so that none finds the engine warmed up. */
export async function typing(subject: Subject): Promise<Row[]> {
  return [
    await typingIn(subject, '1,000 lines, 3 handlers', probeIn(subject, 1000, 3)),
    await typingIn(subject, '1,000 lines, 61 handlers', probeIn(subject, 1000)),
  ];
}

/** By language, a statement that does nothing. Typing in its text changes the function's IR. */
const idleStatements: Readonly<Record<string, string>> = {
  csharp: `_ = "${typingPlace}";`,
  java: `String typed = "${typingPlace}";`,
  kotlin: `val typed = "${typingPlace}"`,
  go: `_ = "${typingPlace}"`,
  python: `typed = "${typingPlace}"`,
};

/** The time of each request that is sent while keystrokes are being analysed. */
async function whileAnalysing(open: OpenFile, ask: () => Promise<unknown>): Promise<number[]> {
  const taken = [];
  for (let count = 0; count < 5; count++) {
    const done = keystrokes(open, 1);
    do taken.push(...(await sample(1, ask)));
    while (!(await Promise.race([done, delay(20, false)])));
  }
  return taken;
}

export async function typingInOwnCode(subject: Subject): Promise<Row[]> {
  if (subject.consumers.length === 0) return [];
  const [file, smallCheck] = [ownConsumerOf(subject), await checkOfSmallFile()];
  const [text, kind, long] = [decode(readFileSync(file)), sourceKindOf(file), probeIn(subject, 1000)];
  const parse = await fullParse(long.file, long.text);
  return withServer(subject.folder, async (server) => {
    const start = performance.now();
    const [lens] = await (await server.open(file, text)).lenses();
    const firstLens = performance.now() - start;
    ok(lens, `${file} has no lens.`);
    await server.scanned;
    const [lines, { line }] = [text.split('\n'), lens.range.start];
    /** Above the head of the loop. */
    const openWith = async (added: string) => {
      const indent = /^\s*/.exec(lines[line] ?? '')?.[0] ?? '';
      const open = await server.open(file, lines.toSpliced(line, 0, indent + added).join('\n'));
      await open.lenses();
      return open;
    };
    const slowest = async (open: OpenFile) => percentile(await keystrokesWithin(open, PATIENCE_MS), 95);
    const inComment = await slowest(await openWith(`${kind?.lineComment} ${typingPlace}`));
    const open = await openWith(idleStatements[kind?.id ?? ''] ?? `void "${typingPlace}";`);
    const inCode = await slowest(open);
    const position = { line: line + 1, character: lens.range.start.character + 1 };
    const hovers = await whileAnalysing(open, () =>
      server.connection.sendRequest(HoverRequest.type, { textDocument: open.id, position }),
    );
    return [
      {
        Consumer: `${subject.name}: ${path.basename(file)}`,
        'Open to lens': time(firstLens),
        'In checks of one file (goal: 5x)': times(firstLens / smallCheck),
        'Keystroke in a comment': time(inComment),
        'Keystroke in code': time(inCode),
        'In parses of 1,000 lines (goal: 5x)': `${times(inComment / parse)} and ${times(inCode / parse)}`,
        'Slowest hover meanwhile': time(Math.max(...hovers)),
      },
    ];
  });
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
