import type { Node } from 'web-tree-sitter';
import type { Expr } from '../../ir/ir';
import type { Span } from '../../report/span';
import { asOptional, callOn, constant, memberOf, missing, named, operatorsWith, stepped } from '../ir-builders';
import { fieldOf, hasToken, partOfType, partsOf } from '../syntax';
import { lowerCall } from './lower-calls';
import { lowerAnonymousFunction, lowerLambda, lowerObjectLiteral, lowerReference } from './lower-closures';
import { lowerString, numberIn } from './lower-literals';
import { isJump, lowerAsValue } from './lower-statements';
import { spanIn, type Scope } from './scope';
import { lowerType, nameOf } from './source';

export const operatorOf = operatorsWith({ '?:': '??', '===': '==', '!==': '!=' });

/** The grammar takes a keyword for a name where it expects no statement, as in `if (a) for (b in c) d()`. */
const keywords = new Set('for while do class object interface fun val var else typealias'.split(' '));
const constants = new Map(Object.entries({ true: true, false: false, null: null }));

export const unlowered = (at: Span, parts: readonly Expr[] = []): Expr => ({
  kind: 'unknown',
  at,
  parts,
  isUnlowered: true,
});

export const negated = (value: Expr, at: Span): Expr => ({ kind: 'not', at, value });

/** A member that is imported from a class or an object is named through its owner. */
export function importedMember({ source }: Scope, local: string, at: Span): Expr | undefined {
  const imported = source.imports.find((each) => each.local === local);
  const owner = imported && source.statics.find(({ member }) => member === imported.name)?.type;
  return owner && memberOf(named(owner.name, at), imported.name ?? local, at);
}

export function lowerName(scope: Scope, name: string, at: Span): Expr {
  const value = constants.get(name);
  if (value !== undefined) return constant(value, at);
  if (name === 'this') return { kind: 'this', at };
  if (name === 'field' && scope.backingField) return named(scope.backingField, at);
  const type = scope.smartCasts?.get(name);
  return type
    ? { kind: 'cast', at, type, value: named(name, at) }
    : (importedMember(scope, name, at) ?? named(name, at));
}

const isPrefixed = (node: Node | undefined): boolean =>
  node?.type === 'unary_expression' && node.firstChild?.isNamed === false;

/** The grammar reads `!a.b()` as `(!a).b()`. This gives the operator at the head of such a chain. */
function prefixOf(node: Node): Node | undefined {
  const isLink = /^(?:call|navigation|index|unary)_expression$/.test(node.type);
  return isPrefixed(node) ? node : isLink && node.firstChild ? prefixOf(node.firstChild) : undefined;
}

function withPrefix(scope: Scope, prefixed: Node, value: Expr, at: Span): Expr {
  const symbol = prefixed.firstChild?.type;
  const inner = fieldOf(prefixed, 'argument');
  const operand = inner && isPrefixed(inner) ? withPrefix(scope, inner, value, at) : value;
  if (symbol === '!') return negated(operand, at);
  if (symbol === '++' || symbol === '--') return stepped(operand, symbol === '++', at);
  const isNegative = symbol === '-' && operand.kind === 'literal';
  return isNegative ? constant(-Number(operand.value), at) : { kind: 'unknown', at, parts: [operand] };
}

/** `isDropped` says that nothing uses its value. */
export function lowerExpression(scope: Scope, node: Node | undefined, near?: Node, isDropped = false): Expr {
  if (!node) return missing(scope.source.file, near);
  const prefixed = prefixOf(node);
  const value = lowerLink(scope, node, isDropped && !prefixed);
  return prefixed ? withPrefix(scope, prefixed, value, spanIn(scope, node)) : value;
}

/** The span of a link of a chain, which starts after any operator at the chain's head. */
export function spanOfLink(scope: Scope, node: Node): Span {
  const operand = fieldOf(prefixOf(node), 'argument');
  return { ...spanIn(scope, node), start: (operand ?? node).startIndex };
}

function lowerNavigation(scope: Scope, node: Node, at: Span): Expr {
  const [owner, member] = [node.firstChild ?? undefined, nameOf(node.lastChild)];
  if (hasToken(node, '::')) return lowerReference(scope, node, false);
  const target = lowerLink(scope, owner);
  const isSame = member === 'Companion' || (target.kind === 'type' && /^java(?:ObjectType)?$/.test(member));
  if (isSame) return { ...target, at };
  return hasToken(node, '?.') ? asOptional(memberOf(target, member, at)) : memberOf(target, member, at);
}

function lowerInfix(scope: Scope, node: Node, at: Span): Expr {
  const [left, name, right] = partsOf(node);
  const operands = [lowerExpression(scope, left, node), lowerExpression(scope, right, node)] as const;
  if (keywords.has(name?.text ?? '')) return unlowered(at, operands);
  const operator = name?.text === 'and' || name?.text === 'or' ? name.text : undefined;
  return operator
    ? { kind: 'binary', at, operator, left: operands[0], right: operands[1] }
    : callOn(operands[0], nameOf(name), at, [operands[1]]);
}

/** An expression, less the operator at the head of its chain. */
export function lowerLink(scope: Scope, node: Node | undefined, isDropped = false): Expr {
  if (!node) return missing(scope.source.file, undefined);
  if (isJump(node)) return lowerAsValue(scope, node);
  const at = spanOfLink(scope, node);
  const part = (name: string) => lowerExpression(scope, fieldOf(node, name), node);
  const all = () => partsOf(node).map((each) => lowerExpression(scope, each));

  switch (node.type) {
    case 'identifier':
      return keywords.has(node.text) ? unlowered(at) : lowerName(scope, nameOf(node), at);
    case 'number_literal':
    case 'float_literal':
      return constant(numberIn(node), at);
    case 'string_literal':
    case 'multiline_string_literal':
    case 'character_literal':
      return lowerString(scope, node);
    case 'this_expression':
      return { kind: 'this', at, label: partOfType(node, 'identifier')?.text };
    case 'super_expression':
      return { kind: 'base', at };
    case 'parenthesized_expression':
    case 'annotated_expression':
    case 'labeled_expression':
    case 'spread_expression':
      return lowerExpression(scope, partsOf(node).at(-1), node, isDropped);
    case 'navigation_expression':
      return lowerNavigation(scope, node, at);
    case 'index_expression': {
      const [target, key] = partsOf(node);
      return { kind: 'index', at, target: lowerLink(scope, target), key: lowerExpression(scope, key, node) };
    }
    case 'call_expression':
      return lowerCall(scope, node, isDropped);
    case 'unary_expression': {
      const [operand, symbol] = [lowerLink(scope, fieldOf(node, 'argument')), fieldOf(node, 'operator')?.type];
      return isPrefixed(node) || symbol === '!!' ? operand : stepped(operand, symbol === '++', at, true);
    }
    case 'binary_expression': {
      const operator = operatorOf(fieldOf(node, 'operator')?.type);
      return { kind: 'binary', at, operator, left: part('left'), right: part('right') };
    }
    case 'infix_expression':
      return lowerInfix(scope, node, at);
    case 'in_expression': {
      const test = callOn(part('right'), 'contains', at, [part('left')]);
      return hasToken(node, '!in') ? negated(test, at) : test;
    }
    case 'is_expression': {
      const test: Expr = { kind: 'is', at, value: part('left'), type: lowerType(scope.source, fieldOf(node, 'right')) };
      return hasToken(node, '!is') ? negated(test, at) : test;
    }
    case 'as_expression':
      return { kind: 'cast', at, value: part('left'), type: lowerType(scope.source, fieldOf(node, 'right')) };
    case 'range_expression':
      return { kind: 'unknown', at, parts: all() };
    case 'collection_literal':
      return { kind: 'list', at, entries: all().map((value) => ({ at: value.at, value })) };
    case 'throw_expression':
      return { kind: 'throw', at, value: lowerExpression(scope, partsOf(node)[0], node) };
    case 'if_expression':
    case 'when_expression':
    case 'try_expression':
      return lowerAsValue(scope, node);
    case 'lambda_literal':
      return lowerLambda(scope, node, undefined, false);
    case 'anonymous_function':
      return lowerAnonymousFunction(scope, node);
    case 'callable_reference':
      return lowerReference(scope, node, false);
    case 'object_literal':
      return lowerObjectLiteral(scope, node);
    default:
      return unlowered(at);
  }
}
