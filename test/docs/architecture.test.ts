// Writes the generated parts of docs/architecture.md with `npm run docs`, and otherwise fails if they are out of date.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { stages, type Subject } from '../../server/src/analysis/debug-stages';
import { findConfigs } from '../../server/src/config/find-configs';
import { assumptions } from '../../server/src/engine/assumptions';
import { Lines } from '../../server/src/workspace/lines';
import { Texts } from '../../server/src/workspace/texts';
import { analyse, applyFix, locateWasm, pathOf, sourcesOf } from '../support/analyse';

const root = path.join(import.meta.dirname, '..', '..');
const page = path.join(root, 'docs', 'architecture.md');
const generated =
  /(?<=<!-- Generated from engine\/assumptions\.ts -->\n\n)[^]*?(?=\n\n<!-- End of the generated list -->)/;

const wrapped = (text: string) => text.replaceAll(/(.{1,118})(?: |$)/g, '$1\n  ').trimEnd();

const name = 'Program.cs';
const POLL_LINE = 7;

/** What each stage makes of the page's example. */
async function outputsFor(program: string): Promise<Record<string, string[]>> {
  const sources = sourcesOf({ [name]: program });
  const lines = new Lines(sources);
  const lineOf = (offset: number) => lines.lineOf(pathOf(name), offset) + 1;
  const subject: Subject = {
    file: pathOf(name),
    sources,
    locateWasm,
    configOf: findConfigs([], new Texts(), undefined),
    covers: ({ start, end }) => lineOf(start) <= POLL_LINE && POLL_LINE <= lineOf(end),
    placeOf: ({ start }) => String(lineOf(start)),
  };
  const { verdicts, findings, files } = await analyse({ [name]: program });
  const result = findings
    .filter(({ severity }) => severity === 'error')
    .flatMap(({ rule, at, message, fixes: [fix] }) => [
      `${rule} @${lineOf(at.start)}: ${message}`,
      `fix: ${fix && applyFix(files, fix)[name]?.split('\n')[lineOf(at.start) - 1]?.trim()}`,
    ]);
  const command = (stage: string) => `$ oncewise debug ${stage} ${name}:${POLL_LINE}`;
  return {
    ir: [command('ir'), ...(await stages.ir(subject))],
    flow: [command('flow'), ...(await stages.flow(subject))],
    paths: [command('paths'), ...(await stages.paths(subject))],
    result: [...verdicts.map(({ label }) => label), ...result],
  };
}

test('the architecture page has every assumption, and what the stages print for its example', async () => {
  const list = Object.values(assumptions).map((text) => `- ${wrapped(text)}`);
  const before = readFileSync(page, 'utf8');
  expect(before).toMatch(generated);
  const outputs = await outputsFor(/^```csharp\n([^]*?)^```/m.exec(before)?.[1] ?? '');
  const text = before
    .replace(generated, () => list.join('\n'))
    .replaceAll(/(?<=^```text debug=(\w+)\n)[^]*?(?=^```)/gm, (_, stage: string) => `${outputs[stage]?.join('\n')}\n`);
  await expect(await format(text, { ...(await resolveConfig(page)), filepath: page })).toMatchFileSnapshot(page);
});

test('every source file that the architecture page names exists', () => {
  const files = readdirSync(path.join(root, 'server', 'src'), { recursive: true, encoding: 'utf8' });
  const exists = (named: string) =>
    existsSync(path.join(root, named)) ||
    files.some((file) => `/${file.replaceAll(path.sep, '/')}`.endsWith(`/${named}`));
  const named = readFileSync(page, 'utf8').match(/(?<=`)[\w/-]+\.(?:ts|mjs)(?=`)/g) ?? [];
  expect(named.filter((each) => !exists(each))).toEqual([]);
});

test('some code rests on each assumption', () => {
  const folder = path.join(root, 'server', 'src');
  const source = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => readFileSync(path.join(folder, file), 'utf8'))
    .join();
  expect(Object.keys(assumptions).filter((name) => !new RegExp(`assuming\\(\\s*'${name}'`).test(source))).toEqual([]);
});
