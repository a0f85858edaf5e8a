import type { Node } from 'web-tree-sitter';
import { typeRef, type Expr, type Stmt } from '../../ir/ir';
import { nodesIn } from '../../ir/walk';
import type { Span } from '../../report/span';
import { asStatement, block, constant, declared, named, stepped } from '../ir-builders';
import { hasLabel, jumpsIn, lowerGoto, withJumps } from '../jumps';
import { fieldOf, fieldText, partOfType, partsOf } from '../syntax';
import { lowerAssignment, lowerReturn, lowerVariables } from './lower-assignments';
import { lowerIf, lowerSelect, lowerSwitch, lowerTypeSwitch } from './lower-branches';
import { lowerExpression, lowerParts } from './lower-expressions';
import { anonymous, builtin, type Scope } from './scope';
import { endsInError, resultType } from './types';

export const statementsIn = (node: Node | undefined): Node[] => partsOf(partOfType(node, 'statement_list'));

export function lowerList(scope: Scope, nodes: readonly Node[], at: Span): Stmt {
  const lower = (node: Node) => lowerStatement(scope, node);
  return withJumps(nodes, at, (stretch) => block(stretch.map(lower), at));
}

const deferredCall = (scope: Scope, node: Node): Stmt => asStatement(lowerExpression(scope, partsOf(node)[0], node));

/** The statements of a function. All that follows a `defer` is a try, whose finally is the deferred call. */
export function lowerBody(scope: Scope, nodes: readonly Node[], at: Span): Stmt {
  const position = nodes.findIndex(({ type }) => type === 'defer_statement');
  const deferral = nodes[position];
  const mayBeJumpedOver = () => hasLabel(nodes) && jumpsIn(nodes.slice(0, position)).length > 0;
  if (!deferral || mayBeJumpedOver()) return lowerList(scope, nodes, at);
  const before = lowerList(scope, nodes.slice(0, position), at);
  const [cleanup, place] = [deferredCall(scope, deferral), scope.at(deferral)];
  const body = lowerBody(scope, nodes.slice(position + 1), at);
  const recovers = deferral.descendantsOfType('call_expression').some((call) => call.text === 'recover()');
  const rescue: Stmt = { kind: 'return', at: place };
  const catches = recovers ? [{ at: place, headAt: place, types: [typeRef('panic')], body: rescue }] : [];
  return block([before, { kind: 'try', at: place, body, catches, cleanup }], at);
}

function lowerRange(scope: Scope, node: Node, clause: Node, label: string | undefined): Stmt {
  const at = scope.at(node);
  const written = fieldOf(clause, 'right');
  const source = lowerExpression(scope, written, clause);
  const [key, value] = partsOf(fieldOf(clause, 'left'));
  const bound = value ?? key;
  const name = bound && bound.text !== '_' ? scope.declare(bound) : `element ${at.start}`;
  const keyOf = builtin('keyOf', at, [named(name, at)]);
  const keyed = value && key && key.text !== '_' ? [asStatement(declared(scope.declare(key), keyOf, at))] : [];
  const body = block([...keyed, lowerStatement(scope, fieldOf(node, 'body') ?? clause)], at);

  // Functional options are applied one by one, each of them surely.
  const nodes = value && written && scope.find(written.text)?.type?.name === 'slice' ? nodesIn(body) : [];
  const rootOf = (callee: Expr) => (callee.kind === 'member' ? callee.target : callee);
  const applies = nodes.some((each) => {
    const called = each.kind === 'call' && each.args.length === 1 ? rootOf(each.callee) : undefined;
    return called?.kind === 'name' && called.name === name;
  });
  // `if err := option.apply(config); err != nil { return nil, err }` fails the function around it, as a throw would.
  const givesError = (leaving: Node) =>
    leaving.type === 'return_statement' &&
    endsInError(scope.fn?.results ?? []) &&
    partsOf(partsOf(leaving)[0]).at(-1)?.type !== 'nil';
  if (
    applies &&
    node.descendantsOfType(['return_statement', 'break_statement', 'continue_statement']).every(givesError)
  )
    return asStatement(
      builtin('applyEach', at, [source, anonymous(at, body, [name], resultType(scope.fn?.results ?? []))]),
    );
  const target: Expr = { kind: 'declare', at: bound ? scope.at(bound) : at, name };
  return { kind: 'each', at, target, source: builtin(value ? 'values' : 'keys', source.at, [source]), body, label };
}

/** `for !it.Done() { x := it.Next(); … }` goes over the elements of `it`. */
function lowerIterator(scope: Scope, node: Node, test: Node | undefined, label: string | undefined): Stmt | undefined {
  const iterator = fieldOf(fieldOf(fieldOf(test, 'operand'), 'function'), 'operand');
  if (!iterator || test?.text !== `!${iterator.text}.Done()`) return undefined;
  const [first, ...rest] = statementsIn(fieldOf(node, 'body'));
  const [variable] = partsOf(fieldOf(first, 'left'));
  if (!variable || fieldText(first, 'right') !== `${iterator.text}.Next()`) return undefined;
  const [at, source] = [scope.at(node), lowerExpression(scope, iterator)];
  const target: Expr = { kind: 'declare', at: scope.at(variable), name: scope.declare(variable) };
  return { kind: 'each', at, target, source, body: lowerList(scope, rest, at), label };
}

function lowerFor(outer: Scope, node: Node, label?: string): Stmt {
  const [scope, at] = [outer.inner(), outer.at(node)];
  const head = partsOf(node).find(({ type }) => type !== 'block');
  if (head?.type === 'range_clause') return lowerRange(scope, node, head, label);
  const clause = head?.type === 'for_clause' ? head : undefined;
  const [initializer, update] = [fieldOf(clause, 'initializer'), fieldOf(clause, 'update')];
  const condition = clause ? fieldOf(clause, 'condition') : head;
  const first = initializer ? [lowerStatement(scope, initializer)] : [];
  const loop: Stmt = lowerIterator(scope, node, condition, label) ?? {
    kind: 'loop',
    at,
    label,
    test: condition && lowerExpression(scope, condition),
    step: nodesIn(update && lowerStatement(scope, update)).flatMap((each) =>
      each.kind === 'expression' ? each.value : [],
    ),
    body: lowerStatement(scope, fieldOf(node, 'body') ?? node.firstChild ?? node),
  };
  return block([...first, loop], at);
}

export function lowerStatement(scope: Scope, node: Node): Stmt {
  const at = scope.at(node);
  const operand = () => lowerExpression(scope, partsOf(node)[0], node);
  switch (node.type) {
    case 'expression_statement':
      return { kind: 'expression', at, value: operand() };
    case 'short_var_declaration':
    case 'assignment_statement':
      return lowerAssignment(scope, node);
    case 'var_declaration':
    case 'const_declaration':
      return lowerVariables(scope, node);
    case 'inc_statement':
    case 'dec_statement':
      return asStatement(stepped(operand(), node.type === 'inc_statement', at));
    case 'send_statement':
      return asStatement(builtin('send', at, lowerParts(scope, node)));
    case 'go_statement':
      return asStatement(builtin('go', at, [anonymous(at, asStatement(operand()))]));
    case 'defer_statement': {
      const flag = `deferred ${at.start}`;
      scope.fn?.deferred.push({ flag, call: deferredCall(scope, node) });
      return asStatement({ kind: 'assign', at, target: named(flag, at), value: constant(true, at) });
    }
    case 'return_statement':
      return lowerReturn(scope, node);
    case 'if_statement':
      return lowerIf(scope, node);
    case 'for_statement':
      return lowerFor(scope, node);
    case 'expression_switch_statement':
      return lowerSwitch(scope, node);
    case 'type_switch_statement':
      return lowerTypeSwitch(scope, node);
    case 'select_statement':
      return lowerSelect(scope, node);
    case 'labeled_statement': {
      const [label, inner] = partsOf(node);
      if (inner?.type === 'for_statement') return lowerFor(scope, inner, label?.text);
      return inner ? lowerStatement(scope, inner) : block([], at);
    }
    case 'break_statement':
    case 'continue_statement':
      return { kind: node.type === 'break_statement' ? 'break' : 'continue', at, label: partsOf(node)[0]?.text };
    case 'goto_statement':
      return lowerGoto(node, at);
    case 'block':
      return lowerList(scope.inner(), statementsIn(node), at);
    case 'ERROR':
    case 'statement_list':
      return lowerList(scope, partsOf(node), at);
    default:
      return asStatement(lowerExpression(scope, node));
  }
}
