import { describe, expect, test } from 'vitest';
import { jsonSchema } from '../../server/src/schemas/json-schema/format';
import { judgeIn, outcomeOf, unsoundFixes } from './judged';

const judged = judgeIn(jsonSchema, '/shop/orders-value.json');

const [text, number, integer] = [{ type: 'string' }, { type: 'number' }, { type: 'integer' }];
const open = (properties: object, rest: object = {}) => ({
  type: 'object',
  properties: { event_id: text, ...properties },
  required: ['event_id'],
  ...rest,
});
const closed = (properties: object, rest: object = {}) => open(properties, { additionalProperties: false, ...rest });
const needing = (...names: string[]) => ({ required: ['event_id', ...names] });
const written = (schema: unknown) => JSON.stringify(schema, null, 2);

const [refused, rollout, meaning, replay] = [
  'schema-incompatible',
  'rollout-unsafe',
  'meaning-changed',
  'replay-unsafe',
];

function expectOutcome(before: object, after: object, outcome: string, $schema?: string) {
  const result = judged([written({ $schema, ...before }), written({ $schema, ...after })]);
  expect(outcomeOf(result)).toBe(outcome);
  expect(unsoundFixes(result)).toEqual([]);
}

const drafts = ['http://json-schema.org/draft-07/schema#', 'https://json-schema.org/draft/2020-12/schema'];

describe.each(drafts)('in %s', (draft) => {
  test.each<[string, object, object, string]>([
    ['an open object gains a property', open({}), open({ note: text }), `-F ${refused}`],
    ['a required one', open({}), open({ note: text }, needing('note')), `-F ${refused}`],
    ['an untyped one', open({}), open({ note: { description: 'Any.' } }), 'BF'],
    ['and loses one', open({ note: text }), open({}), 'B-'],
    ['a closed object gains a property', closed({}), closed({ note: text }), `B- ${rollout}`],
    ['a required one', closed({}), closed({ note: text }, needing('note')), `-- ${refused}`],
    ['with a default', closed({}), closed({ note: { ...text, default: '' } }, needing('note')), `B- ${replay}`],
    ['and loses one', closed({ note: text }), closed({}), `-F ${refused}`],
    [
      'a currency beside an amount',
      closed({ total: number }),
      closed({ total: number, currency: text }),
      `B- ${meaning} ${rollout}`,
    ],
    ['an object is closed', open({}), closed({}), `-F ${refused}`],
    [
      'a property is renamed as it opens',
      closed({ town: text }),
      open({ town_name: text }),
      `B- rename-with-default ${rollout} ${rollout}`,
    ],
    ['an undeclared property is required', open({}), open({}, needing('note')), `BF ${replay}`],
    [
      'a covered property',
      open({}, { additionalProperties: integer }),
      open({ n: number }, { additionalProperties: integer }),
      `B- ${rollout}`,
    ],
    [
      'one that is not',
      open({}, { additionalProperties: integer }),
      open({ n: text }, { additionalProperties: integer }),
      `-- ${refused}`,
    ],
    [
      'a pattern is tightened',
      closed({}, { patternProperties: { '^x': number } }),
      closed({}, { patternProperties: { '^x': integer } }),
      `BF ${replay}`,
    ],
    ['names are limited', open({}), open({}, { propertyNames: { maxLength: 9 } }), `BF ${replay}`],
    [
      'a then is tightened',
      open({}, { if: needing('a'), then: needing() }),
      open({}, { if: needing('a'), then: needing('b') }),
      `BF ${replay}`,
    ],
    [
      'the identity is no longer required',
      closed({}),
      closed({}, { required: [] }),
      `B- identity-field-changed ${rollout}`,
    ],
    [
      'or may be null',
      closed({}),
      closed({ event_id: { type: ['string', 'null'] } }),
      `B- identity-field-changed ${rollout}`,
    ],
  ])('%s', (_, before, after, outcome) => expectOutcome(before, after, outcome, draft));

  const kind = (name: string) => ({ type: 'object', properties: { kind: { const: name } }, required: ['kind'] });

  test.each<[object, object, string]>([
    [integer, number, `B- ${rollout}`],
    [text, integer, `-- ${refused}`],
    [text, { type: ['string', 'null'] }, `B- ${rollout}`],
    [{ ...text, maxLength: 9 }, { ...text, maxLength: 5 }, `-F ${refused}`],
    [{ ...text, pattern: 'a' }, { ...text, pattern: 'b' }, `-- ${refused}`],
    [{ ...text, enum: ['a', 'b'] }, { ...text, enum: ['a'] }, `-F ${refused}`],
    [{ const: 'a' }, { enum: ['a', 'b'] }, `-- ${refused}`],
    [{ ...number, multipleOf: 10 }, { ...number, multipleOf: 5 }, `B- ${rollout}`],
    [{ ...number, multipleOf: 0.1 }, { ...number, multipleOf: 0.01 }, `-- ${refused}`],
    [{ ...number, exclusiveMaximum: 9, maximum: 20 }, { ...number, exclusiveMaximum: 5, maximum: 20 }, `BF ${replay}`],
    [{ ...text, format: 'date' }, { ...text, format: 'date-time' }, `BF ${meaning}`],
    [{ ...integer, default: 1 }, { ...integer, default: 2 }, `BF ${meaning}`],
    [{ type: 'array' }, { type: 'array', items: text }, `-F ${refused}`],
    [{ type: 'array', contains: number }, { type: 'array', contains: integer }, `BF ${replay}`],
    [{ oneOf: [text, integer] }, { oneOf: [integer, text] }, 'BF'],
    [{ oneOf: [text, integer] }, { oneOf: [text, integer, number] }, `B- ${replay}`],
    [{ oneOf: [kind('a')] }, { oneOf: [kind('a'), kind('b')] }, `B- ${rollout}`],
    [{ anyOf: [text, integer] }, { anyOf: [text] }, `-F ${refused}`],
    [{ allOf: [text] }, { allOf: [text, { minLength: 1 }] }, `-F ${refused}`],
    [{ not: number }, { not: integer }, `B- ${rollout}`],
  ])('%j to %j', (before, after, outcome) =>
    expectOutcome(closed({ x: before }), closed({ x: after }), outcome, draft),
  );
});

test('the later drafts close an object with unevaluatedProperties, and draft 7 ignores it', () => {
  const [before, after] = [
    open({}, { unevaluatedProperties: false }),
    open({ note: text }, { unevaluatedProperties: false }),
  ];
  expectOutcome(before, after, `-F ${refused}`, drafts[0]);
  expectOutcome(before, after, `B- ${rollout}`, drafts[1]);
});

test('the refusal of an optional property says why, and what to do', () => {
  const result = judged([written(open({})), written(open({ note: text }))]);
  const [finding] = result.of(refused);
  expect(result.under(finding)).toBe('"note"');
  expect(finding?.message).toMatch(/^'note' is added to an open object.*"additionalProperties": false/);
  expect(finding?.timeline[0]).toMatch(/an old record may already hold 'note'/);
});

describe('references', () => {
  const tree = (name: object) =>
    open(
      { root: { $ref: '#/definitions/node' } },
      {
        definitions: {
          node: {
            type: 'object',
            properties: { name, children: { type: 'array', items: { $ref: '#/definitions/node' } } },
          },
          unused: name,
        },
      },
    );

  test('a recursive definition is compared once', () => expectOutcome(tree(text), tree(integer), `-- ${refused}`));

  test('the registry follows one reference, and not a second', () => {
    const chain = (end: object) =>
      open({ x: { $ref: '#/definitions/a' } }, { definitions: { a: { $ref: '#/definitions/b' }, b: end } });
    expectOutcome(chain(number), chain(integer), `BF ${replay}`);
  });

  test('definitions that each use the next twice take no time', () => {
    const doubling = (end: object) => {
      const link = (index: number) => ({ $ref: `#/definitions/d${index}` });
      const definitions = Array.from(
        { length: 60 },
        (_, index) => [`d${index}`, { properties: { a: link(index + 1), b: link(index + 1) } }] as const,
      );
      return open({ x: link(0) }, { definitions: { ...Object.fromEntries(definitions), d60: end } });
    };
    expectOutcome(doubling(text), doubling(integer), `-- ${refused}`);
  });

  const using = ($ref: string, files: Record<string, object>) => ({
    '/shop/orders-value.json': written(open({ to: { $ref } })),
    ...Object.fromEntries(Object.entries(files).map(([file, schema]) => [file, written(schema)])),
  });
  const address = (town: object) => ({
    '/lib/address.json': { $id: 'https://example.com/address', definitions: { town }, properties: { town } },
  });

  test.each(['../lib/address.json', 'address.json#/definitions/town', 'https://example.com/address'])(
    '%s is found on disk',
    (ref) => {
      const result = judged([using(ref, address(text)), using(ref, address(integer))]);
      expect(result.of(refused).map((it) => [result.under(it), it.trace[0]?.at.file])).toEqual([
        ['"to"', '/lib/address.json'],
      ]);
    },
  );

  test('one that is not on disk is left out', () => {
    expect(judged([using('address.json', address(text)), using('https://example.com/far', {})])).toMatchObject({
      faults: [],
      report: { isPartial: true },
    });
  });

  test('a circle of files is refused', () => {
    expect(judged([using('a.json', { '/shop/a.json': { items: { $ref: 'orders-value.json' } } })]).faults).toEqual([
      'schema-invalid',
    ]);
  });
});

test.each([
  [
    '{"type": "object", "properties": {"a": {"type": "string"}',
    '}',
    'The { on line 1 is never closed: add } after this.',
  ],
  ['{"type": "text"}', '"text"', '"type" takes "string", "integer", "number", "boolean", "object", "array" or "null".'],
  [
    '{"properties": {"a": {"required": true}}}',
    'true',
    '"required" takes a list of the names of properties, on the object that has them.',
  ],
  ['{"items": {"$ref": "#/nowhere"}}', '"#/nowhere"', "No schema stands at '#/nowhere': correct the reference."],
  ['{"$ref": "#"}', '"#"', 'This reference leads only to references in a circle: point it at a schema.'],
  [
    '{ // note\n}',
    '// note',
    'The registry refuses comments in a JSON Schema: put the text in "$comment" or "description".',
  ],
  ['[]', '[]', 'A JSON Schema is an object, true or false.'],
])('%s gets one message and no verdict', (broken, under, message) => {
  const result = judged([written(closed({ note: text })), broken]);
  expect(result.findings.map((it) => [it.rule, result.under(it), it.message])).toEqual([
    ['schema-invalid', under, message],
  ]);
  expect(result.report).toMatchObject({ status: 'invalid', breaks: [] });
});

test('a hover tells what each side makes of a new property', () => {
  const now = written(closed({ note: text }));
  expect(jsonSchema.fieldStoryAt(judged([written(closed({})), now]).report, now.indexOf('note'))).toEqual({
    title: "'note' is new",
    newReader: "finds no 'note'",
    oldReader: "can refuse it, because their object is closed and does not list 'note'",
  });
});
