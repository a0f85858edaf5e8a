import { describe, expect, test } from 'vitest';
import type { SchemaSettings } from '../../server/src/schemas/settings';
import { enumOf, event, field, judged, mainFile, optional, record, textOf, type State } from './judged';

const forward: SchemaSettings = { compatibility: 'FORWARD' };
const logical = (type: string, logicalType: string, rest: object = {}) => ({ type, logicalType, ...rest });
const decimal = (precision: number, scale: number) => logical('bytes', 'decimal', { precision, scale });
const retyped = (before: unknown, after: unknown) => [event(field('x', before)), event(field('x', after))];
const money = { type: 'record', name: 'Money', fields: [field('cents', 'long')] };
const stateFile = (symbols: string[]) => ({ '/shop/state.avsc': JSON.stringify(enumOf(symbols)) });

type Case = [name: string, states: State[], under: string, fixTitle?: string, settings?: SchemaSettings];

/** Each case gives one finding, over the text `under`. Its first fix has this title, and leaves nothing wrong. */
function fires(rule: string, cases: Case[]): void {
  test.each(cases)('%s', (...[, states, under, fixTitle, settings]) => {
    const result = judged(states, settings);
    const [finding, ...others] = result.of(rule);
    expect(result.under(finding).replace(/\s/g, '')).toBe(under);
    expect(others).toEqual([]);
    expect(result.faults.filter((fault) => fault !== rule)).toEqual([]);
    expect(finding?.fixes[0]?.title).toBe(fixTitle);
    if (!fixTitle) return;
    const fixed = result.fixedWith(finding?.fixes[0]);
    expect([...fixed.of(rule), ...fixed.faults]).toEqual([]);
    for (const fix of finding?.fixes ?? []) expect(result.fixedWith(fix).report.problems).toEqual([]);
  });
}

function staysQuiet(rule: string, cases: [name: string, states: State[], settings?: SchemaSettings][]): void {
  test.each(cases)('is quiet for %s', (...[, states, settings]) =>
    expect(judged(states, settings).of(rule)).toEqual([]),
  );
}

describe('schema-incompatible', () => {
  fires('schema-incompatible', [
    ['a required field', [event(), event(field('x'))], '"x"', "Make 'x' optional: records without it read as null"],
    [
      'a union with null last',
      [event(), event(field('x', ['int', 'null']))],
      '"x"',
      "Make 'x' optional: records without it read as null",
    ],
    [
      'a rename',
      [event(field('qty', 'int')), event(field('quantity', 'int'))],
      '"quantity"',
      "Add the alias 'qty', so that old records keep their values",
    ],
    [
      'a rename under FORWARD',
      [event(field('qty')), event(field('quantity'))],
      '"quantity"',
      "Rename 'quantity' back to 'qty'",
      forward,
    ],
    [
      'a removed field, where it was',
      [event(field('x'), field('y')), event(field('y'))],
      '{"name":"y"',
      "Restore 'x'",
      forward,
    ],
    [
      'an alias, which old readers lack',
      [event(field('a')), event(field('b', 'string', { aliases: ['a'] }))],
      '"b"',
      "Rename 'b' back to 'a'",
      { compatibility: 'FULL' },
    ],
    ['a removed last field', [event(field('x')), event()], ']', "Restore 'x'", forward],
    [
      'a removed field whose type moved on',
      [event(field('x', money), field('y', 'Money')), event(field('y', money))],
      '{"name":"y"',
      "Restore 'x'",
      forward,
    ],
    ['another type', retyped('string', 'int'), '"x"', "Restore 'x' as string"],
    ['null no longer allowed', retyped(['null', 'int'], 'int'), '"x"', "Restore 'x' as null or int"],
    [
      'a symbol removed inside a union',
      retyped(['null', enumOf(['A', 'B'])], ['null', enumOf(['A'])]),
      '"State"',
      "Restore 'B' in 'State'",
    ],
    ['a symbol added under FORWARD', retyped(enumOf(['A']), enumOf(['A', 'B'])), '"B"', undefined, forward],
    [
      'a renamed and moved record',
      [record([]), record([], { name: 'sales.Sale' })],
      '"sales.Sale"',
      "Add the alias 'shop.OrderPlaced' to 'Sale'",
    ],
    [
      'an alias after writing both fields',
      [event(field('a'), field('b')), event(field('b', 'string', { aliases: ['a'] }))],
      '"b"',
      "Remove the alias that makes 'b' ambiguous",
    ],
    [
      'a symbol removed in another file',
      [['A', 'B'], ['A']].map((symbols) => ({ [mainFile]: event(field('x', 'State')), ...stateFile(symbols) })),
      '"x"',
      "Restore 'B' in 'State'",
    ],
    [
      'one reason against several versions',
      [event(), event(optional('y')), event(field('x', 'int'))],
      '"x"',
      "Make 'x' optional: records without it read as null",
      { compatibility: 'FULL_TRANSITIVE' },
    ],
  ]);
  staysQuiet('schema-incompatible', [['NONE', retyped('string', 'int'), { compatibility: 'NONE' }]]);

  test('lists every reason, and says who fails to read what', () => {
    const result = judged([event(field('a'), field('b', 'int')), event(field('b', 'boolean'), field('c', 'long'))], {
      compatibility: 'FULL',
    });
    expect(
      result
        .of('schema-incompatible')
        .map(({ message }) => message.replace(', so the registry refuses this under FULL.', '')),
    ).toEqual([
      "New consumers cannot read old records, because 'b' can be written as int and is read as boolean",
      "New consumers cannot read old records, because those lack 'c' and it has no default",
      "Old consumers cannot read new records, because 'a' is gone and they have no default for it",
      "Old consumers cannot read new records, because 'b' can be written as boolean and is read as int",
    ]);
  });
});

describe('rollout-unsafe', () => {
  const removal = [event(field('x')), event()];
  test.each<[SchemaSettings, string[]]>([
    [{}, ['info']],
    [{ rollout: 'consumers-first' }, []],
    [{ rollout: 'producers-first' }, ['error']],
    [{ rollout: 'either' }, ['error']],
    [{ rollout: 'producers-first', compatibility: 'FULL' }, []],
  ])('under %j gives %j', (settings, severities) => {
    expect(
      judged(removal, settings)
        .of('rollout-unsafe')
        .map(({ severity }) => severity),
    ).toEqual(severities);
  });
});

describe('replay-unsafe', () => {
  const history = [event(), event(field('x', 'int', { default: 7 })), event(field('x', 'int'))];
  fires('replay-unsafe', [['a default taken away', history, '"x"', "Default 'x' to 7: records without it read as 7"]]);
  staysQuiet('replay-unsafe', [
    ['a transitive mode, which refuses it', history, { compatibility: 'BACKWARD_TRANSITIVE' }],
    ['FORWARD, which promises no replay', history, forward],
    ['a file that has not changed', [...history, ...history.slice(-1)]],
  ]);
});

describe('rename-with-default', () => {
  const alias = (name: string) => `Add the alias '${name}', so that old records keep their values`;
  const zero = { default: 0 };
  fires('rename-with-default', [
    [
      'a longer name',
      [event(field('total', 'int')), event(field('total_amount', 'int', zero))],
      '"total_amount"',
      alias('total'),
    ],
    [
      'a new name in the same place',
      [event(field('surname')), event(field('family', 'string', { default: '' }))],
      '"family"',
      alias('surname'),
    ],
    [
      'a move, a new casing and null',
      [event(field('zip_code'), field('y')), event(field('y'), optional('zipCode'))],
      '"zipCode"',
      alias('zip_code'),
    ],
    [
      'a new name and null',
      [event(field('town'), field('zip')), event(optional('city'), field('zip'))],
      '"city"',
      alias('town'),
    ],
    [
      'a new name and a wider type',
      [event(field('size', 'int')), event(field('bytes', 'long', zero))],
      '"bytes"',
      alias('size'),
    ],
    [
      'a new field just before it',
      [event(field('town'), field('zip')), event(optional('floor', 'int'), optional('city'), field('zip'))],
      '"city"',
      alias('town'),
    ],
    [
      'a type that no alias can read',
      [event(field('total', 'double')), event(field('total_cents', 'long', zero))],
      '"total_cents"',
      "Keep both fields: old records hold 'total', and read 'total_cents' as 0",
    ],
  ]);
  test('names both new fields where either could be the old one', () => {
    const result = judged([
      event(field('town'), field('zip')),
      event(optional('area'), optional('city'), field('zip')),
    ]);
    const [finding] = result.of('rename-with-default');
    expect(finding?.message).toContain("'town' seems renamed to 'area' or 'city'");
    expect(finding?.fixes[1]?.title).toContain("Add the alias 'town' to 'city'");
    expect(result.fixedWith(finding?.fixes[1]).faults).toEqual([]);
  });
  staysQuiet('rename-with-default', [
    ['an unrelated optional field', [event(field('fax')), event(optional('referrer'))]],
    ['an unrelated type', [event(field('discount', 'int')), event(field('discount_code', 'string', { default: '' }))]],
    [
      'both fields kept',
      [event(field('total', 'int')), event(field('total', 'int'), field('total_amount', 'int', zero))],
    ],
    ['an alias', [event(field('total', 'int')), event(field('sum', 'int', { ...zero, aliases: ['total'] }))]],
  ]);
});

describe('identity-field-changed', () => {
  const id = (...args: Parameters<typeof field>) => record([field(...args), field('x', 'int')]);
  fires('identity-field-changed', [
    [
      'renamed with an alias',
      [id('eventId'), id('uid', 'string', { aliases: ['eventId'] })],
      '"uid"',
      "Rename 'uid' back to 'eventId'",
    ],
    ['renamed with a default', [id('ID'), id('uid', 'string', { default: '' })], '"uid"', "Rename 'uid' back to 'ID'"],
    ['removed', [id('idempotency_key'), record([field('x', 'int')])], '{"name":"x"', "Restore 'idempotency_key'"],
    ['widened', [id('id', 'int'), id('id', 'long')], '"id"', "Restore 'id' as int"],
    [
      'made optional',
      [id('ref'), id('ref', ['null', 'string'], { default: null })],
      '"ref"',
      "Restore 'ref' as string",
      { identity: 'ref' },
    ],
    [
      'renamed with its declaration',
      [id('ref'), id('uid', 'string', { aliases: ['ref'] })],
      '"uid"',
      "Rename 'uid' back to 'ref'",
      { identity: 'uid' },
    ],
  ]);
  staysQuiet('identity-field-changed', [
    ['a doc', [id('id'), id('id', 'string', { doc: 'Unique.' })]],
    ['an id beside the event id', [event(field('id', 'int')), event(field('id', 'long'))]],
    ['a field that is not the declared one', [id('id', 'int'), id('id', 'long')], { identity: 'x' }],
  ]);
});

describe('missing-identity-field', () => {
  const anonymous = record([field('customerId'), field('text')]);
  fires('missing-identity-field', [
    [
      'an id that many events share',
      [anonymous, anonymous],
      '"OrderPlaced"',
      "Add an optional 'eventId': old records read as null",
    ],
    [
      'a declared field that is not there',
      [event()],
      '"OrderPlaced"',
      "Add an optional 'ref': old records read as null",
      { identity: 'ref' },
    ],
  ]);
  staysQuiet('missing-identity-field', [
    ['a natural key', [record([field('order_no')])]],
    ['an id in the envelope', [record([field('meta', { type: 'record', name: 'Meta', fields: [field('id')] })])]],
    ['a key', [{ '/shop/OrderKey.avsc': anonymous }]],
    [
      'a shared type',
      [{ [mainFile]: anonymous, '/shop/batch.avsc': '{"type": "array", "items": "shop.OrderPlaced"}' }],
    ],
    ['an enum', [JSON.stringify(enumOf(['A']))]],
  ]);
});

describe('incomplete-envelope', () => {
  const partial = event(field('eventType'), field('timestamp', 'long'));
  fires('incomplete-envelope', [
    [
      'two parts missing',
      [partial, partial],
      '"OrderPlaced"',
      "Add 'schema_version' and 'trace_id' as optional: old records read as null",
    ],
  ]);
});

describe('key-schema-changed', () => {
  const key: SchemaSettings = { role: 'key' };
  const doc = [record([field('x')]), record([field('x', 'string', { doc: 'New.' })])];
  const zero = record([field('x', 'double', { default: 0 })]);
  fires('key-schema-changed', [
    ['a doc, by the name of the file', doc.map((text) => ({ '/shop/order-key.avsc': text })), '"x"'],
    [
      'the order of fields',
      [record([field('a'), field('b')]), record([field('b'), field('a')])],
      '"OrderPlaced"',
      undefined,
      key,
    ],
    ['0.0 for 0', [zero, zero.replace(': 0', ': 0.0')], '"x"', undefined, key],
  ]);
  staysQuiet('key-schema-changed', [
    ['a name that only ends in key', doc.map((text) => ({ '/shop/monkey.avsc': text }))],
    ['another spelling', [record([field('x')]), `// A key\n${record([{ type: { type: 'string' }, name: 'x' }])}`], key],
    ['a return to an earlier version', [...doc, ...doc.slice(0, 1)], key],
  ]);
});

describe('meaning-changed', () => {
  const withDefault = (value: string) => event(field('x', 'double', { default: '?' })).replace('"?"', value);
  fires('meaning-changed', [
    [
      'a time unit inside a union',
      retyped(['null', logical('long', 'timestamp-millis')], ['null', logical('long', 'timestamp-micros')]),
      '"x"',
    ],
    ['a scale', retyped(decimal(9, 2), decimal(9, 4)), '"x"'],
    [
      'a currency beside a number',
      [event(field('stake', 'long')), event(field('stake', 'long'), optional('currency'))],
      '"currency"',
    ],
    ['a promotion that rounds', retyped('long', 'double'), '"x"'],
    ['a default', [withDefault('1'), withDefault('2')], '2'],
    ["an enum's default", retyped(enumOf(['A', 'B'], { default: 'A' }), enumOf(['A', 'B'], { default: 'B' })), '"x"'],
    [
      'a unit beside a quantity',
      [event(field('weight', 'int')), event(field('weight', 'int'), optional('weightUnit'))],
      '"weightUnit"',
    ],
  ]);
  staysQuiet('meaning-changed', [
    ['more precision', retyped(decimal(9, 2), decimal(12, 2))],
    ['an exact promotion', retyped('int', 'double')],
    ['the same default, respelt', [withDefault('1'), withDefault('1.0')]],
    ['a currency with no amount', [event(field('age', 'int')), event(field('age', 'int'), optional('currency'))]],
    ['a currency that comes with its amount', [event(), event(optional('price', 'long'), optional('currency'))]],
    ['a unit of the company', [event(field('price', 'int')), event(field('price', 'int'), optional('business_unit'))]],
  ]);
});

describe('fixes keep the layout', () => {
  const tabbed = (text: string) => text.replaceAll('  ', '\t').replaceAll('\n', '\r\n');
  const fixedText = (states: string[], rule: string, settings?: SchemaSettings) => {
    const result = judged(states, settings);
    return textOf(result.fixedWith(result.of(rule)[0]?.fixes[0]));
  };

  test('of a restored field', () => {
    const old = tabbed(event(field('x'), field('y')));
    expect(fixedText([old.replaceAll('\r', ''), tabbed(event(field('y')))], 'schema-incompatible', forward)).toBe(old);
  });

  test('of an added field', () => {
    const expected = tabbed(record([field('text'), field('event_id', '?', { default: null })])).replace(
      '"?"',
      '["null", "string"]',
    );
    expect(fixedText([tabbed(record([field('text')]))], 'missing-identity-field')).toBe(expected);
  });

  test('of a field on one line', () => {
    const line = (members: string) =>
      `{"type": "record", "name": "A", "fields": [\n  { ${members}, "type": "int" }\n]}`;
    const states = [line('"name": "a"'), line('"name": "a_b", "default": 0')];
    expect(fixedText(states, 'rename-with-default')).toBe(states[1]?.replace('"int"', '"int", "aliases": ["a"]'));
  });
});
