import { fire, openSignal, type Signal } from '../../engine/concurrency/signals';
import { Cell } from '../../engine/cells';
import { either, valueOfBranch } from '../../engine/evaluate/branch-values';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { variableOf } from '../../engine/evaluate/frame';
import { derived, negate } from '../../engine/evaluate/operators';
import type { Call } from '../../engine/extension';
import { typeRef, type Expr } from '../../ir/ir';
import { collectionModels } from '../../engine/library/collection-calls';
import { outcomeSite } from '../../engine/library/failures-as-values';
import { setFlag, whereSet } from '../../engine/library/flags';
import { anyOf, namesOf } from '../../engine/library/table';
import { hasDeadline, setDeadline } from '../../engine/library/tasks';
import {
  isNull,
  literal,
  nothing,
  Obj,
  objectsOf,
  optionsOf,
  primitiveOf,
  test,
  textOf,
  unresolvedCode,
  type Value,
} from '../../engine/values';
import type { Span } from '../../report/span';
import { builtins } from './builtins';
import { getOrInsert } from '../../support/memo';
import { OutsideChannel } from './channels';
import { errorIn } from './error-lists';
import { errorsIn, isErrorOfKind, isSet, kindOf, newError, ownKind, tuple } from './errors';
import { buffers, library } from './library';
import { addressed } from '../../frontends/go/scope';
import { onlyIf } from './steps';
import { codeIn, collectionIn } from '../../engine/contents';
import { mapChoice } from '../../engine/choices';

/** Calls of the standard library whose results are errors, contexts or text, and so need more than a row. */

const errorPackages = anyOf('fmt errors xerrors status multierr multierror eris oops');
const passesNil = anyOf('Wrapf? With(Stack|Messagef?) Trace Annotatef? Unwrap Cause Permanent');

/** `errors.As`, which also puts the error into the variable that it is given. */
function findAs(ev: Evaluator, error: Value, given: Expr | undefined): Value {
  const target = addressed(given);
  // `errors.As(err, &FatalError{})` only tests the type.
  const written = given?.kind === 'new' ? given.type : undefined;
  const type = target?.kind === 'name' ? variableOf(ev.frame, target.name)?.type : written;
  const typed = (option: Value) =>
    option.kind === 'object' && !option.type ? Object.assign(option, { type: typeRef('error') }) : option;
  if (target) ev.assignTo(target, mapChoice(error, typed), { site: target });
  return isErrorOfKind(error, type && ev.declarationOf(type)?.kind === 'class' ? ownKind(type.name) : undefined);
}

/** An error on the paths where any of these is one. A path need only remember that, and not which it was. */
function joined(ev: Evaluator, given: readonly Value[], at: Span): Value {
  const errors = given
    .map((each) => errorIn(each) ?? collectionIn(each)?.collection.element ?? each)
    .filter((each) => !optionsOf(each).every(isNull));
  if (errors.length < 2) return errors[0] ?? nothing;
  const result = new Cell(ev.region);
  ev.assign(result, nothing, { site: outcomeSite(ev, at, false) });
  const anyError = newError(at, errors.map(errorsIn));
  for (const error of errors)
    onlyIf(ev, isSet(error), () => (ev.assign(result, anyError, { site: outcomeSite(ev, at, true) }), true));
  return result.readAny() ?? nothing;
}

function callOnErrors(ev: Evaluator, { name, args, at, syntax }: Call): Value | undefined {
  const [error = nothing, other] = args;
  if (name === 'Is' && other && isNull(other)) return negate(isSet(error));
  if (name === 'Is') return isErrorOfKind(error, kindOf(objectsOf(other)[0]));
  if (name === 'As') return findAs(ev, error, syntax[1]?.value);
  if (passesNil.test(name)) return error;
  if (name === 'Join' || name === 'Append' || name === 'Combine') return joined(ev, args, at);
  if (errorIn(error)) return errorIn(error);
  return /^(?:New|Errorf?|Newf)$/.test(name) ? newError(at, args) : undefined;
}

export const isContext = (value: Value | undefined): boolean =>
  objectsOf(value).some(({ type }) => type?.name === library.token);

/** Contexts with a deadline that a shutdown ends too, through their parent. */
const stoppable = new WeakSet<Obj>();

const endsOnShutdown = (context: Obj): boolean =>
  stoppable.has(context) || (isContext(context) && !hasDeadline(context));

/** A context carries no record, whatever is put into it. */
function newContext(ev: Evaluator, { name, args: [parent], at, results = 1 }: Call): Value {
  const setsDeadline = /^With(?:Timeout|Deadline)/.test(name);
  const isTimed = setsDeadline || (parent !== undefined && hasDeadline(parent));
  const canEnd = /Cancel(?:Cause)?$|Context$/.test(name) || isContext(parent);
  const type = typeRef(canEnd && name !== 'WithoutCancel' ? library.token : 'Background');
  const context = new Obj({ at, type: isTimed ? typeRef(library.token) : type, hasDeadline: isTimed });
  if (setsDeadline) setDeadline(ev, context);
  if (isTimed && objectsOf(parent).some(endsOnShutdown)) stoppable.add(context);
  if (results === 1) return context;
  const cancel = new Obj({ at, type: typeRef(isTimed ? 'func' : 'CancelFunc') });
  if (!isTimed && ev.budget.handler) {
    context.signal = openSignal(ev, at, 'once');
    const ending = { signal: context.signal, depth: ev.activities.length, isGiven: false };
    for (const object of [context, cancel]) signalledEndings.set(object, ending);
  }
  return tuple(ev, [context, cancel], at);
}

/** A context that is made for one record may say that its work is done: `go func() { save(); cancel() }(); <-ctx.Done()`. */
const signalledEndings = new WeakMap<Obj, { readonly signal: Signal; readonly depth: number; isGiven: boolean }>();

function cancelContext(ev: Evaluator, { receiver, args: [cause], at }: Call): Value {
  const [ending] = objectsOf(receiver).flatMap((cancel) => signalledEndings.get(cancel) ?? []);
  if (ev.frame.catching > 0 || ev.isCallerCatching) ev.emitEvent('stop', at, { how: 'cancel' });
  else if (ending && ev.activities.length > ending.depth) {
    ending.isGiven = true;
    // `cancel(err)` passes the work's failure to `context.Cause`, while `ctx.Err()` says the same after a success.
    if (cause && !isNull(cause)) ev.doubt(at, { reason: 'outcome', subject: 'the context' });
    fire(ev, ending.signal, at, 'complete');
  }
  // Anywhere else it only frees a context that one step has used.
  return nothing;
}

/** For a context with a deadline, set on the paths that have received from its `Done()`. */
const endings = new WeakMap<Obj, Cell>();

function callOnContext(ev: Evaluator, { name, receiver = nothing, at, use, args }: Call): Value | undefined {
  const isTimed = hasDeadline(receiver);
  const [context] = objectsOf(receiver);
  const isOver = isTimed && context ? getOrInsert(endings, context, () => new Cell(ev.root)) : undefined;
  const receive = isOver && (() => (setFlag(ev, isOver), nothing));
  const ending = context && signalledEndings.get(context);
  if (name === 'Done' && ending?.isGiven) return new Obj({ at, signal: ending.signal });
  if (name === 'Done' && use === 'used' && args.length === 0)
    return new Obj({ at, native: new OutsideChannel({ endsOnShutdown: !isTimed, isTimer: isTimed, receive }) });
  if (name !== 'Err' || !isContext(receiver)) return undefined;
  const hasEnded = isOver ? whereSet(isOver, literal(true), test({ is: 'unknown' })) : test({ is: 'cancelled' });
  const error = (kind: string) => () => newError(at, [], { ...typeRef(kind), from: 'context' });
  const side = (kind: string) => ({ site: ev.frame.callContext.stable(at, kind, () => ({})), make: error(kind) });
  const cause =
    context && stoppable.has(context)
      ? () => valueOfBranch(ev, test({ is: 'cancelled' }), side('Canceled'), side('DeadlineExceeded'))
      : error(isTimed ? 'DeadlineExceeded' : 'Canceled');
  return either(ev, hasEnded, at, cause, () => nothing);
}

/** `fmt.Sprintf` of constants is a constant, as a query or a topic often is. */
function formatted({ args: [format, ...values], at }: Call): Value {
  const known = values.map(primitiveOf);
  const pattern = textOf(format);
  if (pattern === undefined || known.includes(undefined)) return derived(format ? [format, ...values] : [], at);
  const text = pattern.replace(/%[svd]/g, () => String(known.shift()));
  return literal(text, at);
}

const isBuffer = (value: Value | undefined): boolean => namesOf(value).some((each) => buffers.test(each));

export function callStandard(ev: Evaluator, call: Call): Value | undefined {
  const { name, receiver, at, module = '' } = call;
  const isOnPackage = objectsOf(receiver)[0]?.path === module;
  const owner = isOnPackage ? module.replace(/\/v\d+$/, '').replace(/.*\//, '') : '';
  if (owner === 'fmt' && name === 'Sprintf') return formatted(call);
  if (owner === 'slices' && (name === 'Backward' || name === 'Reverse') && codeIn(call.args[0]))
    return collectionModels.reversed(ev, { ...call, receiver: call.args[0], args: [], syntax: [] });
  if (name === 'MethodByName') return unresolvedCode(at, ev.quote(at));
  if (owner === 'fmt' && name.startsWith('Fprint') && isBuffer(call.args[0]))
    return ev.callLibrary({ ...call, name: 'Write', receiver: call.args[0], args: call.args.slice(1) });
  // `json.NewEncoder(&buffer).Encode(order)` writes to memory, where an encoder on a file does work.
  const encoded = name === 'Encode' ? objectsOf(receiver)[0]?.inputs?.find(isBuffer) : undefined;
  if (encoded) return (ev.callLibrary({ ...call, name: 'Write', receiver: encoded }), nothing);
  if (owner === 'slices' && name === 'Concat') {
    const spread = call.syntax.map((arg, place) => ({ ...arg, isSpread: place > 0 }));
    return builtins.append(ev, { ...call, syntax: spread });
  }
  if (errorPackages.test(owner)) return callOnErrors(ev, call);
  if (/^(?:Permanent|Unrecoverable|RetryableError)$/.test(name)) return call.args[0];
  if (owner === 'context' ? name !== 'Cause' : owner === 'signal' && name === 'NotifyContext')
    return newContext(ev, call);
  if (owner === 'errgroup' && name === 'WithContext')
    return tuple(ev, [new Obj({ at }), new Obj({ at, type: typeRef(library.token) })], at);
  if (name === 'Context' && call.args.length === 0) return new Obj({ at, type: typeRef(library.token) });
  if (owner === 'time' && (name === 'After' || name === 'Tick')) {
    const length = primitiveOf(call.args[0]);
    const milliseconds = typeof length === 'number' && name === 'After' ? length : undefined;
    const wait = (_: Evaluator, place: Span) => (
      ev.emitEvent('wait', place, { milliseconds, isCancellable: false }),
      new Obj({ at })
    );
    return new Obj({ at, native: new OutsideChannel({ receive: wait, isTimer: name === 'After' }) });
  }
  if (call.isOfValue && namesOf(receiver)[0] === 'CancelFunc') return cancelContext(ev, call);
  return callOnContext(ev, call);
}
