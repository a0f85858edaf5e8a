import { expect, test } from 'vitest';
import { changeConfig } from '../../server/src/config/config-text';
import { parseConfig } from '../../server/src/config/parse-config';
import type { SchemaSettings } from '../../server/src/schemas/settings';

const declareSchema = (text: string, path: string, settings: SchemaSettings) =>
  changeConfig(text, { kind: 'schema', path, settings });

const path = 'orders (v2)/[id].avsc';
const declared = (text: string) => declareSchema(text, path, { compatibility: 'FULL' }) ?? '';
const own = declareSchema('', path, { compatibility: 'NONE', rollout: 'either' }) ?? '';

test.each([
  '',
  '// Nothing yet',
  '{ "exclude": ["out"], }',
  own,
  own.replace(/\}\s*\]/, '}, { "files": "**/*.avsc", "compatibility": "FORWARD" }]'),
])('a choice takes effect in %j', (text) => {
  const config = parseConfig('/shop/.oncewise.json', declared(text), '/shop');
  expect(config.problems).toEqual([]);
  expect(config.schemaSettings(`/shop/${path}`).compatibility).toBe('FULL');
});

test("the file's own entry is reused", () => expect(declared(own)).toBe(own.replace('NONE', 'FULL')));

test('comments, tabs and line ends stay', () => {
  const text = declared('{\r\n\t// Why\r\n\t"against": "main"\r\n}\r\n');
  expect(text).toContain('\t// Why\r\n');
  expect(text).not.toMatch(/[^\r]\n|^ /m);
});

test.each(['{', '[]', '{"schemas": 1}'])('%s is left alone', (text) =>
  expect(declareSchema(text, path, {})).toBeUndefined(),
);

test('a call is declared once, and a second choice replaces the first', () => {
  const declaring = (text: string, does: 'observes' | 'waits') =>
    changeConfig(text, { kind: 'call', entry: { match: 'A.B', does } }) ?? '';
  const text = declaring(
    declaring('{\n  // Why\n  "calls": [{ "match": "C.*", "does": "observes" }]\n}', 'observes'),
    'waits',
  );
  expect(text).toContain('// Why');
  expect(parseConfig('/.oncewise.json', text, '/').calls).toEqual([
    { match: 'C.*', does: 'observes' },
    { match: 'A.B', does: 'waits' },
  ]);
});

test.each([
  ['a.avsc', 'b (1).avsc', '"a.avsc"', '"b \\\\(1\\\\).avsc"'],
  ['old', 'new', '["x.avsc", "old/*.avsc"]', '["x.avsc", "new/*.avsc"]'],
  ['old', 'new', '"older/a.avsc"', '"older/a.avsc"'],
  ['a.avsc', 'b.avsc', '"**/*.avsc"', '"**/*.avsc"'],
])('when %s moves to %s, %s becomes %s', (from, to, before, after) => {
  const text = (files: string) => `{ "schemas": [{ "files": ${files}, "compatibility": "FULL" }] } // Why`;
  expect(changeConfig(text(before), { kind: 'move', from, to })).toBe(text(after));
});
