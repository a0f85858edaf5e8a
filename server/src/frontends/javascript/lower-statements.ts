import type { Node } from 'web-tree-sitter';
import type { CatchClause, Expr, Stmt } from '../../ir/ir';
import type { Span } from '../../report/span';
import { asStatement, block, constant, declared, memberOf, named } from '../ir-builders';
import { jumpTypes } from '../printing/style';
import { enclosing, fieldOf, hasToken, partsOf, spanOf } from '../syntax';
import { lowerExpression } from './lower-expressions';
import { lowerFunction } from './lower-functions';
import { bind, isPattern } from './lower-patterns';
import { lowerType } from './lower-types';
import { afterYields } from './lower-yields';
import { functionAround, functionDeclarations, methodCall, nameIn, temporary } from './nodes';
import { isAsynchronous } from './promised';
import { slicedLoop } from './sliced-loops';

export function lowerDeclarator(file: string, node: Node): Stmt[] {
  const [target, initial] = [fieldOf(node, 'name'), fieldOf(node, 'value')];
  const type = lowerType(fieldOf(node, 'type'));
  if (!target) return [];
  if (initial) return bind(file, target, lowerExpression(file, initial), true, type).map(asStatement);
  const at = spanOf(file, node);
  return [asStatement({ kind: 'declare', at, name: target.text, type, value: constant(null, at) })];
}

/** An enum is an object whose members are its constants. */
function lowerEnum(file: string, node: Node): Expr {
  const entries = partsOf(fieldOf(node, 'body')).map((member, position) => {
    const [at, value] = [spanOf(file, member), fieldOf(member, 'value')];
    const key = constant(nameIn(fieldOf(member, 'name') ?? member), at);
    return { at, key, value: value ? lowerExpression(file, value) : constant(position, at) };
  });
  const at = spanOf(file, node);
  return declared(nameIn(fieldOf(node, 'name')), { kind: 'record', at, entries }, at);
}

/** Function declarations come first, since code above them may call them. */
function lowerBlock(file: string, nodes: readonly Node[], at: Span): Stmt {
  const isHoisted = (node: Node) => functionDeclarations.includes(node.type);
  const ordered = [...nodes.filter(isHoisted), ...nodes.filter((node) => !isHoisted(node))];
  const body = ordered.map((node) => lowerStatement(file, node));
  return block(body, at);
}

/** An async function's promise takes on the one that it returns, but only once any `try` has been left. */
export function lowerReturn(file: string, node: Node, returned: Node | undefined): Stmt {
  const at = spanOf(file, node);
  const value = returned && lowerExpression(file, returned);
  const mayBePromise = value && ['call', 'new', 'name', 'conditional', 'cast'].includes(value.kind);
  const fn = mayBePromise ? functionAround(node) : undefined;
  if (!mayBePromise || !isAsynchronous(fn)) return { kind: 'return', at, value };
  const scope = enclosing(node, (each) => each.type === 'try_statement' || each.id === fn?.id);
  if (scope?.id === fn?.id) return { kind: 'return', at, value: { kind: 'await', at, value } };
  const pause: Expr = { kind: 'await', at, value: constant(null, at) };
  return { kind: 'return', at, value: { kind: 'sequence', at, parts: [pause, value] } };
}

function lowerSwitch(file: string, node: Node): Stmt {
  const at = spanOf(file, node);
  const subject = temporary('subject', node);
  const cases = partsOf(fieldOf(node, 'body'));
  const bodyOf = (each: Node) => each.childrenForFieldName('body');
  const leaves = (last: Node | undefined): boolean =>
    last?.type === 'statement_block'
      ? leaves(partsOf(last).at(-1))
      : [...jumpTypes, 'throw_statement'].includes(last?.type ?? '');
  const runFrom = (position: number): Stmt => {
    const end = cases.findIndex((each, index) => index >= position && leaves(bodyOf(each).at(-1)));
    return lowerBlock(file, cases.slice(position, end < 0 ? undefined : end + 1).flatMap(bodyOf), at);
  };
  const matches = (label: Node): Expr => {
    return { kind: 'binary', at, operator: '==', left: named(subject, at), right: lowerExpression(file, label) };
  };

  const fallback = cases.findIndex((each) => each.type === 'switch_default');
  let chain = fallback < 0 ? block([], at) : runFrom(fallback);
  for (const [position, each] of [...cases.entries()].reverse()) {
    const label = fieldOf(each, 'value');
    if (!label) continue;
    const sharesBody = bodyOf(each).length === 0 && position + 1 !== fallback;
    chain =
      sharesBody && chain.kind === 'if'
        ? { ...chain, test: { kind: 'binary', at, operator: 'or', left: matches(label), right: chain.test } }
        : { kind: 'if', at, test: matches(label), then: runFrom(position), otherwise: chain };
  }
  const value = lowerExpression(file, fieldOf(node, 'value'), node);
  return { kind: 'block', at, isBreakable: true, body: [asStatement(declared(subject, value, at)), chain] };
}

const labelOf = ({ parent }: Node) => (parent?.type === 'labeled_statement' ? parent.firstChild?.text : undefined);

function loopOver(file: string, loop: Node, source: Expr, name: string, first: readonly Expr[]): Stmt {
  const at = spanOf(file, loop);
  const body = block([...first.map(asStatement), lowerStatement(file, fieldOf(loop, 'body'), loop)], at);
  return { kind: 'each', at, target: { kind: 'declare', at, name }, source, body, label: labelOf(loop) };
}

const unknownIndex = (name: string, at: Span): Expr => declared(name, { kind: 'unknown', at, parts: [] }, at);

/** Each `to` of a loop whose only work is `to[key] = from[key]`. */
function copiesOf(loop: Node, key: string): Node[] {
  const assignments = fieldOf(loop, 'body')?.descendantsOfType('assignment_expression') ?? [];
  const copies = assignments.flatMap((assignment) => {
    const [to, from] = [fieldOf(assignment, 'left'), fieldOf(assignment, 'right')];
    const isByKey = [to, from].every((side) => fieldOf(side, 'index')?.text === key);
    return (isByKey && fieldOf(from, 'object')?.text === fieldOf(loop, 'right')?.text && fieldOf(to, 'object')) || [];
  });
  return copies.length === assignments.length ? copies : [];
}

/** `for…in` counts through the keys, or copies them all. */
function lowerForIn(file: string, node: Node, name: string, source: Expr): Stmt {
  const at = spanOf(file, node);
  const copy = (to: Node) =>
    asStatement(methodCall(named('Object', at), 'assign', at, lowerExpression(file, to), source));
  const copies = copiesOf(node, name).map(copy);
  if (copies.length > 0) return block(copies, at);
  const length = memberOf(source, 'length', source.at);
  const test: Expr = { kind: 'binary', at, operator: '<', left: named(name, at), right: length };
  const [step, body] = [[unknownIndex(name, at)], lowerStatement(file, fieldOf(node, 'body'), node)];
  return block([...step.map(asStatement), { kind: 'loop', at, test, step, body, label: labelOf(node) }], at);
}

function lowerForEach(file: string, node: Node): Stmt {
  const [target, source] = [fieldOf(node, 'left'), lowerExpression(file, fieldOf(node, 'right'), node)];
  if (hasToken(node, 'in')) return lowerForIn(file, node, target?.text ?? '', source);
  if (!target || !isPattern(target)) return loopOver(file, node, source, target?.text ?? '', []);
  const name = temporary('element', node);
  return loopOver(file, node, source, name, bind(file, target, named(name, spanOf(file, target)), true));
}

function lowerLoop(file: string, node: Node): Stmt {
  if (node.type === 'for_in_statement') return lowerForEach(file, node);
  const sliced = slicedLoop(node);
  if (sliced) {
    const array = lowerExpression(file, sliced.array);
    const chunks = methodCall(array, 'chunks', array.at);
    return loopOver(file, node, chunks, temporary('element', node), [unknownIndex(sliced.index, array.at)]);
  }
  const at = spanOf(file, node);
  const [initializer, condition, step] = ['initializer', 'condition', 'increment'].map((name) => fieldOf(node, name));
  const test = condition?.type.endsWith('_statement') ? partsOf(condition)[0] : condition;
  const loop: Stmt = {
    kind: 'loop',
    at,
    test: test && lowerExpression(file, test),
    testsLast: node.type === 'do_statement',
    step: step && [lowerExpression(file, step)],
    body: lowerStatement(file, fieldOf(node, 'body'), node),
    label: labelOf(node),
  };
  return initializer ? block([lowerStatement(file, initializer), loop], at) : loop;
}

function lowerCatch(file: string, node: Node): CatchClause {
  const [at, parameter, body] = [spanOf(file, node), fieldOf(node, 'parameter'), fieldOf(node, 'body')];
  const name = isPattern(parameter) ? temporary('failure', node) : parameter?.text;
  const parts = name && parameter && isPattern(parameter) ? bind(file, parameter, named(name, at), true) : [];
  return {
    at,
    headAt: { ...at, end: (body?.previousSibling ?? node).endIndex },
    types: [],
    name,
    body: block([...parts.map(asStatement), lowerStatement(file, body, node)], at),
  };
}

export function lowerStatement(file: string, node: Node | undefined, near?: Node): Stmt {
  return node ? afterYields(file, node, lowerByKind(file, node)) : asStatement(lowerExpression(file, node, near));
}

function lowerByKind(file: string, node: Node): Stmt {
  const at = spanOf(file, node);
  const statement = (name: string) => lowerStatement(file, fieldOf(node, name), node);

  switch (node.type) {
    case 'expression_statement':
      return { kind: 'expression', at, value: lowerExpression(file, partsOf(node)[0], node) };
    case 'lexical_declaration':
    case 'variable_declaration': {
      const body = partsOf(node).flatMap((declarator) => lowerDeclarator(file, declarator));
      return block(body, at);
    }
    case 'function_declaration':
    case 'generator_function_declaration': {
      const fn = lowerFunction(file, node);
      return asStatement(declared(fn.name, { kind: 'function', at, fn }, at));
    }
    case 'enum_declaration':
      return asStatement(lowerEnum(file, node));
    case 'if_statement': {
      const test = lowerExpression(file, fieldOf(node, 'condition'), node);
      const otherwise = fieldOf(node, 'alternative') && statement('alternative');
      return { kind: 'if', at, test, then: statement('consequence'), otherwise };
    }
    case 'while_statement':
    case 'do_statement':
    case 'for_statement':
    case 'for_in_statement':
      return lowerLoop(file, node);
    case 'try_statement': {
      const handler = fieldOf(node, 'handler');
      const cleanup = fieldOf(node, 'finalizer') && statement('finalizer');
      return { kind: 'try', at, body: statement('body'), catches: handler ? [lowerCatch(file, handler)] : [], cleanup };
    }
    case 'switch_statement':
      return lowerSwitch(file, node);
    case 'return_statement':
      return lowerReturn(file, node, partsOf(node)[0]);
    case 'throw_statement':
      return asStatement({ kind: 'throw', at, value: lowerExpression(file, partsOf(node)[0], node) });
    case 'break_statement':
    case 'continue_statement':
      return { kind: node.type === 'break_statement' ? 'break' : 'continue', at, label: fieldOf(node, 'label')?.text };
    case 'labeled_statement':
      return statement('body');
    case 'statement_block':
    case 'else_clause':
    case 'finally_clause':
    case 'ERROR':
      return lowerBlock(file, partsOf(node), at);
    default:
      return /_(?:statement|declaration|signature)$/.test(node.type)
        ? block([], at)
        : asStatement(lowerExpression(file, node));
  }
}
