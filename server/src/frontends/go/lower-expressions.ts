import type { Node } from 'web-tree-sitter';
import { typeRef, type Entry, type Expr, type TypeRef } from '../../ir/ir';
import { lastName } from '../../ir/walk';
import type { Span } from '../../report/span';
import { constant, memberOf, missing, named, operatorsWith } from '../ir-builders';
import { fieldOf, fieldText, partsOf } from '../syntax';
import { lowerFunction } from './lower-functions';
import { addressOf, builtin, type Scope } from './scope';
import { passedByValue } from './struct-copies';
import { isPredeclared, lowerType } from './types';

/** How the code takes a call's results. */
export interface Taking {
  readonly results: number;
  /** It treats the last of them as an error. */
  readonly takesFailure: boolean;
}

export const operatorOf = operatorsWith();

/** The `f` of `x.f(…)`. */
export const calledMember = (call: Node | undefined): string => fieldText(fieldOf(call, 'function'), 'field');

/** Go's convention for an error that is compared by identity. */
export const isSentinel = (name: string | undefined): boolean =>
  /^(?:[Ee]rr[A-Z]\w*|EOF|Canceled|DeadlineExceeded)$/.test(name ?? '');

export function equality(left: Expr, right: Expr, at: Span): Expr {
  return isSentinel(lastName(right))
    ? builtin('isError', at, [left, right])
    : { kind: 'binary', at, operator: '==', left, right };
}

export const lowerParts = (scope: Scope, node: Node | undefined): Expr[] =>
  partsOf(node).map((part) => lowerExpression(scope, part));

function lowerBinary(scope: Scope, node: Node): Expr {
  const [at, operator] = [scope.at(node), operatorOf(fieldOf(node, 'operator')?.text)];
  const [first, second] = [fieldOf(node, 'left'), fieldOf(node, 'right')];
  const isMaskTest =
    second?.text === '0' && first?.type === 'binary_expression' && fieldText(first, 'operator') === '&';
  if (isMaskTest) {
    const value = builtin('hasFlag', at, lowerParts(scope, first));
    return operator === '==' ? { kind: 'not', at, value } : value;
  }
  const mayBeError = second?.type === 'nil' && !/^(?:Get|Find|Lookup)/.test(calledMember(first));
  const left = lowerExpression(scope, first, node, mayBeError ? { results: 1, takesFailure: true } : undefined);
  const right = lowerExpression(scope, second, node);
  if (operator === '==') return equality(left, right, at);
  const same = operator === '!=' ? equality(left, right, at) : undefined;
  return same?.kind === 'call' ? { kind: 'not', at, value: same } : { kind: 'binary', at, operator, left, right };
}

function lowerUnary(scope: Scope, node: Node, taking: Taking | undefined): Expr {
  const at = scope.at(node);
  const value = lowerExpression(scope, fieldOf(node, 'operand'), node);
  switch (fieldOf(node, 'operator')?.text) {
    case '!':
      return { kind: 'not', at, value };
    case '&':
      return value.kind === 'new' ? value : addressOf(value, at);
    case '<-':
      return { ...builtin('receive', at, [value]), ...taking };
    case '-':
      return value.kind === 'literal' ? constant(-Number(value.value), at) : { kind: 'unknown', at, parts: [value] };
    default:
      return value;
  }
}

function lowerComposite(scope: Scope, body: Node | undefined, type: TypeRef | undefined, at: Span): Expr {
  const isContainer = type?.from === undefined && (type?.name === 'slice' || type?.name === 'map');
  const part = (element: Node | undefined) => {
    const [inner] = element?.type === 'literal_element' ? partsOf(element) : [element];
    return inner?.type === 'literal_value'
      ? lowerComposite(scope, inner, isContainer ? type.args.at(-1) : undefined, scope.at(inner))
      : passedByValue(scope, inner, lowerExpression(scope, inner, body));
  };
  const entries = partsOf(body).map((element): Entry => {
    if (element.type !== 'keyed_element') return { at: scope.at(element), value: part(element) };
    const [key, value] = partsOf(element);
    const isField = key && partsOf(key)[0]?.type === 'identifier' && !isContainer && !/Map$|^M$/.test(type?.name ?? '');
    return { at: scope.at(element), key: isField ? constant(key.text, scope.at(key)) : part(key), value: part(value) };
  });
  const isPositional = type?.from !== undefined && entries.length > 0 && entries.every(({ key }) => !key);
  const made: Expr = { kind: 'new', at, type, args: [], entries: isPositional ? [] : entries };
  return isPositional ? builtin('filled', at, [made, ...entries.map(({ value }) => value)]) : made;
}

/** The functions and conversions that need no import. */
function lowerPredeclared(scope: Scope, node: Node, name: string, argumentList: Node | undefined): Expr | undefined {
  const at = scope.at(node);
  const written = partsOf(argumentList);
  const args = () => lowerParts(scope, argumentList);
  switch (name) {
    case 'make':
    case 'new': {
      const type = lowerType(scope.source, written[0]);
      const capacity = type?.name === 'chan' && written[1] ? [{ value: lowerExpression(scope, written[1]) }] : [];
      return { kind: 'new', at, type, args: capacity, entries: [] };
    }
    case 'len':
      return builtin('length', at, args());
    case 'close':
      return builtin('close', at, args());
    case 'clear':
      return builtin('emptied', at, args());
    case 'append': {
      const [list = constant(null, at), ...added] = args();
      const [target] = partsOf(fieldOf(node.parent?.parent, 'left'));
      // Only `x = append(x, …)` leaves no other name for the shorter slice.
      const shorter = target?.text === written[0]?.text ? list : builtin('copyOf', list.at, [list]);
      const call = builtin('append', at, [shorter, ...added]);
      return {
        ...call,
        args: call.args.map((arg, index) => ({ ...arg, isSpread: written[index]?.type === 'variadic_argument' })),
      };
    }
    case 'panic': {
      const value: Expr = { kind: 'new', at, type: typeRef('panic'), args: [], entries: [] };
      return { kind: 'throw', at, value };
    }
    case 'recover':
      return constant(null, at);
    case 'copy':
      return lowerCopy(scope, node, written);
    case 'cap':
    case 'delete':
    case 'max':
    case 'min':
      return { kind: 'unknown', at, parts: args() };
    default:
      return isPredeclared(name) ? args()[0] : undefined;
  }
}

/** After `copy(payload, m.Value)` the one holds what the other does. A copy into a part adds to what is there. */
function lowerCopy(scope: Scope, node: Node, [into, from]: readonly Node[]): Expr {
  const wholeOf = (part: Node | undefined) => (part?.type === 'slice_expression' ? fieldOf(part, 'operand') : part);
  const at = scope.at(node);
  const [target, source] = [lowerExpression(scope, wholeOf(into), node), lowerExpression(scope, from, node)];
  if (wholeOf(into)?.text === wholeOf(from)?.text) return { kind: 'unknown', at, parts: [target] };
  const adding = { ...builtin('append', at, []), args: [{ value: target }, { value: source, isSpread: true }] };
  return { kind: 'assign', at, target, value: fieldOf(into, 'start') ? adding : builtin('copyOf', at, [source]) };
}

function lowerCall(scope: Scope, node: Node, taking: Taking | undefined): Expr {
  const [written, argumentList] = [fieldOf(node, 'function'), fieldOf(node, 'arguments')];
  const isFree = written?.type === 'identifier' && !scope.find(written.text);
  const own = isFree ? lowerPredeclared(scope, node, written.text, argumentList) : undefined;
  if (own) return own;
  const args = partsOf(argumentList).map((arg) => ({
    value: passedByValue(scope, arg, lowerExpression(scope, arg)),
    isSpread: arg.type === 'variadic_argument',
  }));
  const [at, callee] = [scope.at(node), lowerCallee(scope, written, node)];
  return { kind: 'call', at, callee: onStructToFill(scope, written, callee), args, ...taking };
}

/** In `var event pb.Event; event.Unmarshal(data)`, only the call shows that the outside type's zero is a struct. */
function onStructToFill(scope: Scope, written: Node | undefined, callee: Expr): Expr {
  const isFilled = callee.kind === 'member' && callee.target.kind === 'name' && callee.name.startsWith('Unmarshal');
  const type = isFilled ? scope.find(fieldText(written, 'operand'))?.type : undefined;
  if (!isFilled || !type || type.isNullable) return callee;
  const { target, at } = callee;
  const value: Expr = { kind: 'new', at, type, args: [], entries: [] };
  return { ...callee, target: { kind: 'assign', at: target.at, operator: '??', target, value } };
}

/** `f[T](x)` parses as an index, and only a variable can be indexed for a function. */
function lowerCallee(scope: Scope, node: Node | undefined, near: Node): Expr {
  const operand = node?.type === 'index_expression' ? fieldOf(node, 'operand') : undefined;
  const root = operand?.type === 'selector_expression' ? fieldOf(operand, 'operand') : operand;
  const isFreeName = root?.type === 'identifier' && !scope.find(root.text);
  const index = isFreeName ? fieldText(node, 'index') : '';
  const isTypeArgument = /^\*?[A-Z]|\.[A-Z]/.test(index) && !scope.find(index.split('.')[0] ?? '');
  return lowerExpression(scope, isTypeArgument ? operand : node, near);
}

function lowerConversion(scope: Scope, node: Node, taking: Taking | undefined): Expr {
  const [at, type] = [scope.at(node), fieldOf(node, 'type')];
  const value = lowerExpression(scope, fieldOf(node, 'operand'), node);
  if (type?.type !== 'generic_type') return value;
  // `f[T](x)` can parse as a conversion too.
  const generic = fieldOf(type, 'type');
  const [owner, name] = partsOf(generic).map((part) => part.text);
  const target = owner && name ? memberOf(named(owner, at), name, at) : lowerName(scope, generic ?? type);
  const index = partsOf(partsOf(fieldOf(type, 'type_arguments'))[0])[0];
  const key = index && scope.find(index.text) ? lowerName(scope, index) : undefined;
  const callee: Expr = key ? { kind: 'index', at, target, key } : target;
  return { kind: 'call', at, callee, args: [{ value }], ...taking };
}

const isCondition = ({ parent }: Node): boolean =>
  parent?.type === 'if_statement' || ['!', '&&', '||'].includes(fieldText(parent, 'operator'));

function lowerName(scope: Scope, node: Node): Expr {
  const { text } = node;
  const name = scope.find(text)?.name ?? text;
  return name === 'this' ? { kind: 'this', at: scope.at(node) } : named(name, scope.at(node));
}

const escapes: Record<string, string | undefined> = { '\\n': '\n', '\\t': '\t', '\\"': '"', '\\\\': '\\' };

function lowerText(node: Node): string {
  return node.namedChildren
    .map(({ type, text }) => (type === 'escape_sequence' ? (escapes[text] ?? text) : text))
    .join('');
}

export function lowerExpression(scope: Scope, node: Node | undefined, near?: Node, taking?: Taking): Expr {
  if (!node) return missing(scope.source.file, near);
  const at = scope.at(node);
  const part = (field: string) => lowerExpression(scope, fieldOf(node, field), node);
  switch (node.type) {
    case 'identifier':
      return lowerName(scope, node);
    case 'interpreted_string_literal':
    case 'raw_string_literal':
      return constant(lowerText(node), at);
    case 'int_literal':
    case 'float_literal':
      return constant(Number(node.text.replaceAll('_', '')), at);
    case 'true':
    case 'false':
      return constant(node.type === 'true', at);
    case 'nil':
      return constant(null, at);
    case 'parenthesized_expression':
    case 'variadic_argument':
      return lowerExpression(scope, partsOf(node)[0], node, taking);
    case 'selector_expression':
      return memberOf(part('operand'), fieldText(node, 'field'), at);
    case 'index_expression':
      return isCondition(node)
        ? builtin('contains', at, [part('operand'), part('index')])
        : { kind: 'index', at, target: part('operand'), key: part('index') };
    case 'slice_expression':
      return fieldOf(node, 'end')?.text === '0' ? builtin('emptied', at, [part('operand')]) : part('operand');
    case 'call_expression':
      return lowerCall(scope, node, taking);
    case 'type_conversion_expression':
      return lowerConversion(scope, node, taking);
    case 'type_assertion_expression':
      return { ...builtin('as', at, [part('operand')], lowerType(scope.source, fieldOf(node, 'type'))), ...taking };
    case 'composite_literal':
      return lowerComposite(scope, fieldOf(node, 'body'), lowerType(scope.source, fieldOf(node, 'type')), at);
    case 'func_literal':
      return { kind: 'function', at, fn: lowerFunction(scope, node) };
    case 'binary_expression':
      return lowerBinary(scope, node);
    case 'unary_expression':
      return lowerUnary(scope, node, taking);
    default:
      return { kind: 'unknown', at, parts: node.type === 'ERROR' ? lowerParts(scope, node) : [] };
  }
}
