import type { Span } from '../../report/span';
import { Cell } from '../cells';
import type { Call } from '../extension';
import type { BinaryOperator, Expr, ExprOf, TypeRef } from '../../ir/ir';
import { lastName, nodesIn } from '../../ir/walk';
import { compareWithSign } from '../library/answers';
import { readElement } from '../library/collections';
import { outcomeOf } from '../library/results';
import { asVerdict, compareStatus } from '../library/statuses';
import { derivedTaint, taintOf } from '../taint';
import { isNull, literal, nothing, Obj, objectsOf, primitiveOf, test, type Value } from '../values';
import { assignment, declare } from './assignment';
import { evaluateCall } from './calls';
import { create, createLiteral } from './construction';
import type { Evaluator } from './evaluator';
import { importedValue } from './modules';
import { lookUp } from './names';
import { binary, derived, isComparison, isPresent, negate, orElse, truthOf } from './operators';
import { asType } from './typing';
import { mapChoice } from '../choices';

export interface Context {
  /** The type that the expression's place gives it. */
  readonly expected?: TypeRef;
  readonly use?: Call['use'];
}

export function evaluate(ev: Evaluator, expr: Expr, context: Context = {}): Value {
  ev.budget.spend();
  const bound = ev.dialect.binderOf?.(expr.at.file)?.evaluate(expr, ev);
  if (bound) return bound;
  switch (expr.kind) {
    case 'literal':
      return literal(expr.value, expr.at);
    case 'name':
      return lookUp(ev, expr);
    case 'this':
    case 'base':
      return ev.frame.self ?? new Obj({ at: expr.at });
    case 'member':
      return constantAt(ev, expr) ?? member(ev, expr);
    case 'index': {
      const [target, key] = [evaluate(ev, expr.target), evaluate(ev, expr.key)];
      return mapChoice(target, (option) => readElement(ev, option, key, expr.at));
    }
    case 'call':
      return asVerdict(evaluateCall(ev, expr, context.use ?? 'used'), expr.callee);
    case 'new':
      return create(ev, expr, context.expected);
    case 'list':
    case 'record':
      return createLiteral(ev, expr, context.expected);
    case 'text':
      return joinText(ev, expr);
    case 'function':
      return expr.overloads ? { ...ev.closureOf(expr.fn), fns: [expr.fn, ...expr.overloads] } : ev.closureOf(expr.fn);
    case 'await':
      return ev.waitFor(evaluate(ev, expr.value, { use: 'awaited' }));
    case 'not':
      return negate(evaluate(ev, expr.value));
    case 'binary':
      return operate(ev, expr, context);
    case 'conditional':
      return choose(ev, expr, context);
    case 'assign':
      return assignment(ev, expr);
    case 'declare':
      return declare(ev, expr);
    case 'cast':
      return asType(ev, evaluate(ev, expr.value, context), expr.type);
    case 'is':
      return hasType(ev, evaluate(ev, expr.value), expr.type);
    case 'type':
      return { kind: 'type', type: ev.concrete(expr.type), decl: ev.declarationOf(ev.concrete(expr.type)) };
    case 'import':
      return importedValue(ev, expr, expr.at.file, expr.at);
    case 'throw':
      return raise(ev, expr);
    case 'sequence':
      return expr.parts.map((part) => evaluate(ev, part)).at(-1) ?? nothing;
    case 'statements':
      ev.execute(expr.body);
      return expr.value ? evaluate(ev, expr.value) : nothing;
    case 'unknown':
      if (expr.isUnlowered) ev.doubt(expr.at, { reason: 'syntax', subject: ev.quote(expr.at) });
      return derived(
        expr.parts.map((part) => evaluate(ev, part)),
        expr.at,
      );
  }
}

/** Comes before any lookup, since a property often has the name of its own enum type. */
function constantAt(ev: Evaluator, expr: ExprOf<'member'>): Value | undefined {
  const owner = lastName(expr.target);
  return owner === undefined ? undefined : ev.constant([{ name: owner }], expr.name, expr.at);
}

function member(ev: Evaluator, expr: ExprOf<'member'>): Value {
  const target = evaluate(ev, expr.target);
  const binder = ev.dialect.binderOf?.(expr.at.file);
  const read = (from: Value) =>
    binder?.member(from, expr, ev) ?? ev.readMember(from, expr.name, expr.at, expr.typeArgs);
  return outcomeOf(target, expr.name, read) ?? asVerdict(read(target), expr);
}

/** A comparison may ask how a call has ended: by a response's status, or by a failure's code. */
function combine(operator: BinaryOperator, left: Value, right: Value, at: Span): Value {
  const plainly = (first: Value, second = right) => binary(operator, first, second, at);
  if (!isComparison(operator)) return plainly(left);
  const isEquality = operator === '==' || operator === '!=';
  const answer = isEquality ? compareWithSign(left, right, (option) => binary('==', option, right, at)) : undefined;
  if (answer) return operator === '==' ? answer : negate(answer);
  return compareStatus(operator, left, right, at, plainly) ?? plainly(left);
}

function joinText(ev: Evaluator, expr: ExprOf<'text'>): Value {
  const parts = expr.parts.map((part) => evaluate(ev, part));
  const known = parts.map(primitiveOf);
  return known.includes(undefined) ? derived(parts, expr.at) : literal(known.join(''), expr.at);
}

/** `?? throw …`, and Kotlin's `?: continue`. */
const isJump = (expr: Expr): boolean =>
  expr.kind === 'throw' || (expr.kind === 'statements' && /^(?:return|break|continue)$/.test(expr.body.kind));

function operate(ev: Evaluator, expr: ExprOf<'binary'>, context: Context): Value {
  const { operator } = expr;
  const left = evaluate(ev, expr.left);
  let right: Value = nothing;
  const evaluateRight = () => {
    right = evaluate(ev, expr.right, { expected: context.expected });
    return !isJump(expr.right);
  };
  if (operator === '??') {
    return orElse(left, () => (ev.branch(isPresent(left), () => true, evaluateRight), right));
  }
  if (operator !== 'and' && operator !== 'or') return combine(operator, left, evaluate(ev, expr.right), expr.at);

  const goesRight = operator === 'and' ? left : negate(left);
  const result = new Cell(ev.region);
  const [skipped, taken] = ['skipped', 'taken'].map((purpose) =>
    ev.frame.callContext.stable(expr, purpose, () => ({})),
  );
  let hasEvents = false as boolean;
  const runRight = () => {
    const goesOn = evaluateRight();
    hasEvents = ev.steps.some((step) => step.op === 'event' && step.kind !== 'hold' && 'location' in step);
    if (hasEvents) ev.assign(result, right, { site: taken ?? expr });
    return goesOn;
  };
  const skipRight = () => (hasEvents && ev.assign(result, literal(operator === 'or'), { site: skipped ?? expr }), true);
  ev.branch(goesRight, runRight, skipRight);
  const truth = truthOf(goesRight);
  if (truth !== undefined) return truth ? right : left;
  // Where the right side hands over an item, the answer must agree with whether it ran.
  return (hasEvents ? result.readAny() : undefined) ?? test({ is: operator, left, right }, derivedTaint([left, right]));
}

function choose(ev: Evaluator, expr: ExprOf<'conditional'>, context: Context): Value {
  const condition = evaluate(ev, expr.test);
  const result = new Cell(ev.region);
  const side = (part: Expr) => () => {
    const value = evaluate(ev, part, context);
    if (part.kind !== 'throw') ev.assign(result, value, { site: part });
    return part.kind !== 'throw';
  };
  ev.branch(condition, side(expr.then), side(expr.otherwise));
  return result.readAny() ?? nothing;
}

function hasType(ev: Evaluator, value: Value, type: TypeRef): Value {
  return mapChoice(value, (option) => {
    if (isNull(option)) return literal(false);
    if (option.kind !== 'object') return option.kind === 'task' ? literal(true) : test({ is: 'unknown' });
    if (option.isCaughtFailure) return test({ is: 'failure', type });
    if (option.home && option.decl && option.type) {
      return literal(ev.index.ancestors(option.type, option.decl).some((each) => each.type.name === type.name));
    }
    return test({ is: 'unknown', key: `${option.id} is ${type.name}` }, taintOf(option));
  });
}

function raise(ev: Evaluator, expr: ExprOf<'throw'>): Value {
  const [thrown] = objectsOf(expr.value && evaluate(ev, expr.value));
  const isNew =
    thrown?.type !== undefined && nodesIn(expr.value).some((node) => node.kind === 'new' || node.kind === 'call');
  const types = isNew && thrown.type ? ev.index.ancestors(thrown.type, thrown.decl).map((each) => each.type.name) : [];
  ev.emit({
    op: 'throw',
    types,
    rethrows: !isNew || ev.frame.catching > 0,
    at: expr.at,
    callContext: ev.frame.callContext,
  });
  return nothing;
}
