import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar(scope) {
    const name = `${scope.replace('source.', '')}.tmLanguage.json`;
    return Promise.resolve(
      textmate.parseRawGrammar(readFileSync(new URL(`../../syntaxes/${name}`, import.meta.url), 'utf8'), name),
    );
  },
});
const [json, idl] = [await registry.loadGrammar('source.avro'), await registry.loadGrammar('source.avdl')];

/** Each token with its innermost scope. */
function tokensOf(text: string, grammar = json): [string, string | undefined][] {
  let state = textmate.INITIAL;
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar?.tokenizeLine(line, state) ?? { tokens: [], ruleStack: state };
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }): [string, string | undefined] => [
      line.slice(startIndex, endIndex),
      scopes.at(-1),
    ]);
  });
}

const sample = `// An order
{
  "type": "record", "name": "Order", "namespace": "shop", "doc": "Says \\"int\\", once.",
  "fields": [
    { "name": "string", "type": ["null", "geo.Address"], "default": null }, /* next */
    { "type": { "type": "long", "logicalType": "timestamp-millis" }, "name": "at", "x-owner": { "type": "boolean" } },
    { "name": "state", "type":
      { "type": "enum", "name": "State", "symbols": ["OPEN"] }, "default": "a\\q" },
    { "name": "counts", "type": { "type": "map", "values": "double" }, "default": { "items": -1.5e3 } }
  ]
}`;

test.each([
  ['// An order', 'comment.line.double-slash'],
  [' next ', 'comment.block'],
  ['"fields"', 'support.type.property-name'],
  ['"record"', 'storage.type'],
  ['"Order"', 'entity.name.type'],
  ['"shop"', 'entity.name.namespace'],
  ['"Says \\"int\\", once."', 'comment.block.documentation'],
  ['"string"', 'entity.name.tag.field'],
  ['"at"', 'entity.name.tag.field'],
  ['"null"', 'support.type.primitive'],
  ['"double"', 'support.type.primitive'],
  ['"geo.Address"', 'entity.name.type'],
  ['null', 'constant.language'],
  ['"timestamp-millis"', 'storage.modifier.logical-type'],
  ['"OPEN"', 'variable.other.enummember'],
  ['"x-owner"', 'entity.other.attribute-name'],
  ['"items"', 'entity.other.attribute-name'],
  ['-1.5e3', 'constant.numeric'],
  ['\\q', 'invalid.illegal.escape'],
])('%s is %s', (token, scope) => expect(tokensOf(sample)).toContainEqual([token, `${scope}.avro`]));

test('a word in a custom property is not taken for a type', () => {
  expect(tokensOf(sample).find(([token]) => token.includes('boolean'))?.[1]).toBe('string.quoted.double.avro');
});

test('an unclosed string ends with its line', () => {
  expect(tokensOf('{"default": "open\n, "type": "int"}')).toContainEqual(['"int"', 'support.type.primitive.avro']);
});

const idlSample = `@namespace("shop") protocol Orders {
  import idl "geo.avdl";
  /** An order. */
  record Order { geo.Address? to = null; array<timestamp_ms> \`record\`; long count = -5L; } // done
  enum State { OPEN } = NONE;
  void ping() oneway;
}`;

test.each([
  ['@namespace', 'entity.other.attribute-name'],
  ['Orders', 'entity.name.type'],
  ['import idl', 'keyword.control.import'],
  [' An order. ', 'comment.block.documentation'],
  ['record', 'storage.type'],
  ['geo.Address', 'entity.name.type'],
  ['?', 'keyword.operator.optional'],
  ['to', 'entity.name.tag.field'],
  ['`record`', 'entity.name.tag.field'],
  ['timestamp_ms', 'storage.modifier.logical-type'],
  ['long', 'support.type.primitive'],
  ['-5L', 'constant.numeric'],
  ['OPEN', 'variable.other.enummember'],
  ['NONE', 'variable.other.enummember'],
  ['ping', 'entity.name.function'],
])('in IDL, %s is %s', (token, scope) => expect(tokensOf(idlSample, idl)).toContainEqual([token, `${scope}.avdl`]));
