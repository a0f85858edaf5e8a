import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseConfig } from '../../server/src/config/parse-config';

const parse = (text: string) => parseConfig('/shop/.oncewise.json', text, '/shop');

test('every key is read, with comments and trailing commas', () => {
  const config = parse(`{
    // Agreed with operations.
    "rules": { "implicit-offset-reset": "error" },
    "exclude": ["samples/**", "legacy/"],
    "against": "origin/release",
    "assume": [
      { "files": "billing/**", "settings": { "enable.auto.commit": false, "acks": "all" } },
      { "files": ["billing/Old.cs"], "settings": { "enable.auto.commit": true } },
    ],
    "topics": { "order-state": { "compacted": true } },
    "schemas": [{ "files": "schemas/order*.avsc", "compatibility": "FULL", "rollout": "producers-first",
                  "topic": "orders", "role": "value", "identity": "order_id" }],
  }`);
  expect(config).toMatchObject({
    problems: [],
    rules: { 'implicit-offset-reset': 'error' },
    against: { ref: 'origin/release' },
    topics: { 'order-state': { compacted: true } },
  });
  const files = ['/shop/samples/a/B.cs', '/shop/legacy/C.cs', '/shop/app/samples/D.cs'];
  expect(files.map((file) => config.excludes(file))).toEqual([true, true, false]);
  expect(config.assumedSettings('/shop/billing/Old.cs')).toEqual({ 'enable.auto.commit': true, acks: 'all' });
  expect(config.assumedSettings('/shop/orders/New.cs')).toEqual({});
  expect(config.schemaSettings('/shop/schemas/order-v2.avsc')).toMatchObject({ compatibility: 'FULL', role: 'value' });
});

test.each([
  ['{ "exclud": [] }', '"exclud"', 'There is no key "exclud". Did you mean "exclude"?'],
  ['{ "rules": { "unawaited-handlr": "off" } }', '"unawaited-handlr"', 'Did you mean "unawaited-handler"?'],
  ['{ "rules": { "unawaited-handler": "warn" } }', '"warn"', 'Expected one of "error", "warning", "info"'],
  ['{ "exclude": "samples" }', '"samples"', 'Expected a list.'],
  ['{ "exclude": [""] }', '""', 'not empty'],
  ['{ "assume": [{ "files": "a" }] }', '{ "files": "a" }', '"settings" is missing.'],
  ['{ "assume": [{ "files": 1, "settings": {} }] }', '1', 'Expected a glob or a list of globs.'],
  ['{ "topics": { "a": { "compact": true } } }', '"compact"', 'An entry of "topics" has no key "compact".'],
  ['{ "against": "a", "against": "b" }', '"against"', '"against" is set twice.'],
  ['{ "against": "a" "exclude": [] }', '"exclude"', 'This is not valid JSON: comma expected.'],
  ['[]', '[]', 'Expected an object.'],
])('%s is reported at %s', (text, place, message) => {
  const found = parse(text).problems.map((problem) => [text.slice(problem.at.start, problem.at.end), problem.message]);
  expect(found).toEqual([[place, expect.stringContaining(message)]]);
});

test('the right entries apply beside wrong ones', () => {
  const config = parse('{ "nope": 1, "exclude": [3, "a"], "rules": { "nope": "off", "unawaited-handler": "off" } }');
  expect(config.problems).toHaveLength(3);
  expect(config.rules).toEqual({ 'unawaited-handler': 'off' });
  expect(config.excludes('/shop/a/B.cs')).toBe(true);
});

test('any JSON gives problems inside the text, never an exception', () => {
  const keys = fc.constantFrom('rules', 'exclude', 'against', 'assume', 'topics', 'schemas', '__proto__');
  const values = fc.oneof(fc.jsonValue({ maxDepth: 3 }), fc.array(fc.string()));
  fc.assert(
    fc.property(fc.dictionary(keys, values), (value) => {
      const text = JSON.stringify(value);
      return parse(text).problems.every(({ at }) => at.start < at.end && at.end <= text.length);
    }),
    { seed: 1, numRuns: 300 },
  );
});
