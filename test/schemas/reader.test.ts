import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { avro } from '../../server/src/schemas/avro/format';
import { completionsAt } from '../../server/src/schemas/avro/services/completion';
import { outlineOf } from '../../server/src/schemas/avro/services/navigation';
import { enumOf, event, field, judged, mainFile, optional, record, textOf } from './judged';

const problemsOf = (text: string) => judged([text]).of('avro-invalid');
const withType = (type: unknown, rest: object = {}) => event(field('x', type, rest));
const withRawDefault = (type: string, value: string) => withType(type, { default: '?' }).replace('"?"', value);
const point = { type: 'record', name: 'Point', fields: [field('x', 'int'), field('y', 'int', { default: 0 })] };

test.each(
  Object.entries({
    'comments before and inside': `// top\n${event().replace('{', '{ /* inner */')}\r\n`,
    'a repeated key, of which the last wins': '{"type": "nothing", "type": "string"}',
    'a primitive at the top': '"string"',
    'an error type': record([], { type: 'error' }),
    'an empty union and enum': event(field('a', []), field('b', enumOf([]))),
    recursion: withType(['null', 'OrderPlaced']),
    'a reference in an object': event(field('a', point), field('b', { type: 'shop.Point' })),
    'a fall back to the null namespace': event(field('a', { ...point, namespace: '' }), field('b', 'Point')),
    'any text as a field alias': withType('int', { aliases: ['not a name'] }),
    'any text as an enum field default': withType(enumOf(['A']), { default: 'Z' }),
    'a number as text': withType('double', { default: '-Infinity' }),
    'the largest long': withRawDefault('long', '9223372036854775807'),
    'a record default that relies on inner ones': withType(point, { default: { x: 1, extra: true } }),
    'a malformed logical type': withType({ type: 'string', logicalType: 'decimal' }),
    'a sort order in capitals': withType('int', { order: 'IGNORE' }),
  }),
)('accepts %s', (_, text) => expect(problemsOf(text)).toEqual([]));

test.each<[string, 'error' | 'warning', string]>([
  ['is empty', 'error', ' \n'],
  ['even a comment', 'error', '"string" // done'],
  ['no comma after the last', 'error', '{"type": "string",}'],
  ['double quotes', 'error', "{'type': 'string'}"],
  ['U+00A0', 'error', '{"type":\u00a0"string"}'],
  ['write "record"', 'error', record([], { type: 'RECORD' })],
  ['never closed', 'error', '/* "string"'],
  ['1000 levels', 'error', '['.repeat(10_000)],
  ['in quotes: "null"', 'error', withType([null, 'int'])],
  ['must be a name', 'error', withType({ type: ['null', 'int'] })],
  ['add "items"', 'error', withType({ type: 'array' })],
  ['not a type by itself', 'error', withType('map', { values: 'int' })],
  ['"size"', 'error', withType({ type: 'fixed', name: 'Hash', size: '4' })],
  ['not a legal field name', 'error', event(field('unit-price'))],
  ['not a legal type alias', 'error', record([], { aliases: ['a b'] })],
  ['built-in type', 'error', record([], { name: 'int', namespace: '' })],
  ['already a field', 'error', event(field('event_id'))],
  ['already a symbol', 'error', withType(enumOf(['A', 'A']))],
  ['not a symbol', 'error', withType(enumOf(['A'], { default: 'B' }))],
  ['defined differently', 'error', event(field('a', enumOf(['A'])), field('b', enumOf(['B'])))],
  ['another union', 'error', withType(['null', ['int']])],
  ['only one long', 'error', withType(['long', { type: 'long', logicalType: 'timestamp-millis' }])],
  ['write a number', 'error', withType('double', { default: 'none' })],
  ['does not fit', 'warning', withRawDefault('int', '1.0')],
  ['does not fit', 'warning', withRawDefault('long', '9223372036854775808')],
  ['does not fit', 'warning', withType(point, { default: { y: 1 } })],
  ['does not fit', 'warning', withType('OrderPlaced', { default: { event_id: '' } })],
  ['first type of its union', 'warning', withType(['string', 'null'], { default: null })],
  ['before its definition', 'warning', event(field('a', 'Point'), field('b', point))],
  ['second definition', 'warning', event(field('a', point), field('b', point))],
  ['the namespace', 'warning', record([], { namespace: 'my-shop' })],
  ['ASCII', 'warning', event(field('größe'))],
  ["defines 'shop.Point'", 'warning', event(field('a', { ...point, namespace: 'geo' }), field('b', 'Point'))],
])('says "%s" as %s', (words, severity, text) => {
  expect(problemsOf(text)).toMatchObject([{ severity, message: expect.stringContaining(words) as string }]);
});

const sound = `{
  "type": "record", "name": "A",
  "fields": [
    { "name": "a", "type": "int" },
    { "name": "b", "type": ["null", "int"], "default": null }
  ]
}`;

test.each([
  ['\n  ]', '', 'The [ on line 3 is never closed: add ] after this.', '}'],
  ['"int"]', '"int"', 'The [ on line 5 is never closed: add ] after this.', '"int"'],
  ['"int" }', '"int"', 'The { on line 4 is never closed: add } after this.', '"int"'],
  ['null }', 'null', 'The { on line 5 is never closed: add } after this.', 'null'],
  ['\n}', '', 'The { on line 1 is never closed: add } after this.', ']'],
  ['"int" }', '}', 'The key "type" has no value.', '"type"'],
  ['"a",', ',', 'The key "name" has no value.', '"name"'],
  ['"a",', '', 'The key "name" has no value.', '"name"'],
  ['},', '}', 'A comma is missing before this.', '{'],
])('names the one slip when %j becomes %j', (whole, cut, message, under) => {
  const result = judged([sound.replace(whole, cut)]);
  expect(result.findings.map((finding) => [finding.message, result.under(finding)])).toEqual([[message, under]]);
});

test.each<[object, object]>([
  [field('x', enumOf(['A'], { type: 'ENUM' })), field('x', enumOf(['A']))],
  [field('x', 'strng'), field('x')],
  [field('x', enumOf(['OPEN'], { default: 'open' })), field('x', enumOf(['OPEN'], { default: 'OPEN' }))],
  [field('x', enumOf(['A'], { default: 'OTHER' })), field('x', enumOf(['A', 'OTHER'], { default: 'OTHER' }))],
  [field('x', 'Integer'), field('x', 'int')],
  [field('x', 'date'), field('x', { type: 'int', logicalType: 'date' })],
  [field('x', 'int', { default: '15' }), field('x', 'int', { default: 15 })],
  [field('x', 'string', { default: 15 }), field('x', 'string', { default: '15' })],
  [field('x', 'int', { default: 'many' }), optional('x', 'int')],
  [field('x', 'string', { default: null }), optional('x')],
  [field('x', ['string', 'null'], { default: null }), optional('x')],
])('corrects %j', (wrong, right) => {
  const before = judged([event(wrong)]);
  const after = before.fixedWith(before.of('avro-invalid')[0]?.fixes[0]);
  expect(JSON.parse(textOf(after))).toEqual(JSON.parse(event(right)));
});

describe('a type from another file', () => {
  const state = (symbols: string[]) => JSON.stringify(enumOf(symbols, { namespace: 'shop' }));
  const user = withType('State');

  test('comes from the nearest', () => {
    const { schema } = judged([
      { [mainFile]: user, '/other/a.avsc': state(['FAR']), '/shop/types/z.avsc': state(['NEAR']) },
    ]).report;
    expect(schema.document.references.map((it) => schema.resolve(it))).toMatchObject([{ symbols: ['NEAR'] }]);
  });

  test('is not trusted while that file is broken', () => {
    const result = judged([
      { [mainFile]: user, '/shop/state.avsc': state(['A', 'B']) },
      { [mainFile]: user, '/shop/state.avsc': state(['A', 'B']).replace('"B"', '') },
    ]);
    expect(result.faults).toEqual(['avro-invalid']);
    expect(result.report.label).toContain('unknown types left out');
  });
});

describe('half-typed text', () => {
  const whole = event(
    optional('note'),
    field('at', point),
    field('state', enumOf(['A', 'B'])),
    field('list', { type: 'array', items: 'Point' }),
  );

  function expectAnswers(text: string, offset: number): void {
    const { report, findings } = judged([whole, text], { compatibility: 'FULL' });
    const spans = [
      ...findings.flatMap(({ at, fixes }) => [at, ...fixes.flatMap((fix) => fix.edits)]),
      ...outlineOf(report.schema.document.root).map((item) => item.whole),
      completionsAt(report, offset).replaces,
    ];
    avro.fieldStoryAt(report, offset);
    expect(spans.filter(({ start, end }) => !(0 <= start && start <= end && end <= text.length))).toEqual([]);
  }

  test('is refused at every length, and still gets answers', () => {
    for (let length = 0; length < whole.length; length++) {
      expect(judged([whole.slice(0, length)]).report.accepted.NONE).toBe(false);
      expectAnswers(whole.slice(0, length), length);
    }
  });

  test('gets answers after any edit', () => {
    const noise = fc.oneof(
      fc.constantFrom('', '"', ',', '{', ']', '//', '/*', 'null', '"type":', '\\', '😀'),
      fc.json({ maxDepth: 2 }),
    );
    const edit = fc.tuple(fc.nat(whole.length), fc.nat(20), noise);
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      const text = edits.reduce((all, [at, cut, added]) => all.slice(0, at) + added + all.slice(at + cut), whole);
      expectAnswers(text, Math.min(edits[0]?.[0] ?? 0, text.length));
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  test('gets answers when any value is replaced by any other', () => {
    const values = [...whole.matchAll(/(?<=: )"\w+"/g)];
    const property = fc.property(fc.constantFrom(...values), fc.json({ maxDepth: 2 }), ({ 0: old, index }, value) =>
      expectAnswers(whole.slice(0, index) + value + whole.slice(index + old.length), index),
    );
    fc.assert(property, { seed: 2, numRuns: 500 });
  });
});
