import type { Node } from 'web-tree-sitter';
import type { Expr } from '../../ir/ir';
import type { Span } from '../../report/span';
import { constant, declared, memberOf, named } from '../ir-builders';
import { fieldOf, partOfType, spanOf } from '../syntax';
import { lowerExpression, operatorOf } from './lower-expressions';
import { lowerType } from './lower-types';
import { partsOf } from './nodes';

/** Patterns become plain tests and declarations. */

/** Evaluates `value` once, under a name that no user can write. */
export function withSubject(value: Expr, at: Span, use: (subject: Expr) => Expr): Expr {
  if (value.kind === 'name') return use(value);
  const name = `subject ${at.start}`;
  return { kind: 'sequence', at, parts: [declared(name, value, at), use(named(name, value.at))] };
}

function joined(left: Expr, operator: 'and' | 'or', right: Expr): Expr {
  return { kind: 'binary', at: right.at, operator, left, right };
}

/** What an assignment or a `foreach` assigns to. */
export function lowerTarget(file: string, node: Node, declares = false): Expr {
  const at = spanOf(file, node);
  if (node.type === 'identifier' && declares) return { kind: 'declare', at, name: node.text };
  if (node.type === 'argument') return lowerTarget(file, partsOf(node).at(-1) ?? node.children[0] ?? node, declares);
  if (!['tuple_pattern', 'tuple_expression', 'parenthesized_variable_designation'].includes(node.type))
    return lowerExpression(file, node);
  const entry = (part: Node) => ({
    at: spanOf(file, part),
    value: lowerTarget(file, part, node.type !== 'tuple_expression'),
  });
  return { kind: 'list', at, entries: partsOf(node).map(entry) };
}

function lowerShape(file: string, node: Node, subject: Expr): Expr {
  const at = spanOf(file, node);
  const [type, name] = [lowerType(fieldOf(node, 'type')), fieldOf(node, 'name')?.text];
  const isPresent: Expr = { kind: 'binary', at, operator: '!=', left: subject, right: constant(null, at) };
  let test: Expr = type ? { kind: 'is', at, value: subject, type } : isPresent;
  if (node.type !== 'recursive_pattern' && !type) test = constant(true, at);
  for (const property of partsOf(partOfType(node, 'property_pattern_clause'))) {
    const [path, pattern] = partsOf(property);
    const member = (path?.text.split('.') ?? []).reduce((target, each) => memberOf(target, each, at), subject);
    test = joined(test, 'and', lowerPattern(file, pattern, member));
  }
  return name ? { kind: 'sequence', at, parts: [{ kind: 'declare', at, name, type, value: subject }, test] } : test;
}

export function lowerPattern(file: string, node: Node | undefined, subject: Expr): Expr {
  const at = node ? spanOf(file, node) : subject.at;
  const [first, second] = partsOf(node);
  switch (node?.type) {
    case undefined:
    case 'discard':
      return constant(true, at);
    case 'negated_pattern':
      return { kind: 'not', at, value: lowerPattern(file, first, subject) };
    case 'parenthesized_pattern':
      return lowerPattern(file, first, subject);
    case 'and_pattern':
    case 'or_pattern': {
      const operator = node.type === 'or_pattern' ? 'or' : 'and';
      return joined(lowerPattern(file, first, subject), operator, lowerPattern(file, second, subject));
    }
    case 'relational_pattern': {
      const operator = operatorOf(node.firstChild?.type);
      return { kind: 'binary', at, operator, left: subject, right: lowerExpression(file, first, node) };
    }
    case 'declaration_pattern':
    case 'var_pattern':
    case 'type_pattern':
    case 'recursive_pattern':
      return lowerShape(file, node, subject);
    case 'list_pattern':
      return { kind: 'unknown', at, parts: [subject] };
    default: {
      const written = node?.type === 'constant_pattern' ? first : node;
      // The grammar cannot tell a type from a constant. Only a failure's type matters to the flow.
      const type = written?.text.endsWith('Exception') ? lowerType(written) : undefined;
      if (type) return { kind: 'is', at, value: subject, type };
      return { kind: 'binary', at, operator: '==', left: subject, right: lowerExpression(file, written, node) };
    }
  }
}

/** The test of one arm or section: its pattern, and its `when`. */
export function lowerGuardedPattern(file: string, pattern: Node | undefined, subject: Expr): Expr {
  const test = lowerPattern(file, pattern, subject);
  const guard = pattern?.nextNamedSibling;
  return guard?.type === 'when_clause' ? joined(test, 'and', lowerExpression(file, partsOf(guard)[0], guard)) : test;
}

export function lowerSwitchExpression(file: string, node: Node): Expr {
  const [value, ...arms] = partsOf(node);
  return withSubject(lowerExpression(file, value, node), spanOf(file, node), (subject) => {
    const lowered = arms.map((arm) => ({
      at: spanOf(file, arm),
      test: lowerGuardedPattern(file, partsOf(arm)[0], subject),
      then: lowerExpression(file, partsOf(arm).at(-1), arm),
    }));
    const last = lowered.pop();
    const final: Expr = last ? { kind: 'sequence', at: last.at, parts: [last.test, last.then] } : subject;
    return lowered.reduceRight((otherwise: Expr, arm): Expr => ({ kind: 'conditional', ...arm, otherwise }), final);
  });
}
