import type { Node } from 'web-tree-sitter';
import type { Annotation, Argument, Expr } from '../../ir/ir';
import { lastName } from '../../ir/walk';
import type { Span } from '../../report/span';
import { partOfType, partsOf, partsOfType } from '../syntax';
import { lowerArguments } from './lower-calls';
import { spanIn, type Scope } from './scope';
import { nameOf, typeIn } from './source';

const modifiersOf = (node: Node | undefined): Node[] =>
  node?.type.endsWith('modifiers') ? partsOf(node) : partsOf(partOfType(node, 'modifiers'));

export const hasModifier = (node: Node | undefined, word: string): boolean =>
  modifiersOf(node).some((each) => each.type !== 'annotation' && each.text === word);

const listOf = (values: readonly Expr[], at: Span): Expr => ({
  kind: 'list',
  at,
  entries: values.map((value) => ({ at: value.at, value })),
});

/** An annotation is followed by those that it holds, which Kotlin writes as calls. */
function withHeld(name: string, written: readonly Argument[], at: Span): Annotation[] {
  const given = written.map(({ name, value }) => {
    const items = value.kind === 'call' && lastName(value.callee) === 'arrayOf' ? value.args : undefined;
    const values = items?.map((item) => item.value);
    return { name, value: values ? listOf(values, value.at) : value };
  });
  // `@Profile("prod", "staging")` gives `value` a list.
  const unnamed = given.filter((arg) => arg.name === undefined).map(({ value }) => value);
  const args = unnamed.length > 1 ? [{ value: listOf(unnamed, at) }, ...given.filter((arg) => arg.name)] : given;
  const held = args
    .flatMap(({ value }) => (value.kind === 'list' ? value.entries.map((entry) => entry.value) : value))
    .flatMap((value) => (value.kind === 'new' && value.type ? withHeld(value.type.name, value.args, value.at) : []));
  return [{ at, name, args }, ...held];
}

/** `detached` holds its arguments where the grammar took those for an expression in brackets. */
function lowerAnnotation(scope: Scope, node: Node, detached?: Node): Annotation[] {
  const at = { ...spanIn(scope, node), end: (detached ?? node).endIndex };
  return partsOf(node).flatMap((part) => {
    if (part.type === 'use_site_target') return [];
    const name = nameOf(partsOfType(part.type === 'user_type' ? part : typeIn(part), 'identifier').at(-1));
    return withHeld(name, lowerArguments(scope, partOfType(part, 'value_arguments') ?? detached), at);
  });
}

/** At the top of a file, the grammar may read `@Component @Profile("a")` as an expression before the declaration. */
function detachedFrom(scope: Scope, node: Node | undefined): Annotation[] {
  if (node?.type !== 'annotated_expression') return [];
  const [annotation, rest] = partsOf(node);
  const own = annotation && lowerAnnotation(scope, annotation, rest?.type === node.type ? undefined : rest);
  return [...(own ?? []), ...detachedFrom(scope, rest)];
}

/** Those of a declaration or of a list of modifiers. `before` are the nodes that may hold more of them. */
export const annotationsOf = (scope: Scope, node: Node | undefined, before: readonly Node[] = []): Annotation[] => [
  ...before.flatMap((each) => detachedFrom(scope, each)),
  ...modifiersOf(node).flatMap((each) => (each.type === 'annotation' ? lowerAnnotation(scope, each) : [])),
];
