import { callsTo } from '../../kafka/consumer/work-names';
import { ofKind } from '../../kafka/model/events';
import { eventsIn, type StepOf } from '../../flow/flow';
import type { Intent } from '../../report/intent';
import type { FunctionDecl } from '../../ir/ir';
import type { ConsumerFacts } from '../facts';
import { isCalledElsewhere } from './sharing';

/** Edits that make the loop wait for what it has started. */

/** A worker's round is no call to wait for, and how long to wait is the user's to decide. */
export const canBeWaitedFor = ({ id, isQueued }: StepOf<'start'>): boolean =>
  !isQueued && !id.isWaitedForInVain && !id.isPublisher;

export function waitingFor(start: StepOf<'start'>): Intent[] | undefined {
  if (!canBeWaitedFor(start)) return undefined;
  const { id, at, how } = start;
  const { isUntyped, fallibleResults } = id;
  // `def send(…): return asyncio.ensure_future(self.send_one(…))`
  const isCoroutine = [id.fn, ...(id.entered ?? [])].some((fn) => fn?.isAsync);
  const call = id.droppedAt ?? at;
  const isCompletable = ofKind(eventsIn(start.body), 'send').some(
    (send) => send.at === call && send.client.profile.checks.isSendCompletable,
  );
  const wait: Intent = { to: 'wait', at: call, isUntyped, fallibleResults, isCoroutine, isCompletable };
  // Library code drops the task of a function that it is given, out of the user's reach.
  if (id.fn && !id.fn.name && !id.droppedAt) return undefined;
  if (how !== 'detached' || id.isPlainCall) return [wait];
  return id.fn && [{ to: 'makeWaitable', at: id.fn.at }, wait];
}

/** The function that an annotation on it starts, as `@Async` does. */
export function annotatedStartOf({ body, name, callContext }: StepOf<'start'>): FunctionDecl | undefined {
  const link = eventsIn(body)[0]?.callContext.chain.find((each) => !callContext.chain.includes(each));
  return link?.fn?.name === name && link.fn.annotations?.length && !link.fn.isAsync ? link.fn : undefined;
}

export function runningInPlace(facts: ConsumerFacts, start: StepOf<'start'>): Intent[] | undefined {
  const fn = annotatedStartOf(start);
  if (start.how !== 'detached' || (fn && isCalledElsewhere(facts, fn))) return undefined;
  return [{ to: 'runInPlace', at: fn?.at ?? start.at }];
}

/** Where the start is in a helper that cannot wait as it is, each function up to the loop waits for the next. */
export function waitingAllTheWay(facts: ConsumerFacts, start: StepOf<'start'>): Intent[] | undefined {
  const links = callsTo(facts.consumer, start);
  const plain = links.slice(links.findLastIndex(({ fn }) => fn?.isAsync) + 1);
  if (plain.length === 0 || start.how !== 'task' || plain.some(({ fn }) => fn && isCalledElsewhere(facts, fn)))
    return undefined;
  const places = [start.id.droppedAt ?? start.at, ...plain.flatMap(({ at }) => at ?? [])];
  return places.map((at) => ({ to: 'wait', at, callersWait: true }));
}
