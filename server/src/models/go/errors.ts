import type { Evaluator } from '../../engine/evaluate/evaluator';
import { variableOf } from '../../engine/evaluate/frame';
import { truthOf } from '../../engine/evaluate/operators';
import { flowsIn, type Flow, type Handler } from '../../flow/flow';
import { typeRef, type Expr, type Stmt, type StmtOf, type TypeRef } from '../../ir/ir';
import { nodesIn } from '../../ir/walk';
import { hasFailed, outcomeSite, tellsOutcome } from '../../engine/library/failures-as-values';
import { isNull, literal, nothing, Obj, objectsIn, optionsOf, test, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { groupBy } from '../../support/groups';
import { isSentinel } from '../../frontends/go/lower-expressions';
import { onlyIf } from './steps';
import { endsInError, resultsIn } from '../../frontends/go/types';
import { mapChoice, oneOf } from '../../engine/choices';

/**
 * Errors are values, but the flow knows only failures that are raised. So returning an error raises it, the call
 * catches it and makes it a value again, and the branch that looks at that value is a handler of its own.
 */

export function tuple(ev: Evaluator, parts: readonly Value[], at: Span): Obj {
  const object = new Obj({ at, home: ev.region });
  parts.forEach((value, index) => {
    ev.cellOf(object, String(index)).define({ site: object, value, region: ev.region });
  });
  return object;
}

export const partsIn = (ev: Evaluator, value: Value, count: number, at: Span): Value[] =>
  count > 1 ? Array.from({ length: count }, (_, index) => ev.readMember(value, String(index), at)) : [value];

/** An error that the code makes, from `inputs`. */
export const newError = (at: Span, inputs: readonly Value[], type?: TypeRef): Obj =>
  new Obj({ at, inputs, isCaughtFailure: true, type });

const isError = (value: Value): value is Obj =>
  value.kind === 'object' &&
  (value.isCaughtFailure === true || value.home !== undefined || (value.path !== undefined && isSentinel(value.name)));

const wasCaught = (error: Obj): boolean =>
  error.isCaughtFailure === true && (!error.inputs || objectsIn(error.inputs).some(wasCaught));

/** The kind of an error that the workspace declares, which no outside call returns. */
export const ownKind = (name: string): string => `own ${name}`;

/** The name by which `errors.Is` and `errors.As` know an error. */
export function kindOf(error: Obj | undefined): string | undefined {
  if (!error) return undefined;
  const isNamedByPath = error.path !== undefined;
  const name = isNamedByPath ? error.name : error.type?.name;
  if (name === undefined || name === 'error')
    return objectsIn(error.inputs ?? [])
      .filter(isError)
      .map(kindOf)
      .find(Boolean);
  return isNamedByPath || error.type?.from === 'context' ? name : ownKind(name);
}

/** The value on the paths where it is not nil. */
export function errorsIn(error: Value): Value {
  // Errors of one kind behave alike, and every later test would multiply them.
  const keyOf = (option: Value) => (isError(option) ? `${wasCaught(option)} ${kindsOf(option).join()}` : option.kind);
  const errors = optionsOf(error).filter((option) => !isNull(option));
  return oneOf([...new Map(errors.map((option) => [keyOf(option), option])).values()]);
}

export const isSet = (error: Value): Value => mapChoice(error, (option) => literal(isError(option)));

/** The kinds of an error and of all that it wraps, as `fmt.Errorf("%w: %w", ErrStorage, err)` wraps two. */
function kindsOf(error: Obj): string[] {
  const wrapped = objectsIn(error.inputs ?? []).filter(isError);
  return [...new Set([kindOf(error) ?? [], ...wrapped.map(kindsOf)].flat())];
}

/** Raises an error on the paths where there is one, and says whether any path goes on. */
export function raiseIfSet(ev: Evaluator, error: Value, at: Span): boolean {
  const errors = optionsOf(error).filter(isError);
  const raising = (alike: readonly Obj[]) => () => {
    const kinds = alike[0] ? kindsOf(alike[0]) : [];
    const rethrows = alike.some(wasCaught) || ev.frame.catching > 0;
    const types = kinds.length > 0 ? [...kinds, 'error'] : rethrows ? [] : ['error'];
    return (ev.emit({ op: 'throw', types, rethrows, at, callContext: ev.frame.callContext }), false);
  };
  const [plain = [], ...others] = groupBy(errors, (each) => kindsOf(each).join()).values();
  for (const alike of others) {
    const isAmong = mapChoice(error, (option) => literal(isError(option) && alike.includes(option)));
    onlyIf(ev, isAmong, raising(alike));
  }
  return onlyIf(ev, isSet(error), raising(plain));
}

export function raiseOnReturn(value: Value, { at }: Stmt, ev: Evaluator): boolean {
  const results = resultsIn(ev.frame.fn?.returns);
  const error = endsInError(results) ? partsIn(ev, value, results.length, at).at(-1) : undefined;
  return error !== undefined && !raiseIfSet(ev, error, at);
}

function attempt(ev: Evaluator, body: Flow, handler: Pick<Handler, 'at' | 'body'> & Partial<Handler>): void {
  const blank = { headAt: handler.at, callContext: ev.frame.callContext, types: [], isOfValue: true };
  ev.emit({ op: 'try', body, handlers: [{ ...blank, ...handler }], cleanup: [] });
}

/** Calls that have nothing to do with a record are taken to succeed, so that set-up code keeps one value for each thing. */
const mayFail = (flow: Flow): boolean =>
  flow.some((step) => {
    if (step.op !== 'event') return step.op === 'throw' || step.op === 'join' || flowsIn(step).some(mayFail);
    return step.kind === 'call'
      ? step.taint !== undefined
      : ['parse', 'poll', 'send', 'move', 'transaction'].includes(step.kind);
  });

/** Emits steps whose failures the code has no way to see. Those end the path. */
export function withoutFailure(ev: Evaluator, flow: Flow, at: Span): void {
  const end = () => ev.capture(() => void ev.emitEvent('stop', at, { how: 'exit' }));
  if (flow.some((step) => step.op !== 'set'))
    attempt(ev, flow, { at, body: end(), isImplicit: true, types: [typeRef('error')] });
  else ev.steps.push(...flow);
}

/** For each call whose signature is seen to end in an error, how many results it has. */
export const fallibleResults = new WeakMap<Span, number>();

/** Emits the steps of a call, and gives the error that it returns. */
export function errorOf(ev: Evaluator, flow: Flow, at: Span): Value {
  if (!mayFail(flow)) return (withoutFailure(ev, flow, at), nothing);
  // After `if err = handle(m); err == nil || stopping { break }`, `err` is the value from the loop's first pass.
  const outcome = ev.cellAt(ev.frame.callContext, outcomeSite(ev, at, true));
  const end = (error: Value) =>
    ev.capture(() => void ev.assign(outcome, error, { site: outcomeSite(ev, at, error !== nothing) }));
  const succeeded = end(nothing);
  const failed = end(new Obj({ at, isCaughtFailure: true }));
  attempt(ev, [...flow, ...succeeded], { at, body: failed, isImplicit: true, types: [typeRef('error')] });
  return outcome.readAny() ?? nothing;
}

/** Whether a test can only come out this way after a call has failed. */
function followsFailure(value: Value, holds: boolean): boolean {
  if (value.kind === 'choice') {
    const fits = ({ site, value: option }: { site: object; value: Value }) =>
      hasFailed(site) === false ? truthOf(option) === !holds : !tellsOutcome(option) || followsFailure(option, holds);
    return tellsOutcome(value) && value.options.every(fits);
  }
  const condition = value.kind === 'test' ? value.condition : undefined;
  if (condition?.is === 'not') return followsFailure(condition.of, !holds);
  if (condition?.is !== 'and' && condition?.is !== 'or') return false;
  const [left, right] = [followsFailure(condition.left, holds), followsFailure(condition.right, holds)];
  return holds === (condition.is === 'and') ? left || right : left && right;
}

/** The variable that was tested now holds its error for good, however the same call ends next time. */
function narrow(ev: Evaluator, tested: Expr): void {
  const cells = nodesIn(tested).flatMap((node) =>
    node.kind === 'name' ? (variableOf(ev.frame, node.name) ?? []) : [],
  );
  const [cell, other] = new Set(cells.filter((each) => tellsOutcome(each.read() ?? nothing)));
  const error = cell?.read();
  if (cell && error && !other && optionsOf(error).some(isError))
    ev.assign(cell, errorsIn(error), { site: outcomeSite(ev, tested.at, true) });
}

export function handleError(
  stmt: StmtOf<'if'>,
  test: Value,
  holds: boolean,
  ev: Evaluator,
  run: () => boolean,
): boolean {
  const side = holds ? stmt.then : stmt.otherwise;
  if (!followsFailure(test, holds)) return run();
  narrow(ev, stmt.test);
  if (!side) return run();
  const { frame } = ev;
  let goesOn = true as boolean;
  frame.catching++;
  const body = ev.capture(() => (goesOn = run()));
  frame.catching--;
  attempt(ev, [{ op: 'throw', types: [], rethrows: true, at: stmt.test.at, callContext: frame.callContext }], {
    at: side.at,
    headAt: stmt.test.at,
    body,
  });
  return goesOn;
}

/** `errors.Is`, and `==` with a sentinel. */
export function isErrorOfKind(error: Value, kind: string | undefined): Value {
  return mapChoice(error, (option) => {
    if (option.kind !== 'object') return literal(false);
    if (kind === undefined || !isError(option)) return test({ is: 'unknown' }, option.taint);
    if (kindsOf(option).includes(kind)) return literal(true);
    return wasCaught(option) ? test({ is: 'failure', type: typeRef(kind) }) : literal(false);
  });
}
