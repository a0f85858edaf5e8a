import type { Node } from 'web-tree-sitter';
import type { Expr } from '../../ir/ir';
import { constant, declared, named, operatorsWith, stepped } from '../ir-builders';
import { fieldOf, partsOf, spanOf } from '../syntax';
import { lowerExpression } from './lower-expressions';
import { bind, isPattern } from './lower-patterns';
import { lowerType } from './lower-types';
import { holderOf, methodCall, temporary, unwrapped } from './nodes';

const operatorOf = operatorsWith({ '===': '==', '!==': '!=' });

const symbolOf = (node: Node | undefined) => fieldOf(node, 'operator')?.type ?? '';
const testers = ['if_statement', 'while_statement', 'do_statement', 'for_statement', 'unary_expression'];

/** Whether only the truth of an expression counts, not which operand it gives. */
export function isTested(node: Node): boolean {
  const holder = holderOf(node);
  if (holder?.type === 'ternary_expression') return unwrapped(fieldOf(holder, 'condition'))?.id === node.id;
  return ['&&', '||'].includes(symbolOf(holder)) && holder ? isTested(holder) : testers.includes(holder?.type ?? '');
}

const isBoolean = (expr: Expr): boolean =>
  expr.kind === 'not' || expr.kind === 'is' || (expr.kind === 'binary' && expr.operator !== '??');

export function lowerBinary(file: string, node: Node): Expr {
  const at = spanOf(file, node);
  const [first, second] = [fieldOf(node, 'left'), fieldOf(node, 'right')];
  const [left, right] = [lowerExpression(file, first, node), lowerExpression(file, second, node)];
  const symbol = symbolOf(node);
  const type = symbol === 'instanceof' ? lowerType(second) : undefined;
  if (type) return { kind: 'is', at, value: left, type };

  const operator = operatorOf(symbol);
  if ((operator !== 'and' && operator !== 'or') || isBoolean(left) || isTested(node))
    return { kind: 'binary', at, operator, left, right };
  if (operator === 'and') return { kind: 'conditional', at, test: left, then: right, otherwise: constant(null, at) };
  const name = temporary('operand', node);
  return { kind: 'conditional', at, test: declared(name, left, at), then: named(name, left.at), otherwise: right };
}

export function lowerUnary(file: string, node: Node): Expr {
  const at = spanOf(file, node);
  const value = lowerExpression(file, fieldOf(node, 'argument'), node);
  const symbol = symbolOf(node);
  if (symbol === '++' || symbol === '--') return stepped(value, symbol === '++', at, node.firstChild?.isNamed);
  if (symbol === '!') return { kind: 'not', at, value };
  if (symbol === 'void')
    return value.kind === 'call' ? value : { kind: 'sequence', at, parts: [value, constant(null, at)] };
  if (symbol === '-' && value.kind === 'literal') return constant(-Number(value.value), at);
  return { kind: 'unknown', at, parts: [value] };
}

export function lowerAssignment(file: string, node: Node): Expr {
  const at = spanOf(file, node);
  const left = unwrapped(partsOf(node)[0]);
  const value = lowerExpression(file, fieldOf(node, 'right'), node);
  if (left && isPattern(left)) return { kind: 'sequence', at, parts: bind(file, left, value, false) };
  const target = lowerExpression(file, left, node);
  const symbol = symbolOf(node).slice(0, -1);
  if (target.kind === 'member' && target.name === 'length' && value.kind === 'literal' && value.value === 0)
    return methodCall(target.target, 'clear', at);
  const operator = symbol === '||' ? '??' : symbol ? operatorOf(symbol) : undefined;
  return { kind: 'assign', at, target, value, operator };
}
