import { expect, test } from 'vitest';
import { conditionalsIn, crossesDirective } from '../../server/src/frontends/csharp/conditional-compilation';
import { parses } from '../support/analyse';

test.each([
  ['A.java', 'class A { void f(Object @Nullable ... rest) {} }'],
  ['A.java', 'import module java.base;\nclass A { boolean f(Object o) { return o instanceof Shape.Dot(int x); } }'],
  ['a.ts', 'for await (await using row of rows) use(row);'],
  ['a.ts', 'import defer * as big from "big";\nexport type * from "./types";'],
  ['a.ts', 'interface Box<in out T> {}\nlet all: import("./order").Order[] = <Order[]>[];'],
  ['a.js', 'const mail = <Mail to="x">It\'s {name}</Mail>;'],
  ['a.JSX', 'const mail = <Mail />;'],
  ['a.py', 'def first[T = int](items): pass\n'],
  ['a.go', 'package a\nvar limit = new(size(1))\nvar plain = new(Order)\n'],
  ['A.cs', 'class A {\n#if DEBUG\nvoid F(int é) {\n#else\nvoid F() {\n#endif\n} }'],
])('%s parses: %s', async (name, text) => {
  expect(await parses(name, text)).toBe(true);
});

test.each([
  ['DEBUG', 'else', undefined],
  ['!DEBUG // in production', 'then', undefined],
  ['DEBUG && LOCAL', 'else', undefined],
  ['(DEBUG || TRACE) == true', 'then', undefined],
  ['OWN', 'then', undefined],
  ['LOCAL', 'else', 'LOCAL'],
  ['NET8_0_OR_GREATER && !DEBUG', 'then', 'NET8_0_OR_GREATER'],
])('#if %s compiles the %s branch', (condition, branch, unseen) => {
  const text = `#define OWN\n#if ${condition}\nthen\n#else\nelse\n#endif\n`;
  const [conditional] = conditionalsIn(text);
  const isSkipped = (offset: number) => conditional?.gaps.some(({ start, end }) => start <= offset && offset < end);
  expect(['then', 'else'].filter((word) => !isSkipped(text.indexOf(`\n${word}`) + 1))).toEqual([branch]);
  expect(conditional?.unseen).toBe(unseen);
});

test('a fix may not open a block outside a conditional and close it inside', () => {
  const text = 'a();\n#if !DEBUG\nb();\n#endif\nc();';
  const before = (...words: string[]) =>
    words.map((word) => ({ file: 'A.cs', start: text.indexOf(word), end: text.indexOf(word), newText: '' }));
  expect(crossesDirective(before('a(', 'b('), text)).toBe(true);
  expect(crossesDirective(before('a(', 'c('), text)).toBe(false);
  expect(crossesDirective(before('b('), text)).toBe(false);
});
