import { describe, expect, test } from 'vitest';
import { avro } from '../../server/src/schemas/avro/format';
import { completionsAt } from '../../server/src/schemas/avro/services/completion';
import { definitionAt, outlineOf } from '../../server/src/schemas/avro/services/navigation';
import type { OutlineItem } from '../../server/src/schemas/format';
import { modeVerdicts } from '../../server/src/schemas/services/schema-report';
import { enumOf, event, field, judged, mainFile, optional } from './judged';

const address = { '/shop/address.avsc': '{"type": "record", "name": "geo.Address", "fields": []}' };

test.each<[string[], string]>([
  [[event()], 'New schema · later versions must keep BACKWARD · against main'],
  [[event(), event()], 'Unchanged from version 1 · BACKWARD · against main'],
  [[event(field('x')), event()], 'Accepted under BACKWARD · deploy consumers first · against main'],
  [[event(), event(field('x'))], 'Refused under BACKWARD · against main'],
  [
    [event(), event(optional('x')), event()],
    'Accepted as a return to an earlier version · deploy in any order · against main',
  ],
  [[event(), '{'], 'Refused in every mode · not valid Avro'],
])('lens %#', (states, label) => expect(judged(states).report.label).toBe(label));

test('each of the seven modes has its verdict, and a refusal its reason', () => {
  const verdicts = modeVerdicts(judged([event(field('x')), event()]).report);
  expect(verdicts.filter(({ verdict }) => verdict === 'accepted').map(({ mode }) => mode)).toEqual([
    'BACKWARD',
    'BACKWARD_TRANSITIVE',
    'NONE',
  ]);
  expect(verdicts.find(({ mode }) => mode === 'FULL')?.refusal).toContain("'x' is gone");
});

describe('the story of a field', () => {
  const storyOf = (before: object[], after: object) => {
    const text = event(after);
    return avro.fieldStoryAt(judged([event(...before), text]).report, text.lastIndexOf('"x'));
  };
  const states = (symbols: string[]) => field('x', enumOf(symbols, { default: 'A' }));

  test.each<[object[], object, string, string]>([
    [[], optional('x'), "gets the default of 'x', null", 'skips the field'],
    [
      [field('x', 'int')],
      field('x_sum', 'int', { default: 0 }),
      "gets the default of 'x_sum', 0",
      "fails: 'x' is absent and has no default",
    ],
    [[field('x', 'int')], field('x', 'long'), "gets the value of 'x'", 'fails on long, where it expects int'],
    [[states(['A'])], states(['A', 'B']), "gets the value of 'x'", "gets 'A' in place of 'B'"],
  ])('%#', (before, after, newReader, oldReader) =>
    expect(storyOf(before, after)).toMatchObject({ newReader, oldReader }),
  );

  test('is not told where nothing changed', () =>
    expect(storyOf([field('x')], field('x', 'string', { order: 'ascending' }))).toBeUndefined());
});

describe('completion', () => {
  const inFields = (text: string) => `{"type": "record", "name": "A", "fields": [${text}]}`;
  function complete(marked: string) {
    const [offset, text] = [marked.indexOf('|'), marked.replace('|', '')];
    const { replaces, suggestions } = completionsAt(judged([{ [mainFile]: text, ...address }]).report, offset);
    const accept = (label: string) =>
      text.slice(0, replaces.start) + suggestions.find((it) => it.label === label)?.text + text.slice(replaces.end);
    return { labels: suggestions.map(({ label }) => label), accept };
  }

  test.each<[string, string[]]>([
    ['{"type": "enum", "name": "A", "|"}', ['namespace', 'doc', 'aliases', 'symbols', 'default']],
    ['{"|", "type": "array"}', ['items']],
    [inFields('{"name": "a", "type": "int", |}'), ['default', 'doc', 'aliases', 'order']],
    ['{"type": "int", "logicalType": "|"}', ['date', 'time-millis']],
    ['{"type": "bytes", "logicalType": "decimal", |', ['precision', 'scale']],
    [inFields(`{"name": "a", "type": ${JSON.stringify(enumOf(['X', 'Y']))}, "default": "|"}`), ['X', 'Y']],
    [inFields('{"name": "|"}'), []],
    [inFields('{"name": "a", "default": {"type": "|"}}'), []],
    ['{"type": "record", "doc": "a type |"}', []],
  ])('in %s', (marked, labels) => expect(complete(marked).labels).toEqual(labels));

  test('offers named types from here and elsewhere, and no bare record', () => {
    const { labels } = complete(inFields('{"name": "a", "type": ["null", "|"]}'));
    expect(labels).toEqual(expect.arrayContaining(['string', 'A', 'geo.Address']));
    expect(labels).not.toContain('record');
  });

  test.each(['"re|"', '"r|e"', 're|', '|'])('replaces %s whole', (typed) => {
    expect(complete(`{"type": ${typed}}`).accept('record')).toBe('{"type": "record"}');
  });
});

test('a name leads to its definition in another file', () => {
  const text = event(field('to', 'geo.Address'));
  const { schema } = judged([{ [mainFile]: text, ...address }]).report;
  expect(definitionAt(schema, text.indexOf('Address'))).toEqual({ file: '/shop/address.avsc', start: 27, end: 40 });
  expect(definitionAt(schema, text.indexOf('string'))).toBeUndefined();
});

test('the outline nests types, fields and symbols, even in unfinished text', () => {
  const flat = ({ name, children }: OutlineItem): string =>
    name + (children.length > 0 ? `(${children.map(flat).join()})` : '');
  const { root } = judged([event(optional('state', enumOf(['A', 'B']))).slice(0, -8)]).report.schema.document;
  expect(outlineOf(root).map(flat)).toEqual(['OrderPlaced(event_id,state(State(A,B)))']);
});
