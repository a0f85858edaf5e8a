import type { Node } from 'jsonc-parser';
import { memoizeWeak } from '../../support/memo';
import { itemsOf, member, membersOf, stringOf, valueOf } from '../json';
import { isSchemaNode } from './keywords';
import { inner, type Shape } from './shapes';

/** What an object or an array takes beyond the properties or positions that it lists. */

export interface ContentModel {
  /** By name, or by position. */
  readonly listed: ReadonlyMap<string, Shape>;
  /** `additionalProperties` or its like for an array: absent or `true`, `false`, or a schema. */
  readonly rest: Shape | undefined;
  readonly restKeyword: string;
  readonly unevaluated: Shape | undefined;
  readonly patterns: ReadonlyMap<string, Shape>;
}

export const shapeUnder = (shape: Shape, keyword: string): Shape | undefined => {
  const node = shape.keywords.get(keyword);
  return node && isSchemaNode(node) ? inner(shape, node) : undefined;
};

export function shapesByName(shape: Shape, keyword: string): Map<string, Shape> {
  const node = shape.keywords.get(keyword);
  const members = node ? [...membersOf(node)].filter(([, value]) => isSchemaNode(value)) : [];
  return new Map(members.map(([name, value]) => [name, inner(shape, value)]));
}

/** `true` says nothing, whereas the registry takes `{}` for a schema like any other. */
const unlessTrue = (shape: Shape | undefined): Shape | undefined => (shape?.node.value === true ? undefined : shape);

function tupleOf(shape: Shape): readonly Node[] {
  return itemsOf(shape.keywords.get(shape.document.draft === 2020 ? 'prefixItems' : 'items'));
}

/** From 2019 on, `items` speaks of the rest of a tuple where there is one. */
const isAboutRest = (shape: Shape): boolean =>
  shape.document.draft === 2020 &&
  (itemsOf(member(shape.node, 'prefixItems')).length > 0 || shape.keywords.get('items')?.type === 'boolean');

/** The schema of every item of an array. */
export const everyItemOf = (shape: Shape): Shape | undefined =>
  isAboutRest(shape) ? undefined : shapeUnder(shape, 'items');

export const contentModelOf = memoizeWeak((shape: Shape): ContentModel => {
  const isArray = shape.kind === 'array';
  const restKeyword = isArray ? (isAboutRest(shape) ? 'items' : 'additionalItems') : 'additionalProperties';
  return {
    listed: isArray
      ? new Map(tupleOf(shape).map((node, index) => [String(index), inner(shape, node)]))
      : shapesByName(shape, 'properties'),
    rest: unlessTrue(shapeUnder(shape, restKeyword)),
    restKeyword,
    unevaluated: shapeUnder(shape, isArray ? 'unevaluatedItems' : 'unevaluatedProperties'),
    patterns: shapesByName(shape, 'patternProperties'),
  };
});

export const isOpen = ({ rest, patterns, unevaluated }: ContentModel): boolean =>
  !rest && patterns.size === 0 && (!unevaluated || unevaluated.kind === 'empty');

/** A pattern that JavaScript cannot read matches nothing. */
export function matchesPattern(pattern: string, name: string): boolean {
  try {
    return new RegExp(pattern, pattern.includes('\\p{') ? 'u' : '').test(name);
  } catch {
    return false;
  }
}

/** The schema that covers a name which is not listed. Undefined where the model is open, or closed to that name. */
export function coverOf({ patterns, rest, unevaluated }: ContentModel, name: string): Shape | undefined {
  for (const [pattern, shape] of patterns) if (matchesPattern(pattern, name)) return shape;
  if (rest) return rest.kind === 'false' ? undefined : rest;
  return unevaluated?.kind === 'false' || unevaluated?.kind === 'empty' ? undefined : unevaluated;
}

export const namesIn = (list: Node | undefined): string[] => itemsOf(list).flatMap((item) => stringOf(item) ?? []);

export const requiredBy = memoizeWeak((shape: Shape) => new Set(namesIn(shape.keywords.get('required'))));

/** The values that an `enum` or a `const` allows, each printed so that equal ones are equal. */
export const valuesOf = memoizeWeak(({ keywords, document }: Shape): ReadonlySet<string> => {
  const only = keywords.get('const');
  return new Set((only ? [only] : itemsOf(keywords.get('enum'))).map((node) => valueOf(document.source, node)));
});

export function numberUnder({ keywords }: Shape, keyword: string): number | undefined {
  const node = keywords.get(keyword);
  return node?.type === 'number' ? Number(node.value) : undefined;
}
