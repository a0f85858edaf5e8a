import type { Node } from 'web-tree-sitter';
import type { Expr } from '../../ir/ir';
import { anyOf } from '../../engine/library/table';
import { fieldOf, partsOf, spanOf } from '../syntax';
import { lowerExpression, operatorOf } from './lower-expressions';
import { lowerType } from './lower-types';
import { builderAt, implicitCalls, type Scope } from './scope';

const patterns = anyOf('pattern_list tuple_pattern list_pattern tuple list');
const wrappers = anyOf('as_pattern_target list_splat_pattern parenthesized_expression');

export function lowerTarget(scope: Scope, node: Node): Expr {
  const { at, name } = builderAt(scope, node);
  const { type } = node;
  const [inner] = wrappers.test(type) ? partsOf(node) : [];
  if (inner) return lowerTarget(scope, inner);
  if (patterns.test(type)) {
    const entries = partsOf(node).map((part) => ({ at: spanOf(scope.file, part), value: lowerTarget(scope, part) }));
    return { kind: 'list', at, entries };
  }
  if (type !== 'identifier') return lowerExpression(scope, node);
  const { text } = node;
  if (text !== '_') scope.assigned.add(text);
  return name(text);
}

export function lowerAssignment(scope: Scope, node: Node): Expr {
  const { at, assign, method, unknown } = builderAt(scope, node);
  const [left, right] = [
    fieldOf(node, 'left') ?? fieldOf(node, 'name'),
    fieldOf(node, 'right') ?? fieldOf(node, 'value'),
  ];
  if (!left || !right) return unknown();
  const isLazy = right.type === 'generator_expression' || fieldOf(right, 'function')?.text === 'map';
  const eager = lowerExpression(scope, right);
  const value = isLazy ? builderAt(scope, right).call(implicitCalls.lazy, eager) : eager;
  const token = fieldOf(node, 'operator')?.type;
  if (token === '|=') return method(lowerExpression(scope, left), 'update', value);
  if (token === '+=' && right.type.startsWith('list')) return method(lowerExpression(scope, left), 'extend', value);

  const target = lowerTarget(scope, left);
  if (token) return { kind: 'assign', at, target, value, operator: operatorOf(token.slice(0, -1)) };
  const type = lowerType(fieldOf(node, 'type'));
  const assignment = assign(
    target,
    type && value.kind !== 'literal' ? { kind: 'cast', at: value.at, value, type } : value,
  );
  // A shutdown forgets its clients; functions that are evaluated after it may well run before it.
  const isForgetting =
    right.type === 'none' && !scope.isSetup && (target.kind === 'member' || scope.outer.has(left.text));
  return isForgetting ? { kind: 'conditional', at, test: unknown(), then: assignment, otherwise: value } : assignment;
}
