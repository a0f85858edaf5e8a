import type { Node } from 'web-tree-sitter';
import type { Expr, TypeRef } from '../../ir/ir';
import { declared, memberOf, named } from '../ir-builders';
import { fieldOf, partsOf, spanOf } from '../syntax';
import { lowerExpression } from './lower-expressions';
import { nameIn, temporary } from './nodes';

/** Destructuring, as one plain declaration or assignment for each name. */

const patternTypes = ['object_pattern', 'array_pattern'];
export const isPattern = (node: Node | undefined): boolean => patternTypes.includes(node?.type ?? '');

export const withDefault = (file: string, value: Expr, fallback: Node | undefined): Expr =>
  fallback
    ? { kind: 'binary', at: value.at, operator: '??', left: value, right: lowerExpression(file, fallback) }
    : value;

function bindMembers(file: string, pattern: Node, whole: Expr, declares: boolean): Expr[] {
  return partsOf(pattern).flatMap((part) => {
    if (part.type === 'rest_pattern') return bind(file, part, whole, declares);
    const key = fieldOf(part, 'key') ?? fieldOf(part, 'left') ?? part;
    const member = memberOf(whole, nameIn(key), spanOf(file, key));
    return bind(file, fieldOf(part, 'value') ?? part, member, declares);
  });
}

function bindElements(file: string, pattern: Node, whole: Expr, declares: boolean): Expr[] {
  const positionOf = (part: Node) =>
    pattern.children.filter((token) => token.type === ',' && token.startIndex < part.startIndex).length;
  return partsOf(pattern).flatMap((part) => {
    const at = spanOf(file, part);
    if (part.type === 'rest_pattern') return bind(file, part, whole, declares);
    return bind(file, part, memberOf(whole, String(positionOf(part)), at), declares);
  });
}

/** Gives `value` to a name, a member or a pattern. */
export function bind(file: string, target: Node, value: Expr, declares: boolean, type?: TypeRef): Expr[] {
  const at = { ...spanOf(file, target), end: Math.max(target.endIndex, value.at.end) };
  if (isPattern(target)) {
    const name = temporary('whole', target);
    const bindParts = target.type === 'object_pattern' ? bindMembers : bindElements;
    return [declared(name, value, at), ...bindParts(file, target, named(name, value.at), declares)];
  }
  const inner = target.type.endsWith('assignment_pattern') || target.type === 'rest_pattern' ? partsOf(target) : [];
  if (inner[0]) return bind(file, inner[0], withDefault(file, value, inner[1]), declares);
  if (declares) return [{ kind: 'declare', at, name: target.text, type, value }];
  return [{ kind: 'assign', at, target: lowerExpression(file, target), value }];
}

/** Every name that a declaration's target declares. */
export const namesIn = (target: Node | undefined): string[] =>
  target?.descendantsOfType(['identifier', 'shorthand_property_identifier_pattern']).map((name) => name.text) ?? [];
