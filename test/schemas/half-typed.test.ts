import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { avro } from '../../server/src/schemas/avro/format';
import type { LinkedSchema } from '../../server/src/schemas/format';
import { jsonSchema } from '../../server/src/schemas/json-schema/format';
import { protobuf } from '../../server/src/schemas/protobuf/format';
import { runs } from '../properties/runs';
import { judgeIn, type Judged } from './judged';

const proto = `syntax = "proto2";
package shop.v1;
import public "google/protobuf/timestamp.proto";
option (my.option).size = { a: [1, -2] b { c: "}" } };
/* Orders. */
message Order {
  required string id = 1 [json_name = "ID", (rule) = -inf];
  map<string, .shop.v1.Order.Line> lines = 0x2;
  oneof how { string card = 3; int64 points = 4 [default = 5]; }
  reserved 5, 9 to max; reserved 'old';
  message Line { repeated State states = 1; optional group Tax = 2 { optional double rate = 3; } }
  enum State { OPEN = 0; LOST = -1; }
}
service Shop { rpc Place(stream Order) returns (Order) { option deprecated = true; } }`;

const idl = `@namespace("shop") protocol Orders {
  import idl "geo.avdl";
  /** An order. */
  @aliases(["Sale"]) record Order {
    string id; decimal(9, 2)? @order("ignore") total = null;
    map<array<State>> states = {"a": ["OPEN"]}, \`error\` = {};
    union { null, Hash } hash = null; // optional
  }
  enum State { OPEN, LOST } = OPEN;
  fixed Hash(0x10);
  void place(Order order, int tries = 1) throws Order;
}`;

const json = `{"$id": "https://example.com/order", "title": "Order", "type": "object", "required": ["id"],
  "properties": {"id": {"type": "string", "format": "uuid"}, "next": {"$ref": "#"}, "n": {"type": ["integer", "null"], "default": 1},
    "lines": {"type": "array", "items": {"$ref": "#/definitions/line"}}},
  "patternProperties": {"^x-": {"not": {"const": 1}}}, "additionalProperties": false,
  "definitions": {"line": {"oneOf": [{"enum": ["a"]}, {"type": "number", "multipleOf": 2}]}}}`;

const scraps = [
  '',
  '{',
  '}',
  '[',
  ']',
  '<',
  '(',
  ';',
  ',',
  '=',
  '"',
  "'",
  '/*',
  '//',
  '@',
  '?',
  '.',
  '-',
  '`',
  '\\',
  '\n',
  '0',
  '9e999',
  '99999999999',
  'é',
  '\u00a0',
  'null',
  'true',
  'message',
  'enum',
  'record',
  'string',
  '{}',
  '"#"',
  '"$ref"',
  '"type"',
];

describe.each<[string, string, (states: string[]) => Judged<LinkedSchema>]>([
  ['Protobuf', proto, judgeIn(protobuf, '/order.proto')],
  ['Avro IDL', idl, judgeIn(avro, '/order.avdl')],
  ['JSON Schema', json, judgeIn(jsonSchema, '/order.json')],
])('%s', (_, whole, judge) => {
  /** Whatever the text, every place lies within it, and one that does not parse is compared with nothing. */
  function expectAnswers(text: string, offset: number): Judged<LinkedSchema> {
    const result = judge([whole, text]);
    const { report, findings } = result;
    const spans = [
      report.at,
      report.extent,
      ...findings.flatMap(({ at, fixes }) => [at, ...fixes.flatMap(({ edits }) => edits)]),
    ];
    expect(spans.filter(({ start, end }) => !(start >= 0 && start <= end && end <= text.length))).toEqual([]);
    if (report.status === 'invalid') expect(findings.filter(({ rule }) => !rule.endsWith('-invalid'))).toEqual([]);
    report.format.fieldStoryAt(report, offset);
    report.format.language?.outlineOf(report.schema);
    return result;
  }

  test('the sample is valid', () => expect(judge([whole]).report.problems).toEqual([]));

  test('cut short inside its main type, it gets one message', () => {
    const [from, to] = [
      whole.indexOf('Order', whole.indexOf('{')),
      whole.includes('\nservice') ? whole.indexOf('\nservice') : whole.length,
    ];
    for (let length = Math.max(from, whole.indexOf('message Order')) + 1; length < to; length++) {
      expect(
        expectAnswers(whole.slice(0, length), length).findings.map(({ rule }) => rule),
        String(length),
      ).toEqual(['schema-invalid']);
    }
  });

  test('it gets answers after any edits', () => {
    const tokens = whole.match(/"[^"]*"|\w+|\s+|./g) ?? [];
    const edit = fc.tuple(
      fc.nat(tokens.length - 1),
      fc.oneof(fc.constantFrom(...scraps), fc.constantFrom(...tokens)),
      fc.boolean(),
    );
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
      const edited = [...tokens];
      for (const [place, scrap, replaces] of edits) edited.splice(place, Number(replaces), scrap);
      expectAnswers(edited.join(''), edited.slice(0, edits[0]?.[0]).join('').length);
    });
    fc.assert(property, runs(1000));
  }, 120_000);
});
