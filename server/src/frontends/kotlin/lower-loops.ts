import type { Node } from 'web-tree-sitter';
import type { BinaryOperator, Expr, Stmt } from '../../ir/ir';
import type { Span } from '../../report/span';
import { asStatement, block, constant, declared, memberOf, named, stepped } from '../ir-builders';
import { fieldOf, hasToken, partOfType, partsOf } from '../syntax';
import { isOwnName, lowerArguments, partsOfCall } from './lower-calls';
import { statementsOfLambda } from './lower-closures';
import { lowerExpression } from './lower-expressions';
import { lowerBlock, lowerPattern, lowerStatement } from './lower-statements';
import { spanIn, type Scope } from './scope';
import { nameOf } from './source';

interface Range {
  readonly from: Expr;
  readonly operator: BinaryOperator;
  readonly limit: Expr;
}

const rangeWords: Record<string, BinaryOperator | undefined> = { until: '<', downTo: '>=' };

/** `1..3`, `0 until n`, `n downTo 1` and `records.indices`. */
function rangeOf(scope: Scope, node: Node, written: Expr): Range | undefined {
  const { at } = written;
  if (written.kind === 'member' && written.name === 'indices')
    return { from: constant(0, at), operator: '<', limit: memberOf(written.target, 'size', at) };
  const parts = partsOf(node);
  const inWords = node.type === 'infix_expression' ? rangeWords[parts[1]?.text ?? ''] : undefined;
  const operator = node.type === 'range_expression' ? (hasToken(node, '..') ? '<=' : '<') : inWords;
  return (
    operator && { from: lowerExpression(scope, parts[0]), operator, limit: lowerExpression(scope, parts.at(-1), node) }
  );
}

/** A loop over a range counts, so that its rounds are known as attempts or as the places of a list. */
function counted(name: string, { from, operator, limit }: Range, body: Stmt, at: Span, label?: string): Stmt {
  const counter = named(name, from.at);
  const test: Expr = { kind: 'binary', at: limit.at, operator, left: counter, right: limit };
  const step = [stepped(counter, operator !== '>=', { ...limit.at })];
  return block([asStatement(declared(name, from, from.at)), { kind: 'loop', at, test, step, body, label }], at);
}

export function lowerLoop(scope: Scope, node: Node): Stmt {
  const at = spanIn(scope, node);
  const label = partOfType(node, 'label')?.text.slice(0, -1);
  const variable = partOfType(node, 'variable_declaration', 'multi_variable_declaration');
  const parts = partsOf(node).filter(
    (part) => part.type !== 'label' && part.type !== 'annotation' && part !== variable,
  );
  const head = variable ? parts[0] : fieldOf(node, 'condition');
  const inner = parts.find(({ id }) => id !== head?.id);
  const body = inner ? lowerStatement(scope, inner) : block([], at);
  const value = lowerExpression(scope, head, node);
  if (!variable) return { kind: 'loop', at, test: value, testsLast: node.type === 'do_while_statement', body, label };
  const target = lowerPattern(scope, variable);
  const range = head && rangeOf(scope, head, value);
  return range && target.kind === 'declare'
    ? counted(target.name, range, body, at, label)
    : { kind: 'each', at, target, source: value, body, label };
}

/** `repeat(3) { … }`. Undefined for any other call. */
export function lowerRepeat(scope: Scope, node: Node): Stmt | undefined {
  if (!scope.source.text.startsWith('repeat', node.startIndex)) return undefined;
  const { receiver, name, list, trailing } = partsOfCall(node);
  const lambda = partOfType(trailing, 'lambda_literal');
  const [times] = name === 'repeat' && !receiver && !isOwnName(scope, name) ? lowerArguments(scope, list) : [];
  if (!lambda || !times) return undefined;
  const at = spanIn(scope, node);
  const written = nameOf(partOfType(partsOf(partOfType(lambda, 'lambda_parameters'))[0], 'identifier'));
  const counter = written || (/\bit\b/.test(lambda.text) ? 'it' : `round ${at.start}`);
  const label = partOfType(trailing, 'label')?.text.slice(0, -1) ?? name;
  const inner = { ...scope, exits: [...scope.exits, { label }], hasIt: counter === 'it' || scope.hasIt };
  const body = block(lowerBlock(inner, statementsOfLambda(lambda)), spanIn(scope, lambda));
  return counted(counter, { from: constant(0, at), operator: '<', limit: times.value }, body, at, label);
}
