import { functionsUsing } from '../../index/callers';
import { catches, type FailureClass } from '../../engine/failures';
import { eventsIn, type FlowEvent, type Handler, type Step, type StepOf } from '../../flow/flow';
import type { FunctionDecl } from '../../ir/ir';
import { nodesHolding, parentOf } from '../../ir/parents';
import { functionsOf, lastName, nodesIn, summaryOf, type IrNode } from '../../ir/walk';
import { contains } from '../../report/span';
import type { Evaluated } from '../application';
import type { Consumer } from '../consumer/consumer';
import { onwardsFrom } from '../effects/onwards';
import { loopsAround } from '../effects/order';
import { isInCatch, isWithin, sitesOf, type Site } from '../effects/sites';
import {
  backgroundEntry,
  healthReport,
  logCall,
  repeatingStart,
  threadWatchers,
  watchedEntry,
  windingUp,
} from '../effects/vocabulary';
import { catchersOf, syntaxOf, type Catch } from '../reactions';
import { isProgram } from './programs';

/** A failure that ends a consumer's loop for good, while the process runs on and nobody is told. */

export interface SilentDeath {
  readonly handler: Handler;
  /** The step whose failure gets there. */
  readonly cause: FlowEvent;
  /** Absent where a host runs the entry point in the background. */
  readonly thread?: StepOf<'start'>;
  /** That host would stop if the failure got out. */
  readonly stopsHost: boolean;
}

/** `when (token.IsCancellationRequested)` picks a shutdown, and `when (e is not …)` all the rest. */
function isForFailures({ types, filter }: Handler, { failures }: Evaluated): boolean {
  const isBroad = !filter || (filter.kind === 'test' && filter.condition.is === 'not');
  const onlyCancels = ({ name }: { name: string }) =>
    catches(failures, name, { class: 'cancellation' }) === true && catches(failures, name, { class: 'work' }) === false;
  return isBroad && !(types.length > 0 && types.every(onlyCancels));
}

/** The flow has no step for a log, nor for a call that was not worth entering, so the statements are read. */
function tellsNobody(handler: Handler, { events }: Evaluated): boolean {
  const closes = events.flatMap(({ kind, at }) => (kind === 'close' ? at : []));
  const isHarmless = (node: IrNode) => {
    const value = node.kind === 'expression' ? node.value : undefined;
    const call = value?.kind === 'await' ? value.value : value;
    if (call?.kind !== 'call' || call.isImplicit) return true;
    const name = lastName(call.callee) ?? '';
    return logCall.test(name) || windingUp.test(name) || closes.includes(call.at);
  };
  const { attempt, clause } = syntaxOf(handler) ?? {};
  const body = clause?.body ?? nodesHolding(handler.callContext.fn, handler.at).find(({ at }) => at === handler.at);
  return body !== undefined && [...nodesIn(body), ...nodesIn(attempt?.cleanup)].every(isHarmless);
}

/** `healthy = false`, where something reads `healthy`. */
function setsReadFlag({ assignedAt, assignedIn }: StepOf<'set'>, { index }: Evaluated): boolean {
  const node = assignedAt && nodesHolding(assignedIn?.fn, assignedAt).findLast(({ kind }) => kind === 'assign');
  if (node?.kind !== 'assign') return false;
  const name = lastName(node.target);
  if (name === undefined) return true;
  const reads = (fn: FunctionDecl) =>
    nodesIn(fn.body?.()).some((each) => {
      const parent = lastName(each) === name ? parentOf(fn, each) : undefined;
      return parent !== undefined && !(parent.kind === 'assign' && parent.target === each);
    });
  // A library may write the reader, as Lombok does.
  const isExposed = assignedIn?.fn?.owner?.fields.some((field) => field.name === name && field.annotations?.length);
  return isExposed === true || index.filesWith(name).some((file) => functionsUsing(index, file, [name]).some(reads));
}

function isHeard(step: Step, application: Evaluated): boolean {
  if (step.op === 'set') return setsReadFlag(step, application);
  if (step.op !== 'event') return step.op === 'throw' || step.op === 'start';
  if (step.kind === 'call') return !windingUp.test(step.call.name);
  return ['stop', 'signal', 'poll', 'send', 'doubt', 'fail'].includes(step.kind);
}

/** Code asks whether a thread still runs, or the loop reports that it does. */
function isWatched({ poll }: Consumer, { index }: Evaluated): boolean {
  const onTheWay = poll.callContext.chain.flatMap(({ fn }) => fn ?? []);
  const owners = onTheWay.flatMap(({ owner }) => (owner ? index.filesWith(owner.name) : []));
  const files = new Set([...onTheWay.map(({ at }) => at.file), ...owners]);
  return (
    [...files].some((file) => functionsUsing(index, file, threadWatchers).length > 0) ||
    onTheWay.some((fn) => [...summaryOf(fn).mentions].some((name) => healthReport.test(name)))
  );
}

function outlivesThread(thread: Site<StepOf<'start'>>, { loop: { entryFlow } }: Consumer, application: Evaluated) {
  const { steps, repeated } = onwardsFrom(thread, entryFlow.flow);
  const { name, at } = thread.step;
  if (repeatingStart.test(name) || repeated.some(({ step }) => step.op === 'loop' && waitsIn(step))) return false;
  if (!isProgram(entryFlow, application)) return true;
  // A `main` that does nothing more ends with its thread. A module with decorated functions is run by a server.
  const module = entryFlow.fn?.name === '' ? application.index.modules.module(at.file) : undefined;
  const isServed = module !== undefined && functionsOf(module).some((fn) => !fn.owner && fn.annotations?.length);
  return isServed || [...steps].some((step) => step.op === 'loop' || (step.op === 'event' && step.kind === 'call'));
}

/** A loop that starts some workers has no pause, and one that starts a thread again has. */
const waitsIn = ({ body }: StepOf<'loop' | 'each'>): boolean => eventsIn(body).some(({ kind }) => kind === 'wait');

/** The entry point as each of its base classes names it, such as `Thread.run`. */
function namesOfEntry({ loop: { entryFlow } }: Consumer, { index }: Evaluated): string[] {
  const { fn } = entryFlow;
  const bases = fn?.owner ? index.lineage(index.whole(fn.owner)).flatMap((type) => type.bases) : [];
  return bases.map(({ name }) => `${name}.${fn?.name}`);
}

function deathAt(caught: Catch, consumer: Consumer, application: Evaluated): Omit<SilentDeath, 'cause'> | undefined {
  const { attempt, handler } = caught;
  if (!isForFailures(handler, application) || !tellsNobody(handler, application)) return undefined;
  const ending = [...attempt.step.cleanup, ...handler.body];
  const { steps, repeated, thread } = onwardsFrom(attempt, consumer.loop.entryFlow.flow, ending);
  if (repeated.length > 0 || [...steps].some((step) => isHeard(step, application))) return undefined;
  const entry = thread ? [] : namesOfEntry(consumer, application);
  const isInBackground = thread
    ? outlivesThread(thread, consumer, application)
    : entry.some((name) => backgroundEntry.test(name));
  if (!isInBackground || isWatched(consumer, application)) return undefined;
  return { handler, thread: thread?.step, stopsHost: entry.some((name) => watchedEntry.test(name)) };
}

export function silentDeathOf(consumer: Consumer, application: Evaluated): SilentDeath | undefined {
  const { poll, work, moves } = consumer;
  // A loop that the client runs deals with a failure in its own way.
  const isHosted = poll.behaviour !== undefined || consumer.client.profile.checks.session !== undefined;
  const site = isHosted ? undefined : sitesOf(application).get(poll);
  const loop = site && loopsAround(site).find(({ step }) => step.op === 'loop' && !contains(poll.at, step.at));
  if (!loop) return undefined;
  const fallible: (readonly [FlowEvent, FailureClass])[] = [
    ...work.filter(({ kind }) => kind !== 'log').map((event) => [event, 'work'] as const),
    ...moves.map((event) => [event, 'offset'] as const),
    [poll, 'read'],
  ];
  const tried = new Set<Handler>();
  for (const [cause, failure] of fallible) {
    const failing = sitesOf(application).get(cause);
    if (!failing || !isWithin(failing, loop) || isInCatch(failing)) continue;
    for (const caught of catchersOf(failing, { class: failure }, application.failures)) {
      if (isWithin(caught.attempt, loop) || tried.has(caught.handler)) continue;
      tried.add(caught.handler);
      const death = deathAt(caught, consumer, application);
      if (death) return { ...death, cause };
    }
  }
  return undefined;
}
