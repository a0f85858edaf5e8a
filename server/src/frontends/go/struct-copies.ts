import type { Node } from 'web-tree-sitter';
import type { Expr, Stmt } from '../../ir/ir';
import { asStatement, constant, named } from '../ir-builders';
import { fieldOf, fieldText, partsOf } from '../syntax';
import { builtin, type Changes, type Scope } from './scope';
import type { Declared } from './types';

/**
 * Go copies a struct wherever it is assigned or passed. A copy is made only where the function changes one of the two, as
 * in `audit := base; audit.GroupID = ""`. Elsewhere one object stands for both.
 */

/** The `x` of `x.a.b`. */
function rootOf(node: Node | undefined): Node | undefined {
  if (node?.type === 'selector_expression') return rootOf(fieldOf(node, 'operand'));
  return node?.type === 'identifier' ? node : undefined;
}

export function changesIn(body: Node, outer: Changes | undefined): Changes {
  const changes = { lastWrites: new Map(outer?.lastWrites), addressed: new Set(outer?.addressed) };
  for (const node of body.descendantsOfType(['assignment_statement', 'unary_expression'])) {
    const pointee = fieldText(node, 'operator') === '&' ? rootOf(fieldOf(node, 'operand')) : undefined;
    if (pointee) changes.addressed.add(pointee.text);
    for (const target of partsOf(fieldOf(node, 'left'))) {
      const holder = target.type === 'selector_expression' ? rootOf(target) : undefined;
      if (holder) changes.lastWrites.set(holder.text, node.startIndex);
    }
  }
  return changes;
}

const isChanged = ({ fn }: Scope, name: string): boolean =>
  fn?.changes !== undefined && (fn.changes.lastWrites.has(name) || fn.changes.addressed.has(name));

/** The value of `node` as it is given to the variable `target`, to a field or to a callee. */
export function passedByValue(scope: Scope, node: Node | undefined, value: Expr, target?: Node): Expr {
  const isPointee = node?.type === 'unary_expression' && fieldText(node, 'operator') === '*';
  const source = rootOf(isPointee ? fieldOf(node, 'operand') : node);
  if (!node || !source) return value;
  const isSourceChanged = (scope.fn?.changes?.lastWrites.get(source.text) ?? -1) > node.endIndex;
  if (!isSourceChanged && !(target && isChanged(scope, rootOf(target)?.text ?? ''))) return value;
  const { at } = value;
  if (isPointee) return builtin('copied', at, [value]);
  if (value.kind === 'member') return builtin('copiedField', at, [value, value.target, constant(value.name, at)]);
  const type = scope.find(source.text)?.type;
  return type?.isNullable ? value : builtin(type ? 'copied' : 'copiedResult', at, [value]);
}

/** Binds the receiver, and gives the statements by which a function gets its own copy of each parameter that it changes. */
export function bindByValue(scope: Scope, receiver: Declared | undefined, params: readonly Declared[]): Stmt[] {
  const isOwnCopy = ({ name, type }: Declared) =>
    name !== undefined && !type.isNullable && type.from !== undefined && scope.fn?.changes?.lastWrites.has(name.text);
  if (receiver?.name) scope.bind(receiver.name.text, 'this', receiver.type);
  return [...(receiver ? [receiver] : []), ...params].filter(isOwnCopy).flatMap((each) => {
    const [at, name = ''] = [scope.at(each.node), each.name?.text];
    const value = builtin('copied', at, [each === receiver ? { kind: 'this', at } : named(name, at)]);
    return asStatement({ kind: 'declare', at, name: scope.bind(name, name, each.type), type: each.type, value });
  });
}
