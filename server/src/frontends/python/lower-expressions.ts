import type { Node } from 'web-tree-sitter';
import { typeRef, type Argument, type Expr } from '../../ir/ir';
import { anyOf } from '../../engine/library/table';
import { callOn, memberOf, named, operatorsWith } from '../ir-builders';
import { fieldOf, partsOf, spanOf } from '../syntax';
import { lowerAssignment } from './lower-assignments';
import { lambdaOver, lowerFunction } from './lower-functions';
import { lowerComprehension, lowerDictionary, lowerList, lowerString, lowerTuple, spreadOf } from './lower-literals';
import { builderAt, implicitCalls, lastNameOf, type Scope } from './scope';
import { takesOnlyHead } from './slices';

export const operatorOf = operatorsWith({ is: '==', 'is not': '!=' });

/** Calls whose first argument is a coroutine that they run themselves. */
export const schedulers = anyOf('create_task ensure_future run_coroutine_threadsafe wait_for');

/** Values that `a or b` takes for a missing `a`, rather than for a false one. */
const fallbacks = anyOf('dictionary list string integer float');

const isOperation = (node: Node) => /^(comparison|not|boolean)_operator$/.test(node.type);

/** An expression of which only the truth counts. */
export function lowerTest(scope: Scope, node: Node): Expr {
  const { at, call } = builderAt(scope, node);
  const [left = node, right = node] = partsOf(node);
  if (node.type === 'parenthesized_expression' && left !== node) return lowerTest(scope, left);
  if (node.type !== 'boolean_operator') {
    const value = lowerExpression(scope, node);
    return isOperation(node) || value.kind === 'literal' ? value : call(implicitCalls.truth, value);
  }
  const operator = fieldOf(node, 'operator')?.type === 'and' ? 'and' : 'or';
  return { kind: 'binary', at, operator, left: lowerTest(scope, left), right: lowerTest(scope, right) };
}

function lowerAlternative(scope: Scope, node: Node, left: Node, right: Node): Expr {
  const { at, assign, name, call, temporary } = builderAt(scope, node);
  const isOr = (each: Node) => fieldOf(each, 'operator')?.type === 'or';
  if (!isOr(node) || (isOperation(left) && !isOr(left))) return lowerTest(scope, node);
  const [first, second] = [lowerExpression(scope, left), lowerExpression(scope, right)];
  if (fallbacks.test(right.type)) return { kind: 'binary', at, operator: '??', left: first, right: second };
  const kept = name(temporary('or'));
  const test = call(implicitCalls.truth, assign(kept, first));
  return { kind: 'conditional', at, test, then: kept, otherwise: second };
}

function lowerComparison(scope: Scope, node: Node): Expr {
  const { at, method, unknown } = builderAt(scope, node);
  const operands = partsOf(node).map((part) => lowerExpression(scope, part));
  const [left, right] = operands;
  const token = fieldOf(node, 'operators')?.type;
  if (!left || !right || operands.length > 2) return unknown(...operands);
  if (token !== 'in' && token !== 'not in') return { kind: 'binary', at, operator: operatorOf(token), left, right };
  const holds = method(right, '__contains__', left);
  return token === 'in' ? holds : { kind: 'not', at, value: holds };
}

function lowerArgument(scope: Scope, node: Node): Argument {
  const { type } = node;
  const [name, value] = type === 'keyword_argument' ? [fieldOf(node, 'name'), fieldOf(node, 'value')] : [];
  if (name && value) return { name: name.text, nameAt: spanOf(scope.file, name), value: lowerExpression(scope, value) };
  return {
    value: lowerExpression(scope, node),
    isSpread: type === 'list_splat',
    isNamedSpread: type === 'dictionary_splat',
  };
}

export function argumentsOf(call: Node | undefined): Node[] {
  const list = fieldOf(call, 'arguments');
  return list?.type === 'generator_expression' ? [list] : partsOf(list);
}

export const lowerArguments = (scope: Scope, call: Node | undefined): Argument[] =>
  argumentsOf(call).map((each) => lowerArgument(scope, each));

function lowerCall(scope: Scope, node: Node): Expr {
  const { at, member } = builderAt(scope, node);
  const callee = fieldOf(node, 'function') ?? node;
  const [name = '', target] = [lastNameOf(callee), fieldOf(callee, 'object')];
  const written = argumentsOf(node);
  const [first] = written;
  const args = written.map((each) => lowerArgument(scope, each));

  const isSuper = target?.type === 'call' && lastNameOf(target) === 'super';
  if (isSuper || (name === '__init__' && first !== undefined && first.text === scope.self)) {
    const base: Expr = { kind: 'base', at };
    const inherited = name === '__init__' ? base : member(base, name);
    return { kind: 'call', at, callee: inherited, args: isSuper ? args : args.slice(1) };
  }
  if (schedulers.test(name) && first?.type === 'call') {
    const awaited = (own: Scope): Expr => ({ kind: 'await', at, value: lowerExpression(own, first) });
    args[0] = { value: lambdaOver(scope, first, undefined, awaited) };
  }
  return { kind: 'call', at, callee: lowerExpression(scope, callee), args };
}

function lowerName(scope: Scope, node: Node): Expr {
  const [at, text] = [spanOf(scope.file, node), node.text];
  if (text === scope.self) return { kind: 'this', at };
  if (text === scope.cls && scope.owner) {
    const owner: Expr = { kind: 'type', at, type: typeRef(scope.owner.name) };
    if (!scope.isOfSubclass) return builderAt(scope, node).call(implicitCalls.calledClass, owner);
    return { kind: 'index', at, target: callOn(owner, '__subclasses__', at), key: { kind: 'unknown', at, parts: [] } };
  }
  return scope.attributes?.has(text) ? memberOf({ kind: 'this', at }, text, at) : named(text, at);
}

export function lowerExpression(scope: Scope, node: Node): Expr {
  const { at, literal, unknown, member, call } = builderAt(scope, node);
  const part = (place: number) => {
    const child = partsOf(node)[place];
    return child ? lowerExpression(scope, child) : unknown();
  };
  switch (node.type) {
    case 'identifier':
      return lowerName(scope, node);
    case 'attribute':
      return member(part(0), lastNameOf(node) ?? '');
    case 'call':
      return lowerCall(scope, node);
    case 'string':
    case 'concatenated_string':
      return lowerString(scope, node);
    case 'integer':
    case 'float':
      return literal(Number(node.text.replaceAll('_', '')));
    case 'true':
    case 'false':
    case 'none':
      return literal(node.type === 'none' ? null : node.type === 'true');
    case 'subscript':
      if (takesOnlyHead(node)) return builderAt(scope, node).call(implicitCalls.head, part(0));
      return partsOf(node)[1]?.type === 'slice' ? part(0) : { kind: 'index', at, target: part(0), key: part(1) };
    case 'parenthesized_expression':
    case 'list_splat':
    case 'dictionary_splat':
      return part(0);
    // Its statement has yielded already, and what is sent back cannot be seen.
    case 'yield':
      return unknown();
    case 'await':
      return { kind: 'await', at, value: part(0) };
    case 'not_operator':
      return { kind: 'not', at, value: lowerTest(scope, partsOf(node)[0] ?? node) };
    case 'unary_operator': {
      const value = part(0);
      const isNegative = value.kind === 'literal' && node.firstChild?.type === '-';
      return isNegative ? literal(-Number(value.value)) : unknown(value);
    }
    case 'boolean_operator':
      return lowerAlternative(scope, node, fieldOf(node, 'left') ?? node, fieldOf(node, 'right') ?? node);
    case 'comparison_operator':
      return lowerComparison(scope, node);
    case 'binary_operator': {
      const token = fieldOf(node, 'operator')?.type;
      if (token !== '|') return { kind: 'binary', at, operator: operatorOf(token), left: part(0), right: part(1) };
      const entries = partsOf(node).map((each) => spreadOf(scope, each));
      return call(implicitCalls.dict, { kind: 'record', at, entries });
    }
    case 'conditional_expression': {
      const test = lowerTest(scope, partsOf(node)[1] ?? node);
      return { kind: 'conditional', at, test, then: part(0), otherwise: part(2) };
    }
    case 'assignment':
    case 'augmented_assignment':
    case 'named_expression':
      return lowerAssignment(scope, node);
    case 'lambda':
      return { kind: 'function', at, fn: lowerFunction(scope, node) };
    case 'list':
    case 'set':
      return lowerList(scope, node);
    case 'tuple':
    case 'expression_list':
      return lowerTuple(scope, node);
    case 'dictionary':
      return lowerDictionary(scope, node);
    case 'list_comprehension':
    case 'set_comprehension':
    case 'dictionary_comprehension':
    case 'generator_expression':
      return lowerComprehension(scope, node);
    default:
      return unknown(...partsOf(node).map((each) => lowerExpression(scope, each)));
  }
}
