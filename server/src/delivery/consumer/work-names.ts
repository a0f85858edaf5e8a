import { sideBySide, type Act, type Handler, type Place, type Trail } from '../../program/flow';
import type { Evaluated } from '../application';
import { effectsOf, type Effect } from '../effects';
import type { Consumer } from './consumer';
import type { Running } from './record-state';

/** Which call a message names: the write or the send, and never just the first that might throw. */

export interface Subject {
  readonly consumer: Consumer;
  readonly application: Evaluated;
}

/** What the user calls a step. */
export function stepName(step: Act | Running | Place): string {
  if ('call' in step && step.call) return step.call.name;
  return 'name' in step ? step.name : 'the work';
}

/** For a call of which nothing is known but its name. */
const writing =
  /^_*(?:save|insert|update|upsert|delete|remove|write|put|post|patch|send|publish|store|persist|exec|upload|index|bulk|handle|process|apply|dispatch|deliver|forward|notify|charge|debit|credit|transfer)(?![a-z])/i;
const isWriting = (name: string): boolean => writing.test(name.replace(/([a-z])([A-Z])/, '$1_$2'));

/** The calls that lead from the loop, or from the function to which a client hands the record, to a place. */
export function callsTo({ poll, handler }: Consumer, { trail }: Pick<Place, 'trail'>): Trail[] {
  const below = trail.chain.filter((link) => !poll.trail.chain.includes(link));
  return below
    .slice(below.findIndex(({ fn }) => fn && fn === handler) + 1)
    .filter(({ fn, at }) => fn?.name && at && at !== poll.call.at);
}

export interface NamedWork extends Pick<Place, 'at'> {
  readonly name: string;
}

/** Of some acts, the one that matters. Where none stands out, it is the user's own function that holds them. */
export function mainWork(
  { consumer, application }: Subject,
  acts: readonly Act[],
  from?: Trail,
): NamedWork | undefined {
  const effects = effectsOf(consumer, application).filter(({ act }) => acts.includes(act));
  const isLasting = ({ operation: { medium } }: Effect) =>
    medium === 'database' || medium === 'http' || medium === 'mail';
  const main =
    effects.find(isLasting)?.act ??
    acts.find(({ kind }) => kind === 'send') ??
    acts.find((act) => act.kind === 'call' && isWriting(act.call.name));
  const last = acts.findLast(({ kind }) => kind === 'call') ?? acts.at(-1);
  const [outer] = !main && last ? callsTo(consumer, last).filter((link) => !from?.chain.includes(link)) : [];
  if (outer?.fn && outer.at) return { name: outer.fn.name, at: outer.at };
  const act = main ?? last;
  return act && { name: stepName(act), at: act.at };
}

/** The work whose failure ends up in a handler, as that of `source` does. */
export function failingWork(facts: Subject, source: Place, handler: Handler | undefined): NamedWork {
  const { work, loop } = facts.consumer;
  const isGuarded = (act: Act) =>
    (loop.around.get(act) ?? []).some(
      (step, depth, around) =>
        step.op === 'try' &&
        step.handlers.some((each) => each === handler) &&
        step.body.includes(around[depth + 1] ?? act),
    );
  // With no handler, the call that failed is only an example of all the work.
  const any = !handler && work.some((act) => act === source && act.kind === 'call') ? mainWork(facts, work) : undefined;
  if (any) return any;
  // Where a failure is a value, it comes from the one call whose result is tested.
  const isInSameCall = (act: Act) =>
    handler !== undefined && sideBySide(handler, act)[1] === sideBySide(handler, source)[1];
  const main = mainWork(facts, work.filter(handler?.isOfValue ? isInSameCall : isGuarded), handler?.trail);
  const [outer] = 'call' in source ? [] : callsTo(facts.consumer, source).slice(-1);
  return main ?? { name: outer?.fn?.name ?? stepName(source), at: source.at };
}

/** The end of the title of a fix after which a failure at `place` has the record handled again from its start. */
export function repeatsBefore(facts: Subject, place: Place): string {
  const { consumer, application } = facts;
  const { acts, around } = consumer.loop;
  const position = acts.findIndex((act) => act === place || around.get(act)?.some((step) => step === place));
  const writes = effectsOf(consumer, application).filter(
    ({ act, operation }) =>
      acts.indexOf(act) < position && (operation.medium !== undefined || isWriting(act.call.name)),
  );
  const [first] = writes.toSorted((a, b) => Number(b.idempotency === 'repeats') - Number(a.idempotency === 'repeats'));
  if (!first) return '';
  const own = callsTo(consumer, first.act).find((link) => !place.trail.chain.includes(link));
  return `; ${own?.fn?.name ?? first.act.call.name} can now repeat`;
}
