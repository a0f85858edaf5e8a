import type { Node } from 'web-tree-sitter';
import type { CatchClause, Expr, Stmt } from '../../ir/ir';
import { anyOf } from '../../engine/library/table';
import { fieldOf, partOfType, partsOf, partsOfType, spanOf } from '../syntax';
import { lowerTarget } from './lower-assignments';
import { lowerExpression, lowerTest } from './lower-expressions';
import { isDecorated, lowerFunction } from './lower-functions';
import { lowerSource } from './lower-literals';
import { lowerLoop } from './lower-loops';
import { lowerType } from './lower-types';
import { builderAt, implicitCalls, type Scope } from './scope';

const importFailures = anyOf('ImportError ModuleNotFoundError');

export const lowerBlock = (scope: Scope, node: Node): Stmt =>
  builderAt(scope, node).block(...partsOf(node).flatMap((each) => lowerStatement(scope, each) ?? []));

export const lowerBodyOf = (scope: Scope, node: Node): Stmt => {
  const block = partOfType(node, 'block');
  return block ? lowerBlock(scope, block) : builderAt(scope, node).block();
};

function lowerBranches(scope: Scope, [clause, ...rest]: readonly Node[]): Stmt | undefined {
  const condition = fieldOf(clause, 'condition');
  if (!clause || !condition) return clause && lowerBodyOf(scope, clause);
  const at = spanOf(scope.file, clause);
  const [test, then] = [lowerTest(scope, condition), lowerBodyOf(scope, clause)];
  return { kind: 'if', at, test, then, otherwise: lowerBranches(scope, rest) };
}

/** A constant or a dotted name is compared with the subject. Whether any other pattern fits is not known. */
function matching(scope: Scope, pattern: Node, subject: Expr): Expr {
  const { at, member, unknown } = builderAt(scope, pattern);
  const parts = partsOf(pattern);
  if (pattern.type === 'union_pattern' && parts.length > 0)
    return parts
      .map((part) => matching(scope, part, subject))
      .reduce((left, right) => ({ kind: 'binary', at, operator: 'or', left, right }));
  const [first, ...rest] = pattern.type === 'dotted_name' ? parts : [];
  const isDotted = first !== undefined && rest.length > 0;
  const right = isDotted
    ? rest.reduce((target: Expr, part) => member(target, part.text), lowerExpression(scope, first))
    : lowerExpression(scope, pattern);
  return isDotted || right.kind === 'literal'
    ? { kind: 'binary', at, operator: '==', left: subject, right }
    : unknown(subject);
}

function lowerMatch(scope: Scope, node: Node): Stmt {
  const { run, assign, name, block, unknown, temporary } = builderAt(scope, node);
  const subject = name(temporary('match'));
  const clauses = partsOf(fieldOf(node, 'body')).reduceRight((otherwise: Stmt, clause): Stmt => {
    const { at } = builderAt(scope, clause);
    const [pattern, guard] = [partOfType(clause, 'case_pattern'), partsOf(fieldOf(clause, 'guard'))[0]];
    const names = pattern?.descendantsOfType('dotted_name') ?? [];
    const captures = names.flatMap((each) =>
      each.namedChildCount === 1 && each.nextSibling?.type !== '(' ? partsOf(each) : [],
    );
    const bindings = captures.map((each) => run(assign(lowerTarget(scope, each), unknown(subject))));
    const then = block(...bindings, lowerBodyOf(scope, clause));
    const [shape] = partsOf(pattern);
    if (!shape && !guard) return then;
    const test = shape && !guard ? matching(scope, shape, subject) : unknown(subject);
    return { kind: 'if', at, test, then, otherwise };
  }, block());
  return block(run(assign(subject, lowerExpression(scope, fieldOf(node, 'subject') ?? node))), clauses);
}

function lowerCatch(scope: Scope, clause: Node): CatchClause {
  const at = spanOf(scope.file, clause);
  // Since Python 3.14, `except A, B:` needs no parentheses.
  const values = clause.childrenForFieldName('value');
  const value = values.at(-1);
  const caught = values.map((each) => (each.type === 'as_pattern' ? partsOf(each)[0] : each));
  const types = caught
    .flatMap((each) => (each?.type === 'tuple' || each?.type === 'parenthesized_expression' ? partsOf(each) : each))
    .flatMap((each) => lowerType(each) ?? []);
  const headAt = { ...at, end: value?.endIndex ?? clause.firstChild?.endIndex ?? at.end };
  return { at, headAt, types, name: fieldOf(value, 'alias')?.text, body: lowerBodyOf(scope, clause) };
}

function lowerTry(scope: Scope, node: Node): Stmt {
  const { at, run, assign, name, literal, block, temporary } = builderAt(scope, node);
  const clauses = partsOfType(node, 'except_clause');
  // The imports are taken to succeed, so what stands in for them never runs.
  const catches = clauses
    .map((clause) => lowerCatch(scope, clause))
    .filter(({ types }) => types.length === 0 || !types.every((type) => importFailures.test(type.name)));
  const [otherwise, final] = [partOfType(node, 'else_clause'), partOfType(node, 'finally_clause')];
  const [body, cleanup] = [lowerBodyOf(scope, node), final && lowerBodyOf(scope, final)];
  if (!otherwise) return { kind: 'try', at, body, catches, cleanup };

  const succeeded = name(temporary('try'));
  const noting = (value: boolean) => run(assign(succeeded, literal(value)));
  const attempt = block(
    noting(false),
    { kind: 'try', at, body: block(body, noting(true)), catches },
    { kind: 'if', at, test: succeeded, then: lowerBodyOf(scope, otherwise) },
  );
  return cleanup ? { kind: 'try', at, body: attempt, catches: [], cleanup } : attempt;
}

/** A context manager runs the body once, as a generator that yields once does. */
function lowerWith(scope: Scope, node: Node): Stmt {
  const items = partsOf(partOfType(node, 'with_clause')).flatMap((item) => fieldOf(item, 'value') ?? []);
  const heads = items.map((item) => {
    const [manager = item, alias] = item.type === 'as_pattern' ? partsOf(item) : [item];
    const { call, name } = builderAt(scope, manager);
    const source = call(implicitCalls.context, lowerExpression(scope, manager));
    return { at: spanOf(scope.file, node), source, target: alias ? lowerTarget(scope, alias) : name('the context') };
  });
  return heads.reduceRight(
    (body: Stmt, head) => ({ kind: 'each', ...head, body, isOnce: true }),
    lowerBodyOf(scope, node),
  );
}

function lowerYield(scope: Scope, node: Node): Stmt {
  const { at, name, temporary } = builderAt(scope, node);
  const [value] = partsOf(node);
  if (!value || node.child(1)?.type !== 'from')
    return { kind: 'yield', at, value: value && lowerExpression(scope, value) };
  const target = name(temporary('yield'));
  return { kind: 'each', at, target, source: lowerSource(scope, value), body: { kind: 'yield', at, value: target } };
}

/** A class, or a function that the module declares, needs a statement only for its decorators. */
function lowerDefinition(scope: Scope, definition: Node): Stmt | undefined {
  const name = fieldOf(definition, 'name');
  if (!name || isDecorated(definition, 'overload')) return undefined;
  const { at, run, assign, call, block } = builderAt(scope, definition);
  const isDeclared = definition.type !== 'function_definition' || scope.fixedFunctions.has(definition.startIndex);
  const assigning = () =>
    run(assign(lowerTarget(scope, name), { kind: 'function', at, fn: lowerFunction(scope, definition) }));
  const decorating = () => run(call(implicitCalls.definition, lowerExpression(scope, name)));
  const hasDecorators = definition.parent?.type === 'decorated_definition';
  return block(...(isDeclared ? [] : [assigning()]), ...(hasDecorators ? [decorating()] : []));
}

function lowerExpressionStatement(scope: Scope, node: Node): Stmt {
  if (node.type === 'yield') return lowerYield(scope, node);
  const { run, block } = builderAt(scope, node);
  const statement = run(lowerExpression(scope, node));
  // `record = yield`
  const yields = node.descendantsOfType('yield').filter((each) => each.isNamed);
  return yields.length > 0 ? block(...yields.map((each) => lowerYield(scope, each)), statement) : statement;
}

function lowerStatement(scope: Scope, node: Node): Stmt | undefined {
  const { at, run, block, assign, name, literal, method } = builderAt(scope, node);
  const parts = partsOf(node);
  const [first] = parts;
  switch (node.type) {
    case 'expression_statement':
      return first && lowerExpressionStatement(scope, first);
    case 'if_statement':
      return lowerBranches(scope, [node, ...node.childrenForFieldName('alternative')]);
    case 'match_statement':
      return lowerMatch(scope, node);
    case 'for_statement':
    case 'while_statement':
      return lowerLoop(scope, node);
    case 'try_statement':
      return lowerTry(scope, node);
    case 'with_statement':
      return lowerWith(scope, node);
    case 'return_statement':
      return { kind: 'return', at, value: first && lowerExpression(scope, first) };
    case 'raise_statement': {
      const raised = first && lowerExpression(scope, first);
      // `raise Refused` is short for `raise Refused()`.
      const isClass = raised?.kind === 'name' && /^[A-Z][a-z]/.test(raised.name);
      return run({
        kind: 'throw',
        at,
        value: isClass ? { kind: 'call', at: raised.at, callee: raised, args: [] } : raised,
      });
    }
    case 'continue_statement':
      return { kind: 'continue', at };
    case 'break_statement': {
      const noted = scope.breakFlag ? [run(assign(name(scope.breakFlag), literal(true)))] : [];
      return block(...noted, { kind: 'break', at });
    }
    case 'global_statement':
    case 'nonlocal_statement':
      for (const part of parts) scope.outer.add(part.text);
      return undefined;
    case 'delete_statement': {
      const [target, key] = first?.type === 'subscript' ? partsOf(first) : [];
      const keys = key && key.type !== 'slice' ? [lowerExpression(scope, key)] : [];
      return target && run(method(lowerExpression(scope, target), keys.length > 0 ? 'pop' : 'clear', ...keys));
    }
    case 'function_definition':
    case 'decorated_definition':
      return lowerDefinition(scope, fieldOf(node, 'definition') ?? node);
    case 'ERROR':
      return lowerBlock(scope, node);
    default:
      return undefined;
  }
}
