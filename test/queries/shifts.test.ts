import { expect, test } from 'vitest';
import { sourceKindOf } from '../../server/src/frontends/catalog';
import { languageOf } from '../../server/src/frontends/languages';
import { ParsedFiles } from '../../server/src/frontends/parsed-files';
import { functionsOf, nodesIn } from '../../server/src/ir/walk';
import { hasOnlyMoved, shiftBetween } from '../../server/src/queries/shifts';
import { locateWasm, pathOf, sourcesOf } from '../support/analyse';

async function lowered(name: string, text: string) {
  const [parsed, language] = [new ParsedFiles(sourcesOf({ [name]: text }), locateWasm), languageOf(name)];
  if (language) await parsed.loadGrammars(language);
  const module = parsed.module(pathOf(name));
  if (!module) throw new Error(`${name} was not lowered.`);
  for (const fn of functionsOf(module)) nodesIn(fn.body?.());
  return module;
}

const onlyMoves = async (name: string, before: string, after: string) =>
  hasOnlyMoved(await lowered(name, before), await lowered(name, after), shiftBetween(before, after));

// Lowering gives each of these a variable that is named after its place.
test.each([
  ['A.cs', 'class A { int F() => Next() switch { 1 => 2, _ => 3 }; }'],
  ['A.java', 'class A { void f() { switch (next()) { case 1: save(); } } }'],
  ['a.kt', 'fun f() = when (next()) { 1 -> 2 else -> 3 }'],
  ['a.go', 'package a\nfunc f() { switch next() { case 1: save() } }'],
  ['a.ts', 'function f() { run(({ message }) => save(message)); }'],
  ['a.py', 'def f():\n    key, value = next()'],
])('typing in a comment only moves the IR below it, in %s', async (name, code) => {
  const mark = sourceKindOf(name)?.lineComment ?? '';
  expect(await onlyMoves(name, `${mark} ac\n${code}\n`, `${mark} abc\n${code}\n`)).toBe(true);
});

test('a text that reads like the name of a temporary has changed', async () => {
  expect(await onlyMoves('a.py', 'save("batch 99")\n', 'save("batch 100")\n')).toBe(false);
});
