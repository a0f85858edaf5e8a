import type { Node } from 'web-tree-sitter';
import type { Expr, Stmt } from '../../ir/ir';
import { nodesIn } from '../../ir/walk';
import type { Span } from '../../report/span';
import { asStatement, block, chainOf, constant, declared, named, type Case } from '../ir-builders';
import { fieldOf, fieldText, partOfType, partsOf } from '../syntax';
import { lowerAssignment } from './lower-assignments';
import { calledMember, equality, lowerExpression } from './lower-expressions';
import { lowerList, lowerStatement, statementsIn } from './lower-statements';
import { builtin, type Scope } from './scope';
import { lowerType } from './types';

/** `if`, `switch` and `select`, all as chains of `if`. */

const initializerOf = (scope: Scope, node: Node): Stmt[] => {
  const initializer = fieldOf(node, 'initializer');
  return initializer ? [lowerStatement(scope, initializer)] : [];
};

const clausesOf = (node: Node): Node[] => partsOf(node).filter(({ type }) => type.endsWith('_case'));

const anyHolds = (tests: readonly Expr[]): Expr | undefined =>
  tests.length > 0
    ? tests.reduce((left, right) => ({ kind: 'binary', at: left.at, operator: 'or', left, right }))
    : undefined;

function switchOf(first: readonly Stmt[], cases: readonly Case[], at: Span): Stmt {
  const chain = chainOf(cases);
  const isBreakable = nodesIn(chain[0]).some((node) => node.kind === 'break' && !node.label);
  return { kind: 'block', at, isBreakable, body: [...first, ...chain] };
}

function bodyOf(scope: Scope, clause: Node, first: readonly Stmt[] = []): Stmt {
  const own = statementsIn(clause);
  const next = own.at(-1)?.type === 'fallthrough_statement' ? clause.nextNamedSibling : null;
  const at = scope.at(clause);
  return block([...first, lowerList(scope, own, at), ...(next ? [bodyOf(scope.inner(), next)] : [])], at);
}

export function lowerIf(outer: Scope, node: Node): Stmt {
  const [scope, at] = [outer.inner(), outer.at(node)];
  const first = initializerOf(scope, node);
  const test = lowerExpression(scope, fieldOf(node, 'condition'), node);
  const [then = block([], at), otherwise] = ['consequence', 'alternative'].map((side) => {
    const part = fieldOf(node, side);
    return part && lowerStatement(scope, part);
  });
  return block([...first, { kind: 'if', at, test, then, otherwise }], at);
}

/** What a switch asks about, evaluated once. */
function subjectOf(scope: Scope, node: Node, takesFailure: boolean): { first: Stmt[]; subject?: Expr } {
  const [first, written, at] = [initializerOf(scope, node), fieldOf(node, 'value'), scope.at(node)];
  if (!written) return { first };
  const name = `subject ${at.start}`;
  const value = lowerExpression(scope, written, node, { results: 1, takesFailure });
  return { first: [...first, asStatement(declared(name, value, at))], subject: named(name, at) };
}

export function lowerSwitch(outer: Scope, node: Node): Stmt {
  const scope = outer.inner();
  const clauses = clausesOf(node);
  const asksForNil = clauses.some((clause) => fieldText(clause, 'value') === 'nil');
  const { first, subject } = subjectOf(scope, node, asksForNil);
  const cases = clauses.map((clause) => {
    const labels = partsOf(fieldOf(clause, 'value')).map((label) => lowerExpression(scope, label));
    const test = anyHolds(labels.map((label) => (subject ? equality(subject, label, label.at) : label)));
    return { test, then: bodyOf(scope.inner(), clause) };
  });
  return switchOf(first, cases, scope.at(node));
}

export function lowerTypeSwitch(outer: Scope, node: Node): Stmt {
  const [scope, at] = [outer.inner(), outer.at(node)];
  const { first, subject = constant(null, at) } = subjectOf(scope, node, false);
  const [alias] = partsOf(fieldOf(node, 'alias'));
  const cases = clausesOf(node).map((clause) => {
    const [inner, place] = [scope.inner(), scope.at(clause)];
    const written = clause.childrenForFieldName('type').filter((each) => each.isNamed);
    const tests = written.map((each) =>
      each.text === 'nil'
        ? equality(subject, constant(null, place), place)
        : builtin('isType', scope.at(each), [subject], lowerType(scope.source, each)),
    );
    const type = lowerType(scope.source, written.length === 1 ? written[0] : undefined);
    const value = builtin('as', place, [subject], type);
    const binding = alias ? [asStatement(declared(inner.declare(alias), value, place))] : [];
    return { test: anyHolds(tests), then: bodyOf(inner, clause, binding) };
  });
  return switchOf(first, cases, at);
}

/** The sends that a `select` leaves undone when it takes its default, or runs out of time. */
const refusalsBeside = (scope: Scope, clause: Node): Stmt[] =>
  partsOf(clause.parent).flatMap((each) => {
    const send = partOfType(each, 'send_statement');
    const operands = partsOf(send).map((part) => lowerExpression(scope, part));
    return send ? asStatement(builtin('refuse', scope.at(send), operands)) : [];
  });

function lowerCommunication(outer: Scope, clause: Node): Case & { readonly rank: number } {
  const [scope, at] = [outer.inner(), outer.at(clause)];
  const communication = partOfType(clause, 'receive_statement', 'send_statement');
  if (!communication) return { then: bodyOf(scope, clause, refusalsBeside(outer, clause)), rank: 3 };
  if (communication.type === 'send_statement') {
    const send = lowerStatement(scope, communication);
    return { test: { kind: 'unknown', at, parts: [] }, then: bodyOf(scope, clause, [send]), rank: 2 };
  }
  const receive = fieldOf(communication, 'right');
  const operand = fieldOf(receive, 'operand');
  const channel = lowerExpression(scope, operand, clause);
  const isKept = fieldOf(communication, 'left') !== undefined;
  const taking = isKept ? lowerAssignment(scope, communication) : asStatement(lowerExpression(scope, receive, clause));
  const last = statementsIn(clause).at(-1);
  const leaves = last?.type === 'return_statement' || (last?.type === 'break_statement' && partsOf(last).length > 0);
  const test = builtin('isReady', scope.at(communication), [channel, constant(leaves && !isKept, at)]);
  const isDone = calledMember(operand) === 'Done';
  const refusals = calledMember(operand) === 'After' ? refusalsBeside(outer, clause) : [];
  return { test, then: bodyOf(scope, clause, [taking, ...refusals]), rank: isDone || leaves ? 0 : isKept ? 2 : 1 };
}

/** One case always runs, so the last needs no test. Those that may mean a shutdown come first, to be tested. */
export function lowerSelect(scope: Scope, node: Node): Stmt {
  const cases = clausesOf(node).map((clause) => lowerCommunication(scope, clause));
  const ordered = cases.sort((a, b) => a.rank - b.rank);
  const tested = ordered.map(({ test, then }, index) => (index < cases.length - 1 ? { test, then } : { then }));
  return switchOf([], tested, scope.at(node));
}
