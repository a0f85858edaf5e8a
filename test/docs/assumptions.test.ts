// Writes the list of assumptions into docs/architecture.md with `npm run docs`, and otherwise fails if it is out of date.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { assumptions } from '../../server/src/engine/assumptions';

const root = path.join(import.meta.dirname, '..', '..');
const page = path.join(root, 'docs', 'architecture.md');
const generated =
  /(?<=<!-- Generated from engine\/assumptions\.ts -->\n\n)[^]*?(?=\n\n<!-- End of the generated list -->)/;

const wrapped = (text: string) => text.replaceAll(/(.{1,118})(?: |$)/g, '$1\n  ').trimEnd();

test('the architecture page lists every assumption', async () => {
  const list = Object.values(assumptions).map((text) => `- ${wrapped(text)}`);
  const before = readFileSync(page, 'utf8');
  expect(before).toMatch(generated);
  const text = before.replace(generated, () => list.join('\n'));
  await expect(await format(text, { ...(await resolveConfig(page)), filepath: page })).toMatchFileSnapshot(page);
});

test('some code rests on each assumption', () => {
  const folder = path.join(root, 'server', 'src');
  const source = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => readFileSync(path.join(folder, file), 'utf8'))
    .join();
  expect(Object.keys(assumptions).filter((name) => !new RegExp(`assuming\\(\\s*'${name}'`).test(source))).toEqual([]);
});
