import type { Node } from 'web-tree-sitter';
import type { CatchClause, Expr, Stmt } from '../../ir/ir';
import { asStatement, block, constant, named } from '../ir-builders';
import { fieldOf, partOfType, partsOf, partsOfType } from '../syntax';
import { lowerIf, lowerWhen } from './lower-branches';
import { lowerExpression, operatorOf, unlowered } from './lower-expressions';
import { lowerFunction } from './lower-functions';
import { lowerLoop, lowerRepeat } from './lower-loops';
import { returning, spanIn, type Scope, type Sink } from './scope';
import { declaredType, lowerType, nameOf, typeIn } from './source';

/** The grammar has no nodes for `break` and `continue`: they come as names, and with a label as labelled names. */
function loopJumpOf(node: Node): 'break' | 'continue' | undefined {
  const word = node.type === 'identifier' ? node.text : node.type === 'labeled_expression' && node.firstChild?.text;
  return (['break', 'continue'] as const).find((jump) => word === jump || word === `${jump}@`);
}

export const isJump = (node: Node): boolean => node.type === 'return_expression' || loopJumpOf(node) !== undefined;

const branches = (node: Node): boolean => /^(?:if|when|try)_expression$/.test(node.type);

/** A variable, or the variables into which a value is taken apart. */
export function lowerPattern(scope: Scope, node: Node): Expr {
  const at = spanIn(scope, node);
  if (node.type === 'multi_variable_declaration') {
    const entries = partsOf(node).map((part) => ({ at: spanIn(scope, part), value: lowerPattern(scope, part) }));
    return { kind: 'list', at, entries };
  }
  return { kind: 'declare', at, name: nameOf(partOfType(node, 'identifier')), type: declaredType(scope.source, node) };
}

/** What follows the `=` of a property or a parameter. */
export function initializerOf(node: Node | undefined): Node | undefined {
  const sign = node?.children.findIndex(({ type }) => type === '=') ?? -1;
  return sign < 0 ? undefined : node?.children.slice(sign).find((each) => each.isNamed && !each.isExtra);
}

/** `by lazy { … }` gives what its lambda does. What any other delegate gives is unseen. */
export function lowerDelegate(scope: Scope, delegate: Node): Expr {
  const value = lowerExpression(scope, partsOf(delegate)[0], delegate);
  const isLazy = value.kind === 'call' && value.callee.kind === 'name' && value.callee.name === 'lazy';
  const callee = isLazy ? value.args.at(-1)?.value : undefined;
  return callee ? { kind: 'call', at: value.at, callee, args: [] } : { kind: 'unknown', at: value.at, parts: [value] };
}

function lowerVariable(scope: Scope, node: Node): Stmt {
  const at = spanIn(scope, node);
  const target = lowerPattern(scope, partOfType(node, 'variable_declaration', 'multi_variable_declaration') ?? node);
  const [initial, delegate] = [initializerOf(node), partOfType(node, 'property_delegate')];
  const value = delegate ? lowerDelegate(scope, delegate) : initial && lowerExpression(scope, initial);
  if (target.kind === 'declare') return asStatement({ ...target, at, value });
  return asStatement({ kind: 'assign', at, target, value: value ?? constant(null, at) });
}

function lowerReturn(scope: Scope, node: Node): Stmt {
  const at = spanIn(scope, node);
  const label = fieldOf(node, 'label')?.text;
  const [value] = partsOf(node).slice(label ? 1 : 0);
  const exit = scope.exits.findLast((each) => (label ? each.label === label : each.isFunction));
  if (label && !exit?.at) return exit ? { kind: 'continue', at, label } : asStatement(unlowered(at));
  const from = exit === scope.exits.findLast((each) => each.at) ? undefined : exit?.at;
  if (!value) return { kind: 'return', at, from };
  if (!branches(value) || from) return { kind: 'return', at, from, value: lowerExpression(scope, value) };
  return lowerStatement(scope, value, returning);
}

function lowerCatch(scope: Scope, node: Node, sink: Sink): CatchClause {
  const [at, body] = [spanIn(scope, node), partOfType(node, 'block')];
  return {
    at,
    headAt: { ...at, end: body?.previousSibling?.endIndex ?? at.end },
    types: [lowerType(scope.source, typeIn(node))],
    name: nameOf(partOfType(node, 'identifier')),
    body: lowerStatement(scope, body ?? node, sink),
  };
}

function lowerTry(scope: Scope, node: Node, sink: Sink): Stmt {
  const [at, body] = [spanIn(scope, node), partOfType(node, 'block')];
  const last = partOfType(partOfType(node, 'finally_block'), 'block');
  return {
    kind: 'try',
    at,
    body: body ? lowerStatement(scope, body, sink) : block([], at),
    catches: partsOfType(node, 'catch_block').map((clause) => lowerCatch(scope, clause, sink)),
    cleanup: last && lowerStatement(scope, last),
  };
}

/** An `if`, a `when`, a `try` or a jump, where a value is expected. */
export function lowerAsValue(scope: Scope, node: Node): Expr {
  const at = spanIn(scope, node);
  if (!branches(node)) return { kind: 'statements', at, body: lowerStatement(scope, node) };
  const name = `value ${at.start}`;
  const keep: Sink = (value) => asStatement({ kind: 'assign', at: value.at, target: named(name, value.at), value });
  const body = block([asStatement({ kind: 'declare', at, name }), lowerStatement(scope, node, keep)], at);
  return { kind: 'statements', at, body, value: named(name, at) };
}

/** The last of the statements gives the block's value. */
export const lowerBlock = (scope: Scope, nodes: readonly Node[], sink?: Sink): Stmt[] =>
  nodes.map((node, place) => lowerStatement(scope, node, place === nodes.length - 1 ? sink : undefined));

export function lowerStatement(scope: Scope, node: Node, sink?: Sink): Stmt {
  const at = spanIn(scope, node);
  const jump = loopJumpOf(node);
  if (jump) return { kind: jump, at, label: partOfType(node, 'identifier')?.text };

  switch (node.type) {
    case 'block':
    case 'ERROR':
      return block(lowerBlock(scope, partsOf(node), sink), at);
    case 'annotated_expression':
    case 'parenthesized_expression':
      return block(lowerBlock(scope, partsOf(node).slice(-1), sink), at);
    case 'property_declaration':
      return lowerVariable(scope, node);
    case 'function_declaration': {
      const fn = lowerFunction(scope, node);
      return asStatement({ kind: 'declare', at, name: fn.name, value: { kind: 'function', at, fn } });
    }
    case 'assignment': {
      const symbol = fieldOf(node, 'operator')?.type ?? '=';
      const [target, value] = ['left', 'right'].map((side) => lowerExpression(scope, fieldOf(node, side), node));
      const operator = symbol === '=' ? undefined : operatorOf(symbol.slice(0, -1));
      const assigned = target?.kind === 'cast' ? target.value : target;
      return asStatement(assigned && value ? { kind: 'assign', at, target: assigned, operator, value } : unlowered(at));
    }
    case 'for_statement':
    case 'while_statement':
    case 'do_while_statement':
      return lowerLoop(scope, node);
    case 'if_expression':
      return lowerIf(scope, node, sink);
    case 'when_expression':
      return lowerWhen(scope, node, sink);
    case 'try_expression':
      return lowerTry(scope, node, sink);
    case 'return_expression':
      return lowerReturn(scope, node);
    default: {
      const loop = node.type === 'call_expression' ? lowerRepeat(scope, node) : undefined;
      if (loop) return loop;
      const value = lowerExpression(scope, node, node, !sink);
      return sink && value.kind !== 'throw' ? sink(value) : asStatement(value);
    }
  }
}
