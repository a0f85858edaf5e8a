import type { Evaluator } from '../evaluate/evaluator';
import { variableOf } from '../evaluate/frame';
import { suppliedArguments } from '../evaluate/injection';
import { callBack } from '../evaluate/invocation';
import { derived } from '../evaluate/operators';
import type { Call } from '../extension';
import { actsIn, type Act, type Flow } from '../flow';
import { nodesIn, summaryOf, type IrNode } from '../ir-walk';
import { derivedTaint, hasContent } from '../taint';
import { Obj, objectsOf, type Closure, type Value } from '../values';
import { closuresIn } from './collection-calls';
import { writingVerbs } from './table';
import { waitFor } from './tasks';

/** Functions that are given to code outside the workspace. Unless a model says when they run, that is a doubt. */

/** The values of the outer variables that a function uses. */
export const capturedBy = ({ fns, captured }: Closure): Value[] =>
  fns.flatMap((fn) => [...summaryOf(fn).mentions]).flatMap((name) => variableOf(captured, name)?.read() ?? []);

function isWorkOrCommit(act: Act): boolean {
  if (act.kind === 'call' || act.kind === 'doubt') return hasContent(act.taint);
  if (act.kind === 'hold') return act.isExplicit === true && hasContent(act.from);
  return 'client' in act && ('to' in act || ('taint' in act && hasContent(act.taint)));
}

/** It only fills in what it is given, as in `client.index(request -> request.document(order))`. */
function fillsParameter(act: Act, fns: readonly Closure[]): boolean {
  if (act.kind !== 'call' || writingVerbs.test(act.call.name)) return false;
  const rootOf = (node: IrNode): IrNode =>
    node.kind === 'call' ? rootOf(node.callee) : node.kind === 'member' ? rootOf(node.target) : node;
  return fns.some(({ fns: [fn] }) => {
    const written = nodesIn(fn?.body?.()).find(({ kind, at }) => kind === 'call' && at === act.at);
    const root = written && rootOf(written);
    const isOnParameter = root?.kind === 'name' && fn?.params.some(({ name }) => name === root.name);
    return isOnParameter && (act.call.use === 'used' || /^(?:set|add|with)/i.test(act.call.name));
  });
}

/** A callback that runs the whole poll loop, as in `host.Run(() => Consume())`, is on no record's way. */
function bearsOnRecord(flow: Flow, { args }: Call): boolean {
  const acts = actsIn(flow).filter((act) => !fillsParameter(act, closuresIn(args)));
  return acts.some(isWorkOrCommit) && !acts.some((act) => 'client' in act && 'carrier' in act);
}

/** What library code passes to a callback: something made of what it was given, or else objects of its own. */
function callWithOwnArguments(ev: Evaluator, call: Call, fn: Closure): Value {
  const item = derived(call.receiver ? [call.receiver, ...call.args] : call.args, call.at);
  const [signature] = fn.fns;
  if (!signature) return callBack(ev, fn, [item], call.at);
  return callBack(ev, fn, item.taint ? [item] : suppliedArguments(ev, signature, fn.self), call.at);
}

/** Runs each callback of the call to its end, and gives their results. */
export const runCallbacks = (ev: Evaluator, call: Call, waits: boolean): Value[] =>
  closuresIn(call.args).map((fn) => {
    const answer = callWithOwnArguments(ev, call, fn);
    return waits ? waitFor(ev, answer) : answer;
  });

/** Runs the callbacks of a call that has no model, so that values flow. If they work on a record, that is a doubt. */
export function runUnmodelledCallbacks(ev: Evaluator, call: Call, waits: boolean): Value[] {
  // `new Job(() => save(record)).Run()` has its callback from the constructor.
  const kept = objectsOf(call.receiver).flatMap(({ home, inputs = [] }) => (home ? closuresIn(inputs) : []));
  const args = [...call.args, ...kept.filter((fn) => hasContent(derivedTaint(capturedBy(fn))))];
  let answers: Value[] = [];
  const body = ev.capture(() => (answers = runCallbacks(ev, { ...call, args }, waits)));
  if (!bearsOnRecord(body, call)) return (ev.steps.push(...body), answers);
  const doubt = () => ev.doubt(call.at, { reason: 'callback', subject: call.name, call });
  doubt();
  ev.emit({ op: 'try', body, handlers: [], cleanup: ev.capture(doubt) });
  return answers;
}

/**
 * Makes a call, and checks that its model did not pass over a callback that works on a record, as the row for
 * lodash's helpers would in `_.defer(() => save(record))`.
 */
export function accountingForCallbacks(ev: Evaluator, call: Call, run: () => Value): Value {
  const fns = closuresIn(call.args);
  if (fns.length === 0 || ev.isRehearsing) return run();
  const timesEntered = (fn: Closure) => fn.fns.reduce((sum, each) => sum + (ev.timesEntered.get(each) ?? 0), 0);
  const before = fns.map(timesEntered);
  const result = run();
  for (const fn of fns.filter((each, place) => timesEntered(each) === before[place])) {
    const given = derived(call.receiver ? [call.receiver, ...call.args] : call.args, call.at);
    if (!hasContent(derivedTaint([given, ...capturedBy(fn)]))) continue;
    const args = (fn.fns[0]?.params ?? []).map(() => (given.taint ? given : new Obj({ at: call.at })));
    const { recentWork } = ev;
    const { flow } = ev.maybe(() => callBack(ev, fn, args, call.at));
    ev.recentWork = recentWork;
    if (bearsOnRecord(flow, call)) ev.doubt(call.at, { reason: 'callback', subject: call.name, call });
  }
  return result;
}
