import type { Node } from 'web-tree-sitter';
import type { Expr, Stmt } from '../../ir/ir';
import { anyLabel, asStatement, block, callOn, chainOf, declared, named } from '../ir-builders';
import { fieldOf, hasToken, partOfType, partsOf, partsOfType } from '../syntax';
import { lowerExpression, negated } from './lower-expressions';
import { lowerStatement } from './lower-statements';
import { spanIn, type Scope, type Sink } from './scope';
import { lowerType, nameOf, typeIn } from './source';

/** Where a test holds, the variables that it asks about with `is` have those types. */
function proving(scope: Scope, test: Expr | undefined): Scope {
  if (test?.kind === 'binary' && test.operator === 'and') return proving(proving(scope, test.left), test.right);
  const asked =
    test?.kind === 'is' && test.value.kind === 'cast' ? test.value.value : test?.kind === 'is' && test.value;
  if (test?.kind !== 'is' || !asked || asked.kind !== 'name') return scope;
  return { ...scope, smartCasts: new Map([...(scope.smartCasts ?? []), [asked.name, test.type]]) };
}

export function lowerIf(scope: Scope, node: Node, sink: Sink): Stmt {
  const at = spanIn(scope, node);
  const test = lowerExpression(scope, fieldOf(node, 'condition'), node);
  const split = node.children.find(({ type }) => type === 'else')?.startIndex ?? Infinity;
  const sides = partsOf(node).slice(1);
  const then = sides.find(({ startIndex }) => startIndex < split);
  const otherwise = sides.find(({ startIndex }) => startIndex > split);
  // Without an `else` it has no value.
  const given = otherwise && sink;
  return {
    kind: 'if',
    at,
    test,
    then: then ? lowerStatement(proving(scope, test), then, given) : block([], at),
    otherwise: otherwise && lowerStatement(scope, otherwise, given),
  };
}

function lowerCondition(scope: Scope, node: Node, subject: Expr | undefined): Expr {
  const at = spanIn(scope, node);
  if (!subject) return lowerExpression(scope, node);
  if (node.type !== 'type_test' && node.type !== 'range_test')
    return { kind: 'binary', at, operator: '==', left: subject, right: lowerExpression(scope, node) };
  const test: Expr =
    node.type === 'type_test'
      ? { kind: 'is', at, value: subject, type: lowerType(scope.source, typeIn(node)) }
      : callOn(lowerExpression(scope, partsOf(node)[0], node), 'contains', at, [subject]);
  return node.text.startsWith('!') ? negated(test, at) : test;
}

/** Undefined for `else`. */
function lowerConditions(scope: Scope, entry: Node, subject: Expr | undefined): Expr | undefined {
  const conditions = entry.childrenForFieldName('condition');
  // The `if` of a guard was respelled as a comma.
  const guard = conditions.find(({ previousSibling }) => previousSibling?.text === 'i');
  const left = anyLabel(
    conditions.filter((each) => each !== guard).map((each) => lowerCondition(scope, each, subject)),
  );
  return left && guard
    ? { kind: 'binary', at: left.at, operator: 'and', left, right: lowerExpression(scope, guard) }
    : left;
}

export function lowerWhen(scope: Scope, node: Node, sink: Sink): Stmt {
  const at = spanIn(scope, node);
  const head = partOfType(node, 'when_subject');
  const value = head && lowerExpression(scope, partsOf(head).at(-1), head);
  const own = nameOf(partOfType(partOfType(head, 'variable_declaration'), 'identifier'));
  const name = own || (value?.kind === 'name' ? value.name : `subject ${at.start}`);
  const subject = value && named(name, value.at);
  const entries = partsOfType(node, 'when_entry');
  // One that tests types without an `else` covers a sealed type, so one of its branches runs.
  const isExhaustive = !entries.some((entry) => hasToken(entry, 'else') || !partOfType(entry, 'type_test'));
  const cases = entries.map((entry, place) => {
    const test = lowerConditions(scope, entry, subject);
    const then = lowerStatement(proving(scope, test), partsOf(entry).at(-1) ?? entry, sink);
    return { test: isExhaustive && sink && place === entries.length - 1 ? undefined : test, then };
  });
  const isKept = value && (own !== '' || value.kind !== 'name');
  return block([...(isKept ? [asStatement(declared(name, value, value.at))] : []), ...chainOf(cases)], at);
}
