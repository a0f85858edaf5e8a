import type { Node } from 'web-tree-sitter';
import { typeRef, type Entry, type Expr } from '../../ir/ir';
import { constant } from '../ir-builders';
import { fieldOf, partOfType, partsOf, spanOf } from '../syntax';
import { lowerExpression, lowerTest } from './lower-expressions';
import { ELEMENT, lambdaOver } from './lower-functions';
import { builderAt, comprehensionMethod, implicitCalls, lastNameOf, type Scope } from './scope';

/** Strings, containers and comprehensions. */

export function lowerString(scope: Scope, node: Node): Expr {
  const { at, literal } = builderAt(scope, node);
  const pieces = (node.type === 'string' ? [node] : partsOf(node)).flatMap(partsOf);
  const contents = pieces.filter((piece) => piece.type === 'string_content' || piece.type === 'interpolation');
  if (contents.every((piece) => piece.type === 'string_content'))
    return literal(contents.map((piece) => piece.text).join(''));
  const parts = contents.map((piece) =>
    piece.type === 'interpolation'
      ? lowerExpression(scope, fieldOf(piece, 'expression') ?? piece)
      : literal(piece.text),
  );
  return { kind: 'text', at, parts };
}

export function lowerList(scope: Scope, node: Node): Expr {
  const entries = partsOf(node).map((part) => ({
    at: spanOf(scope.file, part),
    value: lowerExpression(scope, part),
    isSpread: part.type === 'list_splat',
  }));
  return { kind: 'list', at: spanOf(scope.file, node), entries };
}

/** An object with a field for each place, so that it can be taken apart again; unless its parts are all alike. */
export function lowerTuple(scope: Scope, node: Node): Expr {
  const [parts, parent] = [partsOf(node), node.parent];
  const isAllText = node.type !== 'pair' && parts.every((part) => part.type === 'string');
  const isTakenApart = parent?.type === 'assignment' && fieldOf(parent, 'left')?.type !== 'identifier';
  const isList = parent?.type === 'for_statement' || parts.some((part) => part.type === 'list_splat');
  if (isList || (isAllText && !isTakenApart)) return lowerList(scope, node);
  const entries = parts.map((part, place) => {
    const at = spanOf(scope.file, part);
    return { at, key: constant(String(place), at), value: lowerExpression(scope, part) };
  });
  return { kind: 'record', at: spanOf(scope.file, node), entries };
}

export function spreadOf(scope: Scope, node: Node): Entry {
  const { at, call } = builderAt(scope, node);
  return { at, value: call('dict', lowerExpression(scope, node)), isSpread: true };
}

export function lowerDictionary(scope: Scope, node: Node): Expr {
  const { at, call } = builderAt(scope, node);
  const entries = partsOf(node).map((part): Entry => {
    const [key, value] = [fieldOf(part, 'key'), fieldOf(part, 'value')];
    if (!key || !value) return spreadOf(scope, part);
    return { at: spanOf(scope.file, part), key: lowerExpression(scope, key), value: lowerExpression(scope, value) };
  });
  return entries.every(({ key }) => !key || (key.kind === 'literal' && typeof key.value === 'string'))
    ? call(implicitCalls.dict, { kind: 'record', at, entries })
    : { kind: 'new', at, type: typeRef('dict'), args: [], entries };
}

/** What a `for` goes over. A dict gives its keys, unless the code asks for its items. */
export function lowerSource(scope: Scope, node: Node): Expr {
  const value = lowerExpression(scope, node);
  const isItems = node.type === 'call' && lastNameOf(node) === 'items';
  return isItems ? value : builderAt(scope, node).call(implicitCalls.elements, value);
}

/** `{k: v for k, v in source.items() …}` keeps the entries of `source`. */
function copiedBy(pair: Node, clause: Node | undefined): Node | undefined {
  const [targets, source] = [partsOf(fieldOf(clause, 'left')), fieldOf(clause, 'right')];
  const isSame = targets.length === 2 && partsOf(pair).every((part, place) => part.text === targets[place]?.text);
  return isSame && lastNameOf(source) === 'items' ? fieldOf(fieldOf(source, 'function'), 'object') : undefined;
}

export function lowerComprehension(scope: Scope, node: Node): Expr {
  const [body = node, ...clauses] = partsOf(node);
  const copied = body.type === 'pair' ? copiedBy(body, partOfType(node, 'for_in_clause')) : undefined;
  if (copied) return builderAt(scope, node).call('dict', lowerExpression(scope, copied));

  const from = (inner: Scope, [clause = node, ...rest]: readonly Node[]): Expr => {
    const target = fieldOf(clause, 'left') ?? clause;
    const over = (make: (own: Scope) => Expr) => lambdaOver(inner, clause, target, make);
    const next = rest.findIndex((each) => each.type === 'for_in_clause');
    let source = lowerSource(inner, fieldOf(clause, 'right') ?? target);
    for (const filter of next < 0 ? rest : rest.slice(0, next)) {
      const test = over((own) => lowerTest(own, partsOf(filter)[0] ?? filter));
      source = builderAt(inner, filter).method(source, comprehensionMethod('filter'), test);
    }
    const { method } = builderAt(inner, clause === clauses[0] ? node : clause);
    const element = (own: Scope) => (body.type === 'pair' ? lowerTuple(own, body) : lowerExpression(own, body));
    const mapping = over(next < 0 ? element : (own) => from(own, rest.slice(next)));
    return method(source, comprehensionMethod(next < 0 ? 'map' : 'flatMap'), mapping);
  };
  const { unknown, method } = builderAt(scope, body);
  const elements = clauses.length > 0 ? from(scope, clauses) : unknown();
  if (body.type !== 'pair') return elements;
  const parts = ['0', '1'].map((part) =>
    lambdaOver(scope, body, undefined, (own) => builderAt(own, body).member(builderAt(own, body).name(ELEMENT), part)),
  );
  return method(elements, comprehensionMethod('toMap'), ...parts);
}
