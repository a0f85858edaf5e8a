import type { Evaluator } from '../../engine/evaluate/evaluator';
import { derived, isPresent } from '../../engine/evaluate/operators';
import type { Call } from '../../engine/extension';
import { failable, guarded, raiseAgain } from '../../engine/library/failures-as-values';
import { anyOf } from '../../engine/library/table';
import { taskModels } from '../../engine/library/tasks';
import { derivedTaint, hasContent, taintOf } from '../../engine/taint';
import { nothing, Obj, objectsOf, type Closure, type Task, type Value } from '../../engine/values';
import type { FunctionDecl } from '../../ir/ir';
import { pendingWork } from './jdk/concurrency';
import { closuresIn, tasksIn } from '../../engine/contents';

/**
 * The chains of Mutiny, Reactor and RxJava. Each operator is a task that waits for the one before it, so a chain is
 * finished only for code that returns it or blocks on it.
 */

const publisherTypes = anyOf('Uni Multi Mono Flux Publisher Single Maybe Completable Flowable Observable');

export const isPublisherType = (name: string | undefined): boolean => publisherTypes.test(name ?? '');

/** Mutiny names an event, and then what to do on it: `onFailure().recoverWithNull()`. */
const groups = anyOf('onItem onFailure onItemOrFailure onTermination retry subscribe await createFrom');
const onlyInMutiny = anyOf(
  'onItem onItemOrFailure onFailure chain replaceWith\\w* subscribe(AsCompletionStage)? emitOn runSubscriptionOn',
);
const takesCallback = anyOf(
  'map flatMap\\w* concatMap invoke call filter doOn(Next|Success|Error) from(Callable|Runnable|Supplier) defer',
);
const keepsItem = anyOf('invoke call filter where doOn\\w+ eventually delayUntil');
const leavesThread = anyOf(
  'publishOn runOn emitOn (buffer|window|delay|sample|flatMap|concatMap|switchMap|transformTo)\\w*',
);
const blocks = anyOf('block\\w* await[A-Z]\\w* indefinitely atMost');

/** The chains whose last call was to one of `groups`, and all others under no name. */
const chains = new WeakMap<Value, string>();
/** The chains on a framework's stream of records that still run inside its call, on its thread. */
const inPlace = new WeakSet<Value>();

const isStreamOfRecords = (object: Obj): boolean =>
  inPlace.has(object) ||
  (/^(?:Flux|Multi)$/.test(object.type?.name ?? '') &&
    hasContent(object.taint) &&
    !object.taint.isOutcome &&
    !object.name);

function marked(chain: Value, group = ''): Value {
  const copy = chain.kind === 'task' ? { ...chain } : chain;
  chains.set(copy, group);
  return copy;
}

const finished = (result: Value): Task => ({ kind: 'task', ids: [], result, taint: taintOf(result) });

/** The chain that a call goes on with, if it is a call on one. */
function chainBefore(ev: Evaluator, { name, receiver, args }: Call, usesMutiny: () => boolean): Value | undefined {
  if (!receiver || chains.has(receiver) || (receiver.kind === 'task' && /^(?:block|awaitSuspending)/.test(name)))
    return receiver;
  const [object] = receiver.kind === 'object' ? [receiver] : [];
  if (object && isStreamOfRecords(object)) return (inPlace.add(object), object);
  const hasCallback = closuresIn(args).length > 0;
  const isGivenBack = ev.frame.callContext.chain.some(({ fn }) => isPublisherType(fn?.returns?.name));
  if (object?.path !== undefined) {
    // `Mono.just(record).map(…).flatMap(…)`
    const wrapsRecord = object.path === 'Mono' && /^just(?:OrEmpty)?$/.test(name) && hasContent(derivedTaint(args));
    const isStart =
      wrapsRecord ||
      /^(?:Uni|Multi)$/.test(object.path) ||
      (isGivenBack && isPublisherType(object.path) && (hasCallback || name === 'error'));
    return isStart ? finished(nothing) : undefined;
  }
  // Vert.x has an `onFailure`, and Reactor a `subscribe`, that take the callback themselves.
  const isMutiny = onlyInMutiny.test(name) && !(groups.test(name) && hasCallback) && usesMutiny();
  const isResult = receiver.kind === 'task' || (object?.taint?.isOutcome === true && !object.collection);
  const isTyped = isPublisherType(object?.type?.name) || receiver.kind === 'task';
  const mayBeTyped = isTyped || (object?.type === undefined && name !== 'map' && name !== 'filter');
  if (!isMutiny && !(isResult && isGivenBack && mayBeTyped && hasCallback && takesCallback.test(name)))
    return undefined;
  if (receiver.kind === 'task') return receiver;
  return object && (pendingWork(ev, object) ?? finished(object));
}

/** What an operator does, once the chain before it has been started. */
function operate(ev: Evaluator, call: Call, before: Value, group: string): Value {
  const { name, args, at } = call;
  const [first, second] = closuresIn(args);
  const run = (fn: Closure | undefined, ...values: Value[]) => {
    const isSupplier = fn?.fns.length === 1 && fn.fns[0]?.params.length === 0;
    return fn ? ev.waitFor(ev.callBack(fn, isSupplier ? [] : values, at)) : nothing;
  };
  const wait = () => ev.waitFor(before);

  if (name === 'with' || name === 'subscribe') {
    guarded(
      ev,
      at,
      () => run(first, wait()),
      (failure) => run(second, failure),
    );
    return nothing;
  }
  const recovers =
    (group === 'onFailure' && name.startsWith('recoverWith')) ||
    /^onError(?:Resume|Return|Complete|Continue)/.test(name);
  const seesFailure = recovers || group === 'onFailure' || /^(?:doOnError|onErrorMap)$/.test(name);
  const seesEnd =
    /^on(?:ItemOrFailure|Termination)$/.test(group) || /^(?:eventually|doFinally|doOnTerminate)$/.test(name);
  if (seesFailure && !recovers && !seesEnd) {
    // `doOnError(…)` only looks at the failure on its way.
    let item: Value = nothing;
    guarded(
      ev,
      at,
      () => (item = wait()),
      (failure) => (run(first, failure), raiseAgain(ev, at)),
    );
    return item;
  }
  if (seesFailure || seesEnd) {
    const { result, failure } = failable(ev, at, wait);
    const given = seesEnd ? run(first, result, failure) : result;
    if (seesEnd && name.startsWith('transform')) return given;
    const onFailure = () => (seesFailure && run(first, failure), recovers || raiseAgain(ev, at));
    ev.branch(isPresent(failure), onFailure, () => true);
    return result;
  }
  const item = wait();
  // `then(other)`, `zip(first, second)` and `completionStage(message.ack())`
  const others = args
    .filter((arg) => tasksIn(arg).length > 0 || hasContent(taintOf(arg)))
    .map((arg) => ev.waitFor(arg));
  const given = first ? run(first, item) : others.at(-1);
  return given && !keepsItem.test(name) ? given : item;
}

export function callPublisher(call: Call, ev: Evaluator, usesMutiny: () => boolean): Value | undefined {
  const { name, args, at } = call;
  const before = chainBefore(ev, call, usesMutiny);
  if (!before) return undefined;
  const group = chains.get(before) ?? '';
  const hasCallback = closuresIn(args).length > 0;
  if (blocks.test(name) && group !== 'retry') return ev.waitFor(before);
  if (name === 'error' || (name === 'failure' && group === 'createFrom'))
    return marked(taskModels.faulted(ev, call) ?? nothing);

  const isLast = name === 'with' || (name === 'subscribe' && (hasCallback || !usesMutiny()));
  if (inPlace.has(before) && !leavesThread.test(name)) {
    const isGroup = groups.test(name) && !isLast;
    const after = derived([before, isGroup ? before : operate(ev, call, before, group)], at);
    inPlace.add(after);
    return marked(after, isGroup ? name : '');
  }
  if (groups.test(name) && !isLast) return marked(before, name);
  const hasOperand = args.some((arg) => tasksIn(arg).length > 0 || hasContent(taintOf(arg)));
  const isRecovery = /^(?:recoverWith|onError)/.test(name);
  if (!hasCallback && !hasOperand && !isRecovery && !isLast && !inPlace.has(before))
    return /CompletionStage$|^toFuture$/.test(name) && before.kind === 'task'
      ? { ...before }
      : marked(before, group === 'retry' && name.startsWith('with') ? group : '');
  const task = ev.start(at, isLast ? 'subscribe' : name, isLast ? 'detached' : 'task', () =>
    operate(ev, call, before, group),
  );
  return isLast ? new Obj({ at }) : marked(task);
}

/** The publisher that a handler returns has not done its work yet, though unseen code made it. */
export function asReturned(ev: Evaluator, { returns }: FunctionDecl, result: Value): Value {
  const [object, other] = isPublisherType(returns?.name) ? objectsOf(result) : [];
  return (object && !other ? pendingWork(ev, object) : undefined) ?? result;
}
