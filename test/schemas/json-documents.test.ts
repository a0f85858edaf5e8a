import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonSchema } from '../../server/src/schemas/json-schema/format';
import { runs } from '../properties/runs';
import { judgeIn } from './judged';

const judged = judgeIn(jsonSchema, '/shop/orders-value.json');

type Keywords = Readonly<Record<string, unknown>>;
/** A schema before and after a change. */
type Evolved = readonly [Keywords, Keywords];

/** Each keyword is mostly left out, and where it is there mostly left alone. */
function keywords(choices: Readonly<Record<string, fc.Arbitrary<readonly [unknown, unknown]>>>): fc.Arbitrary<Evolved> {
  const sideOf = (pairs: Record<string, readonly unknown[]>, side: number) =>
    Object.fromEntries(
      Object.entries(pairs).flatMap(([name, pair]) => (pair[side] === undefined ? [] : [[name, pair[side]]])),
    );
  return fc.record(choices).map((pairs) => [sideOf(pairs, 0), sideOf(pairs, 1)]);
}

function among(...values: unknown[]): fc.Arbitrary<readonly [unknown, unknown]> {
  const value = fc.constantFrom(...values);
  return fc.oneof({ weight: 4, arbitrary: value.map((it) => [it, it] as const) }, fc.tuple(value, value));
}

const perhaps = (...values: unknown[]) => among(undefined, undefined, undefined, ...values);

const sometimes = (inner: fc.Arbitrary<Evolved>): fc.Arbitrary<readonly [unknown, unknown]> =>
  fc.oneof(
    { weight: 3, arbitrary: inner },
    { weight: 3, arbitrary: fc.constant([undefined, undefined] as const) },
    inner.map(([it]) => [undefined, it] as const),
    inner.map(([it]) => [it, undefined] as const),
  );

const scalar = fc.oneof(
  keywords({
    type: among('string', 'string', ['string', 'null'], undefined),
    minLength: perhaps(1, 2),
    maxLength: perhaps(1, 2),
    enum: perhaps(['a'], ['a', 'bb']),
  }),
  keywords({
    type: among('integer', 'number'),
    minimum: perhaps(0, 2),
    maximum: perhaps(4, 6),
    exclusiveMaximum: perhaps(3, 5),
    multipleOf: perhaps(2, 4, 1.5),
    default: perhaps(2),
  }),
  keywords({ const: among('a', 2, null) }),
);

const branches = (inner: fc.Arbitrary<Evolved>) =>
  fc
    .tuple(inner, sometimes(inner), sometimes(inner))
    .map((pairs) => [0, 1].map((side) => pairs.flatMap((pair) => pair[side] ?? [])) as [unknown, unknown]);

const { evolved } = fc.letrec<{ evolved: Evolved }>((tie) => ({
  evolved: fc.oneof(
    { maxDepth: 2 },
    scalar,
    keywords({
      type: among('object'),
      properties: keywords({ a: sometimes(tie('evolved')), b: sometimes(scalar) }),
      required: perhaps(['a'], ['b']),
      additionalProperties: among(undefined, false, false, { type: 'number' }),
      maxProperties: perhaps(1),
    }),
    keywords({
      type: among('object'),
      additionalProperties: among(false),
      patternProperties: keywords({ '^a': sometimes(scalar) }),
      properties: keywords({ b: sometimes(scalar) }),
    }),
    keywords({
      type: among('array'),
      items: sometimes(tie('evolved')),
      contains: sometimes(scalar),
      minItems: perhaps(1),
      uniqueItems: perhaps(true),
    }),
    keywords({ anyOf: branches(tie('evolved')) }),
    keywords({ allOf: branches(scalar) }),
    keywords({ oneOf: branches(keywords({ type: among('string', 'integer', 'number', 'null') })) }),
    keywords({ not: scalar }),
    keywords({ if: among({ type: 'string' }, { type: 'number' }), then: scalar, else: sometimes(scalar) }),
  ),
}));

const scalars = [null, true, '', 'a', 'bb', 'ccc', -2, 0, 1.5, 2, 3, 4, 6, 8];
const around = (values: readonly unknown[]) =>
  values.flatMap((it) => [[it], [it, it], { a: it }, { b: it }, { c: it }, { a: it, b: 'a' }, { a: it, b: 2 }]);
const values = [...scalars, [], {}, ...around([...scalars, [], {}]), ...around(around(['a', 2, 1.5]))];

/** Each schema is compiled once and run briefly. */
const options = { strict: false, validateSchema: false, code: { optimize: false } };

test.each([
  ['http://json-schema.org/draft-07/schema#', new Ajv(options)],
  ['https://json-schema.org/draft/2020-12/schema', new Ajv2020(options)],
])(
  'where nothing is reported, documents stay valid under %s',
  ($schema, ajv) => {
    const seen = { quiet: 0, reported: 0 };
    const property = fc.property(evolved, ([before, after]) => {
      const result = judged([before, after].map((x) => JSON.stringify({ $schema, type: 'object', properties: { x } })));
      const fixes = result.findings.flatMap((finding) => finding.fixes);
      expect(fixes.flatMap((fix) => result.fixedWith(fix).report.problems)).toEqual([]);
      if (result.faults.length > 0) return void seen.reported++;
      if (result.report.status !== 'changed') return;
      seen.quiet++;
      const [wasValid, isValid] = [ajv.compile(before), ajv.compile(after)];
      expect(values.filter((value) => wasValid(value) && !isValid(value))).toEqual([]);
    });
    fc.assert(property, runs(1500));
    expect(Math.min(seen.quiet, seen.reported)).toBeGreaterThan(150);
  },
  120_000,
);
