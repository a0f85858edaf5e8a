import type { Evaluator } from '../evaluate/evaluator';
import { derived } from '../evaluate/operators';
import type { Call } from '../extension';
import { eventsIn, isFetch, repeats, setsPosition, type Flow, type FlowEvent } from '../../flow/flow';
import { nodesIn, type IrNode } from '../../ir/walk';
import { derivedTaint, hasContent, taintOf } from '../taint';
import { Obj, objectsIn, objectsOf, type Closure, type Value } from '../values';
import { purposeOfName } from '../verbs';
import { isGenerator } from './generators';
import { iterate } from './iteration';
import { writingVerbs } from './table';
import { objectsAwaitedBy, runnableIn } from './tasks';
import { capturedBy, closuresIn, tasksIn } from '../contents';

/** Functions that are given to code outside the workspace. Unless a model says when they run, that is a doubt. */

function isWorkOrCommit(event: FlowEvent): boolean {
  if (event.kind === 'call' || event.kind === 'doubt') return hasContent(event.taint);
  if (event.kind === 'hold') return event.isExplicit === true && hasContent(event.from);
  return 'client' in event && (setsPosition(event) || ('taint' in event && hasContent(event.taint)));
}

/** It only fills in what it is given, as in `client.index(request -> request.document(order))`. */
function fillsParameter(event: FlowEvent, fns: readonly Closure[]): boolean {
  if (event.kind !== 'call' || writingVerbs.test(event.call.name)) return false;
  const rootOf = (node: IrNode): IrNode =>
    node.kind === 'call' ? rootOf(node.callee) : node.kind === 'member' ? rootOf(node.target) : node;
  return fns.some(({ fns: [fn] }) => {
    const written = nodesIn(fn?.body?.()).find(({ kind, at }) => kind === 'call' && at === event.at);
    const root = written && rootOf(written);
    const isOnParameter = root?.kind === 'name' && fn?.params.some(({ name }) => name === root.name);
    return isOnParameter && (event.call.use === 'used' || /^(?:set|add|with)/i.test(event.call.name));
  });
}

/** A callback that runs the whole poll loop, as in `host.Run(() => Consume())`, is on no record's way. */
function bearsOnRecord(flow: Flow, { args }: Call): boolean {
  const events = eventsIn(flow).filter((event) => !fillsParameter(event, closuresIn(args)));
  return events.some(isWorkOrCommit) && !events.some(isFetch);
}

/** What library code passes to a callback: something made of what it was given, or else objects of its own. */
function callWithOwnArguments(ev: Evaluator, call: Call, fn: Closure): Value {
  const item = derived(call.receiver ? [call.receiver, ...call.args] : call.args, call.at);
  const [signature] = fn.fns;
  if (!signature) return ev.callBack(fn, [item], call.at);
  return ev.callBack(fn, item.taint ? [item] : ev.suppliedArguments(signature, fn.self), call.at);
}

/** Runs each callback of the call to its end, and gives their results. */
export const runCallbacks = (ev: Evaluator, call: Call, waits: boolean): Value[] =>
  closuresIn(call.args).map((fn) => {
    const answer = callWithOwnArguments(ev, call, fn);
    // `co(function* () { … })`
    if (isGenerator(answer)) iterate(ev, answer, call.at, () => undefined);
    return waits ? ev.waitFor(answer) : answer;
  });

/** Runs the callbacks of a call that has no model, so that values flow. If they work on a record, that is a doubt. */
export function runUnmodelledCallbacks(ev: Evaluator, call: Call, waits: boolean): Value[] {
  // `new Job(() => save(record)).Run()` has its callback from the constructor.
  const kept = objectsOf(call.receiver).flatMap(({ home, inputs = [] }) => (home ? closuresIn(inputs) : []));
  const job = hasContent(derivedTaint(call.args)) ? runnableIn(ev, objectsIn(call.args)) : undefined;
  const args = [...call.args, ...kept.filter((fn) => hasContent(derivedTaint(capturedBy(fn)))), ...(job ? [job] : [])];
  let answers: Value[] = [];
  const body = ev.capture(() => (answers = runCallbacks(ev, { ...call, args }, waits)));
  const doubt = (threadOf?: readonly object[]) =>
    ev.doubt(call.at, { reason: 'callback', subject: call.name, call, threadOf });
  const served = [
    ...servedBy(body, call, ev.isInLoop),
    ...closuresIn(args).flatMap((fn) => objectsAwaitedBy(fn, body)),
  ];
  if (served.length > 0) doubt(served);
  if (!bearsOnRecord(body, call) && !isGivenUnseenWork(ev, call)) return (ev.steps.push(...body), answers);
  doubt();
  ev.emit({ op: 'try', body, handlers: [], cleanup: ev.capture(doubt) });
  return answers.map((answer) => (answer.kind === 'task' ? answer : derived([answer], call.at)));
}

/** Outside code that is given a generator, as in `co(handle(record))`, runs it when it likes. */
export function doubtIfGivenGenerator(ev: Evaluator, call: Call): void {
  const generator = ev.isFirstPass ? undefined : call.args.find(isGenerator);
  if (!generator) return;
  const { recentWork } = ev;
  const { flow } = ev.maybe(() => iterate(ev, generator, call.at, () => undefined));
  ev.recentWork = recentWork;
  if (bearsOnRecord(flow, call)) ev.doubt(call.at, { reason: 'callback', subject: call.name, call });
}

/** The clients and queues that a callback or task serves as a thread: it commits or takes in a loop, or polls beside others. */
function servedBy(body: Flow, { args }: Call, isInLoop: boolean): object[] {
  const events = eventsIn(body);
  const fetches = args
    .flatMap(tasksIn)
    .flatMap(({ ids }) => ids.flatMap(({ body = [] }) => (repeats(body) ? [] : eventsIn(body))));
  const own = events.some(isFetch) ? events.filter((event) => isInLoop && isFetch(event)) : repeats(body) ? events : [];
  return [...own, ...fetches.filter(isFetch)].flatMap((event): object[] =>
    event.kind === 'take'
      ? [event.from]
      : 'client' in event && (setsPosition(event) || isFetch(event))
        ? [event.client]
        : [],
  );
}

const isWrite = ({ name = '' }: Pick<Obj, 'name'>) =>
  purposeOfName(name) === 'stores' || purposeOfName(name) === 'events';

/** `acme.run(new BookingJob(record))`, where `BookingJob` is outside code too. */
const isJob = ({ home, decl, type, taint }: Obj) =>
  home !== undefined && !decl && hasContent(taint) && /(?:Job|Runnable|Callable|Task|Worker)$/.test(type?.name ?? '');

/** Without types, only its name says that `acme.run(store.save, record)` or `acme.run(ship, record)` is given a function. */
function isGivenUnseenFunction({ name, args, syntax }: Call): boolean {
  const [[callee], written] = [objectsOf(args[0]), syntax[0]?.value];
  if (!callee || callee.taint || !hasContent(derivedTaint(args))) return false;
  if (written?.kind === 'member') return callee.parent !== undefined && isWrite(callee);
  // In `save(store, record)` and `execute(delete_sql, record)` the first argument is a thing.
  const isUnseen = !callee.home && !callee.type && !callee.inputs;
  const saysNothing = !purposeOfName(name) && !writingVerbs.test(name);
  return written?.kind === 'name' && isUnseen && saysNothing && purposeOfName(written.name) === 'events';
}

/** Whether an argument may be work that is yet to run: a job, a function, or a promise as in `acme.run(store.save(record))`. */
function isGivenUnseenWork(ev: Evaluator, call: Call): boolean {
  const elements = objectsIn(call.args).flatMap((arg) => (arg.collection ? objectsOf(arg.collection.element) : arg));
  if (!isWrite(call) && objectsIn(call.args).some(isJob)) return true;
  const isPromise = (each: Obj) => each.taint?.isOutcome && isWrite(each) && unawaited.has(each.at ?? each);
  return ev.dialect.isDynamic === true && (isGivenUnseenFunction(call) || (!isWrite(call) && elements.some(isPromise)));
}

/** `await acme.limit(consumer.getone())` may be given the poll and not its record, and then does no work on that record. */
export function pollPassedThrough(ev: Evaluator, call: Call): Value | undefined {
  const { name, args, syntax } = call;
  const isPoll = syntax[0]?.value.kind === 'call' && taintOf(args[0])?.isItem === true;
  if (!isPoll || !ev.dialect.isDynamic || !ev.frame.fn?.isAsync || isWrite({ name })) return undefined;
  ev.doubt(call.at, { reason: 'callback', subject: name, call });
  return args[0];
}

/** The outside calls in asynchronous code whose results are used without a wait. */
const unawaited = new WeakSet<object>();

export function noteUnawaited(ev: Evaluator, { at, use }: Call): void {
  if (use === 'used' && ev.frame.callContext.chain.some(({ fn }) => fn?.isAsync)) unawaited.add(at);
}

/** `onSuccess.Add(() => consumer.Commit(record))` leaves no work undone, and the commit shows where the list is run. */
function keepsCommit({ receiver }: Call, fn: Closure, flow: Flow): boolean {
  const isKept = objectsOf(receiver).some(({ collection }) => [...(collection?.added.values() ?? [])].includes(fn));
  return isKept && eventsIn(flow).every((event) => setsPosition(event) || !isWorkOrCommit(event));
}

/**
 * Makes a call, and checks that its model did not pass over a callback that works on a record, as the row for
 * lodash's helpers would in `_.defer(() => save(record))`.
 */
export function accountingForCallbacks(ev: Evaluator, call: Call, run: () => Value): Value {
  const fns = closuresIn(call.args);
  if (fns.length === 0 || ev.isFirstPass) return run();
  const timesEntered = (fn: Closure) => fn.fns.reduce((sum, each) => sum + (ev.timesEntered.get(each) ?? 0), 0);
  const before = fns.map(timesEntered);
  const result = run();
  for (const fn of fns.filter((each, place) => timesEntered(each) === before[place])) {
    const given = derived(call.receiver ? [call.receiver, ...call.args] : call.args, call.at);
    if (!hasContent(derivedTaint([given, ...capturedBy(fn)]))) continue;
    const args = (fn.fns[0]?.params ?? []).map(() => (given.taint ? given : new Obj({ at: call.at })));
    const { recentWork } = ev;
    const { flow } = ev.maybe(() => ev.callBack(fn, args, call.at));
    ev.recentWork = recentWork;
    if (bearsOnRecord(flow, call) && !keepsCommit(call, fn, flow))
      ev.doubt(call.at, { reason: 'callback', subject: call.name, call });
  }
  return result;
}
