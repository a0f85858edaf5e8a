import type { Node } from 'web-tree-sitter';
import type { Expr, Stmt } from '../../ir/ir';
import { fieldOf, partsOf } from '../syntax';
import { lowerTarget } from './lower-assignments';
import { argumentsOf, lowerExpression, lowerTest } from './lower-expressions';
import { lowerSource } from './lower-literals';
import { lowerBodyOf } from './lower-statements';
import { builderAt, type Scope } from './scope';

/** A loop over a range counts, so that a retry loop has a last attempt. */
function lowerCounting(scope: Scope, node: Node, bounds: readonly Node[], body: Stmt): Stmt {
  const { at, run, assign, literal, name, block, temporary } = builderAt(scope, node);
  const left = fieldOf(node, 'left');
  const counter =
    left?.type === 'identifier' && left.text !== '_' ? lowerTarget(scope, left) : name(temporary('count'));
  const [limit = literal(0), first = literal(0)] = bounds.map((bound) => lowerExpression(scope, bound)).reverse();
  const test: Expr = { kind: 'binary', at, operator: '<', left: counter, right: limit };
  const step: Expr = { kind: 'assign', at, target: counter, operator: '+', value: literal(1) };
  return block(run(assign(counter, first)), { kind: 'loop', at, test, step: [step], body });
}

function lowerRounds(scope: Scope, node: Node): Stmt {
  const { at, unknown } = builderAt(scope, node);
  const body = lowerBodyOf(scope, node);
  const [condition, left, source] = ['condition', 'left', 'right'].map((field) => fieldOf(node, field));
  if (!left || !source) {
    const tested = condition?.type === 'not_operator' ? partsOf(condition)[0] : condition;
    // A signal handler or another thread sets such a flag.
    const isFlag = scope.rebound.has(tested?.text ?? '');
    return { kind: 'loop', at, test: condition && !isFlag ? lowerTest(scope, condition) : unknown(), body };
  }
  const bounds = fieldOf(source, 'function')?.text === 'range' ? argumentsOf(source) : [];
  if (bounds.length === 1 || bounds.length === 2) return lowerCounting(scope, node, bounds, body);
  const written = lowerTarget(scope, left);
  const target: Expr = written.kind === 'name' ? { ...written, kind: 'declare' } : written;
  return { kind: 'each', at, target, source: lowerSource(scope, source), body };
}

export function lowerLoop(scope: Scope, node: Node): Stmt {
  const { at, run, assign, name, literal, block, temporary } = builderAt(scope, node);
  const otherwise = fieldOf(node, 'alternative');
  if (!otherwise) return lowerRounds({ ...scope, breakFlag: undefined }, node);
  const breakFlag = temporary('break');
  return block(run(assign(name(breakFlag), literal(false))), lowerRounds({ ...scope, breakFlag }, node), {
    kind: 'if',
    at,
    test: { kind: 'not', at, value: name(breakFlag) },
    then: lowerBodyOf(scope, otherwise),
  });
}
