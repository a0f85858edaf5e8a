import { describe, expect, test } from 'vitest';
import { avro } from '../../server/src/schemas/avro/format';
import { check } from '../topics/project';
import { writeFiles } from '../workspace/scratch';
import { git, gitRepository } from './git-repository';
import { event, field, judged as judgedJson, judgeIn, optional, outcomeOf, textOf, unsoundFixes } from './judged';

const judged = judgeIn(avro, '/shop/order.avdl');

/** What follows a `|` stands beside the record. */
function order(text: string, identity = 'string event_id;'): string {
  const [fields, rest = ''] = text.split('|');
  return `@namespace("shop")\nprotocol Orders {\n  record OrderPlaced {\n    ${identity}\n    ${fields}\n  }\n  ${rest}\n}\n`;
}

const formOf = (file: string, text: string) => avro.canonicalFormOf(avro.link(avro.read({ file, text }), () => []));

test.each<[string, object[]]>([
  ['string? note = null;', [optional('note')]],
  ['int? n = 0x10;', [field('n', ['int', 'null'], { default: 16 })]],
  ['string? note;', [field('note', ['null', 'string'])]],
  [
    '/** Shared. */ long a = 5L, /**\n * Own,\n * long.\n */ `record`;',
    [field('a', 'long', { doc: 'Shared.', default: 5 }), field('record', 'long', { doc: 'Own,\nlong.' })],
  ],
  [
    'decimal(9, 2) @aliases(["sum"]) total;',
    [field('total', { type: 'bytes', logicalType: 'decimal', precision: 9, scale: 2 }, { aliases: ['sum'] })],
  ],
  [
    '@logicalType("timestamp-micros") long? at;',
    [field('at', ['null', { type: 'long', logicalType: 'timestamp-micros' }])],
  ],
  [
    'map<array<date>> m = {"a": [1]};',
    [
      field(
        'm',
        { type: 'map', values: { type: 'array', items: { type: 'int', logicalType: 'date' } } },
        { default: { a: [1] } },
      ),
    ],
  ],
  [
    'union { null, geo.Kind } kind; | @namespace("geo") enum Kind { A, B } = A; void ping(int n = 1) oneway;',
    [field('kind', ['null', { type: 'enum', name: 'Kind', namespace: 'geo', symbols: ['A', 'B'], default: 'A' }])],
  ],
])('%s compiles to its JSON', (idl, fields) => {
  expect(formOf('/a.avdl', order(idl))).toBe(formOf('/a.avsc', event(...fields)));
});

test('a file without a protocol has a namespace and a main schema', () => {
  const text = 'namespace shop;\nschema OrderPlaced;\nfixed Hash(4);\nrecord OrderPlaced { string event_id; }';
  expect(formOf('/a.avdl', text)).toBe(formOf('/a.avsc', event()));
});

describe('every Avro rule has its place, and its fixes are written in IDL', () => {
  test.each<[rule: string, before: string, after: string, under: string, fixed?: string]>([
    ['schema-incompatible', '', 'string? note;', 'note', 'string? note = null;'],
    ['schema-incompatible', '', 'array<int> ids;', 'ids', 'union { null, array<int> } ids = null;'],
    ['schema-incompatible', 'long total;', 'long sum_total;', 'sum_total', 'long @aliases(["total"]) sum_total;'],
    ['schema-incompatible', 'long total = 1;', 'string total;', 'total', 'long total = 1;'],
    ['schema-incompatible', 'S s; | enum S { A, B }', 'S s; | enum S { A }', 'S', 'enum S { A, B }'],
    ['schema-incompatible', 'H h; | fixed H(4);', 'H h; | fixed H(8);', 'H', 'fixed H(4);'],
    ['schema-incompatible', 'H h; | fixed H(4);', 'G h; | fixed G(4);', 'G', '@aliases(["H"])\n'],
    [
      'rename-with-default',
      'string town = "";',
      'string town_name = "";',
      'town_name',
      'string @aliases(["town"]) town_name = "";',
    ],
    ['meaning-changed', 'timestamp_ms at;', '@logicalType("timestamp-micros") long at;', 'at'],
    ['meaning-changed', 'decimal(9, 2) sum;', 'decimal(9, 4) sum;', 'sum'],
    ['rollout-unsafe', 'int n;', 'long n;', 'n'],
    ['avro-invalid', '', 'int n = "1";', '"1"', 'int n = 1;'],
    ['avro-invalid', '', 'strin note = "";', 'strin', 'string note'],
    ['avro-invalid', '', 'union { string, null } note = null;', 'null', 'union { null, string } note'],
    ['avro-invalid', '', 'S s = "A"; | enum S { A } = B;', 'B', 'enum S { A, B } = B;'],
  ])('%s: %s to %s', (rule, before, after, under, fixed) => {
    const result = judged([order(before), order(after)]);
    const [finding] = result.of(rule);
    expect(result.under(finding)).toBe(under);
    expect(unsoundFixes(result)).toEqual([]);
    if (fixed) expect(textOf(result.fixedWith(finding?.fixes[0]))).toContain(fixed);
  });

  test('a lost identity comes back, and a missing one is added', () => {
    const result = judged([order('int n;'), order('int n;', '')]);
    expect(result.fixedWith(result.of('identity-field-changed')[0]?.fixes[0]).report.status).toBe('unchanged');
    const bare = judged([order('int n;', '')]);
    expect(textOf(bare.fixedWith(bare.of('missing-identity-field')[0]?.fixes[0]))).toContain(
      '    int n;\n    union { null, string } event_id = null;\n',
    );
  });

  test('a type that two fields share is not changed for one of them', () => {
    expect(
      judged([order('int a;'), order('int a, b;')])
        .of('schema-incompatible')[0]
        ?.fixes.map(({ title }) => title),
    ).toEqual(["Default 'b' to 0: records without it read as 0"]);
  });

  test('a doc comment gives a key a new id, and another comment does not', () => {
    const outcomeWith = (comment: string) =>
      outcomeOf(judged([order('int n;'), order(`${comment} int n;`)], { role: 'key' }));
    expect([outcomeWith('/** N. */'), outcomeWith('/* N. */')]).toEqual(['BF key-schema-changed', 'BF']);
  });
});

describe('namespace-changed', () => {
  const nested = event(field('state', { type: 'enum', name: 'State', symbols: ['A'] }), field('next', 'shop.State'));

  test.each([
    ['JSON', judgedJson, nested],
    ['a protocol', judged, order('shop.S s; | enum S { A }')],
    ['a namespace statement', judged, 'namespace shop;\nrecord OrderPlaced { string event_id; }'],
  ])('in %s it is told once, and can be undone', (_, judge, before) => {
    const result = judge([before, before.replaceAll('shop', 'store.v2')]);
    expect(result.faults).toEqual(['namespace-changed']);
    expect(result.under(result.of('namespace-changed')[0])).toContain('store.v2');
    expect(textOf(result.fixedWith(result.of('namespace-changed')[0]?.fixes[0]))).toBe(before);
  });
});

test.each([
  [order('string note'), 'note', 'A ; is missing after this.'],
  [order('array<int>? ids;'), '?', 'A ? cannot follow an array: write a union with null.'],
  [
    order('@order("ignore") Kind kind;'),
    '@order("ignore")',
    "The name of a type takes no annotation: put it just before the field's name.",
  ],
  [order('').slice(0, -2), '}', 'The { on line 2 is never closed: add }.'],
])('half-typed IDL gets one message and no verdict: %#', (text, under, message) => {
  const result = judged([order('int n;'), text]);
  expect(result.findings.map((it) => [it.rule, result.under(it), it.message])).toEqual([
    ['schema-invalid', under, message],
  ]);
});

describe('in git', () => {
  const protocol = (...types: string[]) => `@namespace("shop") protocol P {\n${types.join('\n')}\n}`;
  const record = (name: string, fields = '') => `record ${name} { string event_id; ${fields} }`;
  const statuses = async (root: string) =>
    (await check(root)).schemas.map(({ typeNames, label }) => `${typeNames.join()}: ${label.split(' · ')[0]}`);

  test('each event of a protocol has a history of its own', async () => {
    const root = gitRepository({
      'p.avdl': protocol(
        record('Placed'),
        record('Paid', 'Sum sum;'),
        'record Sum { int n; }',
        record('Lost', 'int a; int b;'),
      ),
    });
    writeFiles(root, {
      'p.avdl': protocol(
        record('Sent'),
        record('Placed'),
        record('Paid', 'Sum sum;'),
        'record Sum { string n; }',
        record('Mislaid', 'int a; int b;'),
      ),
    });
    expect(await statuses(root)).toEqual([
      'Sent: New schema',
      'Placed: Unchanged from version 1',
      'Paid: Refused under BACKWARD',
      'Mislaid: Refused under BACKWARD',
    ]);
  });

  test('an import wins over a nearer file, and is read at each commit', async () => {
    const sum = (type: string) =>
      `{"type": "record", "name": "shop.Sum", "fields": [{"name": "n", "type": "${type}"}]}`;
    const root = gitRepository({
      'p.avdl': protocol('import schema "lib/sum.avsc";', record('Paid', 'Sum sum;')),
      'near.avsc': sum('int'),
      'lib/sum.avsc': sum('int'),
    });
    writeFiles(root, { 'lib/sum.avsc': sum('string') });
    expect(await statuses(root)).toContain('Paid: Refused under BACKWARD');
  });

  test('a schema that is rewritten in IDL keeps its history', async () => {
    const root = gitRepository({ 'order.avsc': event(field('n', 'int')) });
    git(root, 'rm', '--quiet', 'order.avsc');
    writeFiles(root, { 'order.avdl': order('int n;') });
    expect(await statuses(root)).toEqual(['OrderPlaced: Unchanged from version 1']);
  });
});
