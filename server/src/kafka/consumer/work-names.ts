import type { Activity } from '../../engine/values';
import {
  eventsIn,
  joinedIn,
  sideBySide,
  type Flow,
  type FlowEvent,
  type Handler,
  type Place,
  type CallContext,
} from '../../flow/flow';
import { callAt } from '../../ir/parents';
import type { Evaluated } from '../application';
import { effectsOf, type Effect } from '../effects';
import { isWork } from '../model/events';
import type { Consumer } from './consumer';
import type { Running } from './record-state';

/** Which call a message names: the write or the send, and never just the first that might throw. */

export interface Subject {
  readonly consumer: Consumer;
  readonly application: Evaluated;
}

/** What the user calls a step. */
export function stepName(step: FlowEvent | Running | Place): string {
  if ('call' in step && step.call) return step.call.name;
  if (!('name' in step)) return 'the work';
  if (!continuing.test(step.name) || !('body' in step)) return step.name;
  return chainedName(step) ?? continuedName(step.body) ?? step.name;
}

/** Calls that only chain a callback to a task, and so say nothing of what runs. */
const continuing = /^(?:then(?:[A-Z]\w*)?|catch|finally|ContinueWith|whenComplete(?:Async)?|exceptionally)$/;

/** In `saveRow(row).then(log)`, the function that the chain starts from. */
function chainedName({ at, callContext }: Place): string | undefined {
  let call = callAt(callContext.fn, at);
  while (call?.callee.kind === 'member' && continuing.test(call.callee.name) && call.callee.target.kind === 'call')
    call = call.callee.target;
  return call?.callee.kind === 'name' ? call.callee.name : undefined;
}

/** The work in a chain's callbacks, else the task that it follows. */
function continuedName(body: Flow): string | undefined {
  const work = eventsIn(body).find(isWork);
  const names = [...joinedIn(body)].flatMap((id: Activity) => id.startedAs?.name ?? []);
  return work ? stepName(work) : names.find((name) => !continuing.test(name));
}

/** For a call of which nothing is known but its name. */
const writing =
  /^_*(?:save|insert|update|upsert|delete|remove(?!_If)|write|put|post|patch|send|publish|store|persist|exec|upload|index|bulk|handle|process|apply|dispatch|deliver|forward|notify|charge|debit|credit|transfer)(?![a-z])/i;
const isWriting = (name: string): boolean => writing.test(name.replace(/([a-z])([A-Z])/, '$1_$2'));

/** The calls that lead from the loop, or from the function to which a client hands the record, to a place. */
export function callsTo({ poll, handler }: Consumer, { callContext }: Pick<Place, 'callContext'>): CallContext[] {
  const below = callContext.chain.filter((link) => !poll.callContext.chain.includes(link));
  return below
    .slice(below.findIndex(({ fn }) => fn && fn === handler) + 1)
    .filter(({ fn, at }) => fn?.name && at && at !== poll.call.at);
}

export interface NamedWork extends Pick<Place, 'at'> {
  readonly name: string;
}

/** Of some events, the one that matters. Where none stands out, it is the user's own function that holds them. */
export function mainWork(
  { consumer, application }: Subject,
  events: readonly FlowEvent[],
  from?: CallContext,
): NamedWork | undefined {
  const effects = effectsOf(consumer, application).filter(({ event }) => events.includes(event));
  const isLasting = ({ operation: { medium } }: Effect) =>
    medium === 'database' || medium === 'http' || medium === 'mail';
  const main =
    effects.find(isLasting)?.event ??
    events.find(({ kind }) => kind === 'send') ??
    events.find((event) => event.kind === 'call' && isWriting(event.call.name));
  const last = events.findLast(({ kind }) => kind === 'call') ?? events.at(-1);
  const [outer] = !main && last ? callsTo(consumer, last).filter((link) => !from?.chain.includes(link)) : [];
  if (outer?.fn && outer.at) return { name: outer.fn.name, at: outer.at };
  const event = main ?? last;
  return event && { name: stepName(event), at: event.at };
}

/** The work whose failure ends up in a handler, as that of `source` does. */
export function failingWork(facts: Subject, source: Place, handler: Handler | undefined): NamedWork {
  const { work, loop } = facts.consumer;
  const isGuarded = (event: FlowEvent) =>
    (loop.around.get(event) ?? []).some(
      (step, depth, around) =>
        step.op === 'try' &&
        step.handlers.some((each) => each === handler) &&
        step.body.includes(around[depth + 1] ?? event),
    );
  // With no handler, the call that failed is only an example of all the work.
  const any =
    !handler && work.some((event) => event === source && event.kind === 'call') ? mainWork(facts, work) : undefined;
  if (any) return any;
  // Where a failure is a value, it comes from the one call whose result is tested.
  const isInSameCall = (event: FlowEvent) =>
    handler !== undefined && sideBySide(handler, event)[1] === sideBySide(handler, source)[1];
  const main = mainWork(facts, work.filter(handler?.isOfValue ? isInSameCall : isGuarded), handler?.callContext);
  const [outer] = 'call' in source ? [] : callsTo(facts.consumer, source).slice(-1);
  return main ?? { name: outer?.fn?.name ?? stepName(source), at: source.at };
}

/** The end of the title of a fix after which a failure at `place` has the record handled again from its start. */
export function repeatsBefore(facts: Subject, place: Place): string {
  const { consumer, application } = facts;
  const { events, around } = consumer.loop;
  const position = events.findIndex((event) => event === place || around.get(event)?.some((step) => step === place));
  const writes = effectsOf(consumer, application).filter(
    ({ event, operation }) =>
      events.indexOf(event) < position && (operation.medium !== undefined || isWriting(event.call.name)),
  );
  const [first] = writes.toSorted((a, b) => Number(b.idempotency === 'repeats') - Number(a.idempotency === 'repeats'));
  if (!first) return '';
  const own = callsTo(consumer, first.event).find((link) => !place.callContext.chain.includes(link));
  return `; ${own?.fn?.name ?? first.event.call.name} can now repeat`;
}
