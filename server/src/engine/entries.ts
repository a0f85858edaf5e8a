import { groupBy } from '../support/groups';
import type { Entries } from '../index/callers';
import type { EntryKind } from './evaluate/budget';
import type { Evaluator } from './evaluate/evaluator';
import { standIn } from './evaluate/injection';
import { runModule } from './evaluate/modules';
import { unwrittenCall, type Call } from './extension';
import type { Flow } from '../flow/flow';
import type { FunctionDecl, TypeDecl } from '../ir/ir';
import { lastName, nodesIn, summaryOf, type IrNode } from '../ir/walk';
import { nextDeferred, type Deferred } from './library/deferring';
import { iterate } from './library/iteration';
import { hasContent, taintOf } from './taint';
import { ready, unresolvedCode, type Closure, type Obj, type Value } from './values';
import { MAX_CALLEES } from './choices';

/**
 * Where evaluation starts. It is given the functions that use a client and their callers (index/callers.ts), callers first,
 * and evaluates those that no earlier one has reached. Each leaves an entry flow.
 */

/** How many objects of one class run a function. Each subclass is a consumer of its own, so there may be many more. */
const MAX_INSTANCES = 12;
/** A test that a dozen subclasses inherit is the same test in each. */
const MAX_INSTANCES_OF_TEST = 2;
/** Once the tests of one file have taken this many expressions, only those that poll themselves are still followed. */
const MAX_COST_OF_TEST_FILE = 40_000;

/** One entry point, evaluated on one object. */
export interface EntryFlow {
  readonly fn?: FunctionDecl;
  /** It returns items to its caller. */
  readonly handsOut: boolean;
  readonly self?: Obj;
  readonly flow: Flow;
  /** Nothing in this application is seen to run it. */
  readonly isSpeculative: boolean;
}

function receiversOf(ev: Evaluator, fn: FunctionDecl, owner: TypeDecl, mustExist = false): Obj[] {
  const runsIt = (type: TypeDecl) => {
    const [nearest] = ev.index.methods(type, fn.name).filter((each) => each.params.length === fn.params.length);
    return type.kind === 'class' && (fn.isConstructor ? type === owner : !nearest || nearest.owner === fn.owner);
  };
  const firstOf = <Item>(items: readonly Item[], limit: number) => {
    if (items.length > limit) ev.index.cutShort.add(fn);
    return items.slice(0, limit);
  };
  const types = firstOf([owner, ...ev.index.subtypes(owner.name, owner)].filter(runsIt), MAX_CALLEES);
  const existing = types.flatMap((type) =>
    [...ev.host.instancesOf(type.name, ev), ...(ev.instances.get(type) ?? [])].filter((each) => each.decl === type),
  );
  const built = existing.filter((object) => !object.unseen);
  const byClass = groupBy(new Set(built.length > 0 ? built : existing), ({ decl }) => decl);
  if (existing.length > 0 || mustExist)
    return [...byClass.values()].flatMap((objects) => firstOf(objects, MAX_INSTANCES));
  return (types.length > 0 ? types : [owner]).map((type) =>
    standIn(ev, { name: type.name, args: [] }, type, type.name),
  );
}

/** A call between an entry point and its caller, which has no syntax. */
const unseenCallOf = ({ at }: FunctionDecl, name: string, args: readonly Value[]): Call => ({
  ...unwrittenCall(name, at, args),
  use: 'used',
});

/** What an entry point returns goes to a caller that cannot be seen, and that is taken to work on it. */
function handOut(ev: Evaluator, fn: FunctionDecl, result: Value): boolean {
  let isHandedOut = false;
  const give = (value: Value) => {
    const taint = taintOf(value);
    if (!hasContent(taint) || taint.isOutcome) return;
    const call = unseenCallOf(fn, `the caller of ${fn.name}`, [value]);
    ev.emitEvent('call', fn.at, { call, taint, isCancellable: false });
    isHandedOut = true;
  };
  if (summaryOf(fn).yields) iterate(ev, result, fn.at, give);
  else give(result);
  return isHandedOut;
}

/** A program's start may reach a consumer by a way that the search for callers missed. */
const isMain = ({ name }: FunctionDecl): boolean => name === '' || name.toLowerCase() === 'main';

/**
 * In `if (!enabled) return; consume(topic, (record) => …)`, a setting may keep evaluation from the call. The handler is
 * then still the workspace's own, and no outside call to be taken on trust.
 */
function isGivenCallback(ev: Evaluator, fn: FunctionDecl, place: number): boolean {
  const passes = (node: IrNode) =>
    node.kind === 'call' &&
    lastName(node.callee) === fn.name &&
    node.args.length === fn.params.length &&
    node.args[place]?.value.kind === 'function';
  const callers = ev.callSites.get(fn) === 'polling' ? [...ev.entered] : [];
  return callers.some((caller) => summaryOf(caller).calls.has(fn.name) && nodesIn(caller.body?.()).some(passes));
}

function evaluateEntry(ev: Evaluator, fn: FunctionDecl, self: Obj | undefined, kind: EntryKind): EntryFlow {
  let handsOut = false;
  if (self) ready(self);
  const flow = ev.entry(fn.at.file, kind, () => {
    if ((fn.isConstructor === true && self !== undefined) || ev.ask((each) => each.enter?.(fn, self, ev))) return;
    if (ev.dialect.modules && fn === ev.index.modules.module(fn.at.file)?.main) {
      runModule(ev, fn.at.file);
      return;
    }
    const args = ev
      .suppliedArguments(fn, self)
      .map((arg, place) =>
        isGivenCallback(ev, fn, place) ? unresolvedCode(fn.params[place]?.at, fn.params[place]?.name ?? '') : arg,
      );
    const run = () => ev.invoke(fn, { at: fn.at, self, args });
    const result = ev.ask((each) => each.aroundEntry?.(fn, unseenCallOf(fn, fn.name, args), ev, run)) ?? run();
    handsOut = handOut(ev, fn, ev.waitFor(result));
  });
  const isLeftToCallers = ev.index.hasModules && fn.params.length > 0;
  const isSpeculative =
    (isLeftToCallers || !ev.index.application.owns(fn.at.file)) &&
    (!self || self.unseen !== undefined || ev.dialect.isWiredByCalls === true);
  return { fn, self, flow, handsOut, isSpeculative };
}

/** Where code does its own wiring, a callback that was made on the way to a client and calls the next function there. */
const isUncalledCallerOf = (ev: Evaluator, fn: FunctionDecl, caller: FunctionDecl, { captured }: Closure): boolean =>
  ev.dialect.isWiredByCalls === true &&
  !ev.entered.has(caller) &&
  captured?.fn !== undefined &&
  ev.wanted.has(captured.fn) &&
  !ev.deferred.some(({ stage, state }) => stage !== undefined && state !== 'done') &&
  summaryOf(caller).calls.has(fn.name);

/** Evaluates each function that those before it did not reach. What constructors do is the first entry flow. `names` mark the nested functions worth an entry flow of their own. */
export function evaluateEntries(
  ev: Evaluator,
  { functions, minor, isIdle }: Entries,
  names: readonly string[],
): EntryFlow[] {
  const isOfTests = ev.index.application.checks !== undefined;
  for (const fn of functions) ev.wanted.add(fn);
  for (const fn of functions) if (!minor.has(fn)) ev.leadingToPoll.add(fn);
  const entryFlows: EntryFlow[] = [];
  const origins: (EntryFlow | undefined)[] = [];
  const add = (...added: EntryFlow[]) => {
    entryFlows.push(...added);
    while (origins.length < ev.deferred.length) origins.push(added.at(-1));
  };
  const costs = new Map<string, number>();
  const runCallback = (fn: FunctionDecl, closure: Closure) => {
    const flow = ev.entry(fn.at.file, 'entry', () =>
      ev.waitFor(ev.callBack(closure, ev.suppliedArguments(fn, closure.self), fn.at)),
    );
    add({ fn, flow, handsOut: false, isSpeculative: false });
  };
  const enter = (fn: FunctionDecl) => {
    // `&cobra.Command{RunE: func(…) { worker.Run(config) }}` shows what `Run` is given, though nothing is seen to call it.
    for (const [caller, closure] of isOfTests || ev.entered.has(fn) ? [] : ev.closures)
      if (!ev.entered.has(fn) && isUncalledCallerOf(ev, fn, caller, closure)) runCallback(caller, closure);
    const [cost, { spent }] = [costs.get(fn.at.file) ?? 0, ev.budget];
    if (ev.entered.has(fn) || (isOfTests && cost > MAX_COST_OF_TEST_FILE && ev.callSites.get(fn) !== 'polling')) return;
    const owner = fn.owner && !fn.isStatic ? ev.index.whole(fn.owner) : undefined;
    if (!owner && isIdle?.(fn)) return;
    const receivers = owner ? ev.earlier(fn.at.file, () => receiversOf(ev, fn, owner, isIdle?.(fn))) : [undefined];
    const most = isOfTests ? MAX_INSTANCES_OF_TEST : Infinity;
    if (receivers.length > most) ev.index.crowded.add(fn);
    for (const self of receivers.slice(0, most))
      add(evaluateEntry(ev, fn, self, minor.has(fn) && !isMain(fn) ? 'minorEntry' : 'entry'));
    costs.set(fn.at.file, cost + ev.budget.spent - spent);
  };
  const runDeferred = (isDue: (next: Deferred) => boolean = ({ stage }) => stage !== undefined) => {
    for (let next = nextDeferred(ev); next && isDue(next); next = nextDeferred(ev)) {
      const { self, isSpeculative = false } = (next.stage && origins[ev.deferred.indexOf(next)]) ?? {};
      next.state = 'running';
      add({ self, flow: ev.entry(next.at.file, 'entry', next.run), handsOut: false, isSpeculative });
      next.state = 'done';
    }
  };

  // What the code so far names but has not called may be a handler that a deferred loop is yet to call.
  const waiting: FunctionDecl[] = [];
  for (const fn of functions) {
    const isNamed = () => [...ev.entered, ...waiting].some((each) => summaryOf(each).mentions.has(fn.name));
    if (!ev.entered.has(fn) && ev.deferred.some(({ stage }) => stage) && isNamed()) waiting.push(fn);
    else enter(fn);
  }
  runDeferred();
  waiting.forEach(enter);
  runDeferred();

  // A callback that nothing is seen to call, such as an event handler, is called from outside.
  for (const [fn, closure] of ev.closures) {
    const { file } = fn.at;
    const isCallSite = (name: string) => ev.index.mentions(fn.at, name) && summaryOf(fn).mentions.has(name);
    if (ev.entered.has(fn) || !ev.wanted.has(file) || !names.some(isCallSite)) continue;
    runCallback(fn, closure);
    runDeferred();
  }
  const known = ev.deferred.length;
  runDeferred((next) => next.stage !== undefined || ev.deferred.indexOf(next) < known);
  return [{ flow: ev.prelude, handsOut: false, isSpeculative: false }, ...entryFlows];
}
