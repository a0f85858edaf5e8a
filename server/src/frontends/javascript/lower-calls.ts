import type { Node } from 'web-tree-sitter';
import { typeRef, type Argument, type Expr } from '../../ir/ir';
import { named } from '../ir-builders';
import { fieldOf, partsOf, spanOf } from '../syntax';
import { COMPUTED_IMPORT } from '../../models/node/dispatch';
import { lowerExpression } from './lower-expressions';
import { lowerType } from './lower-types';
import { requiredBy } from './nodes';
import { isPromised } from './promised';

export function lowerArguments(file: string, call: Node): Argument[] {
  const list = fieldOf(call, 'arguments');
  if (list?.type === 'template_string') return [{ value: lowerExpression(file, list) }];
  return partsOf(list).map((arg) =>
    arg.type === 'spread_element'
      ? { value: lowerExpression(file, partsOf(arg)[0], arg), isSpread: true }
      : { value: lowerExpression(file, arg) },
  );
}

export function lowerCall(file: string, node: Node): Expr {
  const at = spanOf(file, node);
  const from = requiredBy(node);
  if (from !== undefined) return { kind: 'import', at, from };

  // The grammar reads `await f<T>(x)` as a call of `await f`.
  const written = fieldOf(node, 'function');
  if (written?.type === 'import' || (written?.type === 'identifier' && written.text === 'require'))
    return { kind: 'call', at, callee: named(COMPUTED_IMPORT, at), args: lowerArguments(file, node) };
  // And `new Client!(config)` as a call of `(new Client)!`.
  const [asserted] = written?.type === 'non_null_expression' ? partsOf(written) : [];
  if (asserted?.type === 'new_expression' && !fieldOf(asserted, 'arguments')) return lowerNew(file, asserted, node);
  const isAwaited = written?.type === 'await_expression';
  const callee = lowerExpression(file, isAwaited ? partsOf(written)[0] : written, node);
  const call: Expr = { kind: 'call', at, callee, args: lowerArguments(file, node), isTask: isPromised(node) };
  return isAwaited ? { kind: 'await', at, value: call } : call;
}

/** `call` is the node that holds the arguments. */
export function lowerNew(file: string, node: Node, call = node): Expr {
  const written = fieldOf(node, 'constructor');
  const [type, callee] = [lowerType(written), lowerExpression(file, written, node)];
  const args = partsOf(fieldOf(node, 'type_arguments')).map((each) => lowerType(each) ?? typeRef('unknown'));
  return {
    kind: 'new',
    at: spanOf(file, call),
    type: type && { ...type, args },
    callee,
    args: lowerArguments(file, call),
    entries: [],
  };
}
