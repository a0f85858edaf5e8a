import { describe, expect, test } from 'vitest';
import { protobuf } from '../../server/src/schemas/protobuf/format';
import { judgeIn, outcomeOf, textOf, unsoundFixes } from './judged';

const judged = judgeIn(protobuf, '/shop/order.proto');

/** What follows a `|` stands beside the message. */
const inSyntax = (syntax: string, identity: string) => (text: string) => {
  const [fields, rest = ''] = text.split('|');
  return `syntax = "${syntax}";\npackage shop;\n\nmessage OrderPlaced {\n  ${identity}\n  ${fields}\n}\n${rest}\n`;
};
const order = inSyntax('proto3', 'string event_id = 1;');
const order2 = inSyntax('proto2', 'required string event_id = 1;');
const state = (values: string) => `State state = 2; | enum State { ${values} }`;

const [refused, rollout, meaning] = ['schema-incompatible', 'rollout-unsafe', 'meaning-changed'];

describe('one change', () => {
  const run = (write: typeof order) => (_: string, before: string, after: string, outcome: string) => {
    const result = judged([write(before), write(after)]);
    expect(outcomeOf(result)).toBe(outcome);
    expect(unsoundFixes(result)).toEqual([]);
  };

  test.each([
    ['a new field', '', 'string note = 2;', 'BF'],
    ['a currency beside an amount', 'int64 total = 2;', 'int64 total = 2; string currency = 3;', `BF ${meaning}`],
    ['a removed field', 'string note = 2;', '', 'BF field-number-unreserved'],
    ['a reserved one', 'string note = 2;', 'reserved 2;', 'BF'],
    [
      'a rename',
      'string note = 2 [deprecated = true];',
      'string remark = 2 [deprecated = true];',
      'BF json-name-changed',
    ],
    ['a rename that keeps the JSON name', 'string gift_note = 2;', 'string note = 2 [json_name = "giftNote"];', 'BF'],
    ['a new JSON name', 'string note = 2;', 'string note = 2 [json_name = "n"];', 'BF json-name-changed'],
    ['a wider number', 'int32 n = 2;', 'int64 n = 2;', `BF ${rollout}`],
    ['a narrower one', 'int64 n = 2;', 'int32 n = 2;', `BF ${meaning}`],
    ['a lost sign', 'sfixed32 n = 2;', 'fixed32 n = 2;', `BF ${meaning} ${rollout}`],
    ['a number to bool', 'uint32 n = 2;', 'bool n = 2;', `BF ${meaning}`],
    ['bytes to string', 'bytes n = 2;', 'string n = 2;', `BF ${meaning}`],
    ['another encoding', 'int32 n = 2;', 'sint32 n = 2;', `-- ${refused}`],
    ['float to double', 'float n = 2;', 'double n = 2;', `-- ${refused}`],
    ['repeated is dropped', 'repeated int32 n = 2;', 'int32 n = 2;', `BF ${meaning}`],
    ['repeated to optional', 'repeated int32 n = 2;', 'optional int32 n = 2;', `-- ${refused}`],
    ['the same for text', 'repeated string n = 2;', 'optional string n = 2;', `BF ${meaning}`],
    ['optional is dropped', 'optional int32 n = 2;', 'int32 n = 2;', `BF ${meaning}`],
    ['optional is added', 'int32 n = 2;', 'optional int32 n = 2;', 'BF'],
    ['a new number', 'string a = 2;', 'string a = 3;', `BF ${meaning}`],
    ['a swap', 'string a = 2; string b = 3;', 'string a = 3; string b = 2;', 'BF field-number-reused'],
    [
      'a field put in the middle',
      'string a = 2; string b = 3;',
      'string x = 2; string a = 3; string b = 4;',
      'BF field-number-reused',
    ],
    ['a reserved number returns', 'reserved 2 to 4;', 'string a = 3;', 'BF field-number-reused'],
    ["a map's values", 'map<string, int32> m = 2;', 'map<string, string> m = 2;', `-- ${refused}`],
    ["a map's keys", 'map<int64, bool> m = 2;', 'map<int32, bool> m = 2;', `BF ${meaning}`],
    [
      'a map spelt out',
      'map<string, int32> m = 2;',
      'repeated MEntry m = 2; message MEntry { option map_entry = true; string key = 1; int32 value = 2; }',
      'BF',
    ],
    ['a new message', '', 'Tax tax = 2; | message Tax {}', 'B-'],
    ['an unused message is removed', '| message Tax { Rate rate = 1; message Rate {} }', '', `-F ${refused}`],
    ['a nested one', 'message Tax {}', '', `-F ${refused}`],
    ['a qualified name', 'Tax tax = 2; | message Tax {}', '.shop.Tax tax = 2; | message Tax {}', 'BF'],
    [
      'a oneof gains a member',
      'oneof how { string card = 2; }',
      'oneof how { string card = 2; string iban = 3; }',
      `B- ${rollout}`,
    ],
    [
      'and loses one',
      'oneof how { string card = 2; string iban = 3; }',
      'oneof how { string card = 2; }',
      `-F ${refused}`,
    ],
    ['one field enters a new oneof', 'string card = 2;', 'oneof how { string card = 2; }', 'BF'],
    ['two do', 'string card = 2; string iban = 3;', 'oneof how { string card = 2; string iban = 3; }', `-F ${refused}`],
    [
      'one joins others',
      'string card = 2; oneof how { string iban = 3; }',
      'oneof how { string card = 2; string iban = 3; }',
      `-- ${refused}`,
    ],
    [
      'a type changes with its oneof',
      'oneof a { string x = 2; }',
      'oneof b { double x = 2; }',
      `BF ${meaning} ${rollout}`,
    ],
    [
      'two oneofs merge',
      'oneof a { string x = 2; } oneof b { string y = 3; }',
      'oneof c { string x = 2; string y = 3; }',
      `BF ${meaning}`,
    ],
    ['a new enum value', state('NONE = 0;'), state('NONE = 0; PAID = 1;'), 'BF'],
    ['a removed one', state('NONE = 0; PAID = 1;'), state('NONE = 0;'), `BF ${meaning}`],
    ['a reserved one', state('NONE = 0; PAID = 1;'), state('NONE = 0; reserved 1;'), 'BF'],
    ['a renamed one', state('UNKNOWN = 0;'), state('STATE_UNSPECIFIED = 0;'), 'BF json-name-changed'],
    ['another zero value', state('OPEN = 0;'), state('STATE_UNSPECIFIED = 0;'), `BF ${meaning}`],
    ['values that move up', state('OPEN = 0; PAID = 1;'), state('NONE = 0; OPEN = 1; PAID = 2;'), `BF ${meaning}`],
    ['an alias', state('OPEN = 0;'), state('option allow_alias = true; OPEN = 0; NEW = 0;'), 'BF'],
    ['a renamed enum', state('STATE_OPEN = 0;'), 'Phase state = 2; | enum Phase { PHASE_OPEN = 0; }', 'BF'],
    ['another enum', state('OPEN = 0;'), 'Size state = 2; | enum Size { SMALL = 0; }', `BF ${meaning} ${rollout}`],
    ['a well-known type', 'google.protobuf.Timestamp at = 2;', 'google.protobuf.Duration at = 2;', `-- ${refused}`],
  ])('%s', run(order));

  test.each([
    ['a required field is added', '', 'required int32 n = 2;', `-- ${refused}`],
    ['or removed', 'required int32 n = 2;', '', `-- ${refused}`],
    ['text becomes required', 'optional string n = 2;', 'required string n = 2;', 'BF replay-unsafe'],
    ['a number does', 'optional int32 n = 2;', 'required int32 n = 2;', `-- ${refused}`],
    ['another default', 'optional int32 n = 2 [default = 1];', 'optional int32 n = 2 [default = -1];', `BF ${meaning}`],
    ['the same one, spelt out', 'optional int32 n = 2;', 'optional int32 n = 2 [default = 0x0];', 'BF'],
    [
      'another first value',
      `optional ${state('A = 1; B = 2;')}`,
      `optional ${state('B = 2; A = 1;')}`,
      `BF ${meaning}`,
    ],
    [
      'a group and an extension',
      '',
      'optional group Line = 2 { optional int32 n = 3; } extensions 10 to max; | extend OrderPlaced { optional int32 x = 10; }',
      'BF',
    ],
  ])('in proto2, %s', run(order2));

  test.each([
    ['', 'removed'],
    ['string id = 1;', "renamed to 'id'"],
    ['bytes event_id = 1;', 'changed from string to bytes'],
    ['optional string event_id = 1;', 'made optional'],
  ])('the identity becomes "%s"', (identity, harm) => {
    const result = judged([order(''), inSyntax('proto3', identity)('')]);
    expect(result.faults).toEqual(['identity-field-changed']);
    expect(result.of('identity-field-changed')[0]?.message).toContain(harm);
    expect(result.fixedWith(result.of('identity-field-changed')[0]?.fixes[0]).report.status).toBe('unchanged');
  });

  test('a renamed message or package can be renamed back, with its uses', () => {
    const before = order('.shop.Tax tax = 2; | message Tax { int32 rate = 1; }');
    for (const after of [before.replaceAll('Tax', 'Levy'), before.replaceAll('shop', 'store')]) {
      const result = judged([before, after]);
      expect(
        textOf(result.fixedWith(result.of(refused).find(({ message }) => /is now|package/.test(message))?.fixes[0])),
      ).toBe(before);
    }
  });

  test('comments and layout make no version, even of a key', () => {
    expect(
      judged([order(''), `// Orders\n${order('/* none */')}`.replaceAll('\n', '\r\n')], { role: 'key' }),
    ).toMatchObject({ report: { status: 'unchanged' }, faults: [] });
    expect(judged([order(''), order('string x = 2;')], { role: 'key' }).faults).toEqual(['key-schema-changed']);
  });
});

describe('numbers over several versions', () => {
  const past = [order('string coupon = 2; string old = 3;'), order('')];

  test('a number that returns is told once, and gets one that no version has used', () => {
    const result = judged([...past, order('int32 age = 2; // years')]);
    expect(result.faults).toEqual(['field-number-reused']);
    expect(result.report.accepted).toMatchObject({ BACKWARD: true, BACKWARD_TRANSITIVE: false });
    const fixed = result.fixedWith(result.of('field-number-reused')[0]?.fixes[0]);
    expect(textOf(fixed)).toContain('  int32 age = 4; // years\n  reserved 2;\n  reserved "coupon";\n}');
    expect(fixed.faults).toEqual([]);
  });

  test('the same field may return', () => {
    expect(outcomeOf(judged([...past, order('string coupon = 2;')]))).toBe('BF');
    expect(outcomeOf(judged([...past, order('double coupon = 2;')]))).toBe('BF replay-unsafe');
  });
});

describe('imports', () => {
  const money = (pack: string, type: string) =>
    `syntax = "proto3"; package ${pack}; message Money { ${type} cents = 1; } message Unused {}`;
  const using = (pack: string, text: string | undefined) => ({
    '/shop/order.proto': order(`${pack}.Money total = 2; | import "lib/money.proto";`),
    ...(text !== undefined && { '/shop/lib/money.proto': text }),
  });
  const before = using('a', money('a', 'int32'));

  test('a change in one is told at the field that uses it', () => {
    const result = judged([before, using('a', money('a', 'string'))]);
    expect(result.under(result.of(refused)[0])).toBe('total');
    expect(result.of(refused)[0]?.trace[0]?.at.file).toBe('/shop/lib/money.proto');
  });

  test('messages match without their package, and unused ones do not count', () => {
    expect(outcomeOf(judged([before, using('b', money('b', 'int32').replace('Unused', 'Other'))]))).toBe('BF');
  });

  test.each([undefined, 'syntax = "proto3"; message Mon'])(
    'one that is missing or half typed is left out: %s',
    (text) => {
      expect(judged([before, using('a', text)])).toMatchObject({ faults: [], report: { isPartial: true } });
    },
  );

  test('moving a message out is a removal', () => {
    expect(
      outcomeOf(
        judged([order('Money total = 2; | message Money { int32 cents = 1; }'), using('shop', money('shop', 'int32'))]),
      ),
    ).toBe(`-F ${refused}`);
  });

  test('a circle is refused', () => {
    const result = judged([using('a', `${money('a', 'int32')} import "order.proto";`)]);
    expect(result.under(result.of('schema-invalid')[0])).toBe('"lib/money.proto"');
  });
});

test.each([
  [order('string note = 2'), '2', 'A ; is missing after this.'],
  [order('string note;'), ';', `A number, as in "= 1", is expected here, not ';'.`],
  [order('string\n  int32 n = 3;'), 'n', `A number, as in "= 1", is expected here, not 'n'.`],
  [order('').replace('}', ''), ';', 'The { on line 4 is never closed: add }.'],
  [order('| mesage Tax {}'), 'mesage', "A message, an enum, an import or an option is expected here, not 'mesage'."],
  [order('string note = 1;'), '1', "'event_id' already has the number 1: take a new one."],
  [
    order('Tax tax = 2;'),
    'Tax',
    "Neither this file nor its imports define 'Tax': correct the name, or import its file.",
  ],
  [order('/* note'), '/*', 'This comment is never closed: add */.'],
  ['edition = "2023";', 'edition', 'The registry does not read editions: use syntax = "proto3".'],
  [order('message A {'.repeat(200)), '{', 'At most 100 levels of nesting are read.'],
  [' \n', '', 'The file is empty: write a schema in it, or delete it.'],
])('text that does not parse gets one message and no verdict: %#', (text, under, message) => {
  const result = judged([order('int32 n = 3;'), text]);
  expect(result.findings.map((it) => [it.rule, result.under(it), it.message])).toEqual([
    ['schema-invalid', under, message],
  ]);
  expect(result.report).toMatchObject({ status: 'invalid', breaks: [] });
});

test('a hover tells what each side gets from a changed field', () => {
  const text = order('int32 n = 2;');
  expect(protobuf.fieldStoryAt(judged([order('int64 n = 2;'), text]).report, text.indexOf('n = 2'))).toEqual({
    title: "'n' has changed",
    newReader: 'can get a wrong value: 5000000000 written as int64 reads as 705032704 in int32',
    oldReader: "gets the value of 'n'",
  });
});
