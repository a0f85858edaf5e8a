import { eventsIn, type FlowEvent, type Step } from '../../flow/flow';
import { type AbstractLocation, type Taint } from '../../engine/taint';
import { isWork, ofKind, type Move } from '../model/events';
import type { Client } from '../model/client';
import { guardOf } from './guards';
import { movesOffsetsOf, sliceFor, type Sliced } from './slicing';
import { holdsIn, isStartedRepeatedly, reachOf, sourcesOf, threadOf, type Located, type Uses } from './uses';

/** A thread that takes a consumer's records off a queue. */
export interface Reader extends Sliced {
  readonly queue: AbstractLocation;
  /** Queues on which it tells the polling thread that a record is done. */
  readonly reports: ReadonlySet<AbstractLocation>;
  readonly isConcurrent: boolean;
  /** A count that it keeps says how many of it run at once, and that may be one. */
  readonly isLimited: boolean;
  /** Its queue discards records when it is full. */
  readonly missesRecords: boolean;
}

const takesIn = (users: readonly Located<Step>[]) =>
  users.flatMap((use) =>
    use.step.op === 'event' && use.step.kind === 'take'
      ? [{ ...use, at: use.step.at, queue: use.step.from, isOnePartition: use.step.isOnePartition }]
      : [],
  );

export function readersOf(
  client: Client,
  { here, elsewhere }: Uses,
  handOffs: ReadonlySet<AbstractLocation>,
  reach: ReadonlySet<AbstractLocation>,
): Reader[] {
  const holds = holdsIn(here);
  const reports = new Set(takesIn(here).map((take) => take.queue));
  const takes = takesIn(elsewhere).filter((take) => handOffs.has(take.queue));
  const holdsInto = (queue: AbstractLocation) => holds.filter(({ location }) => location === queue);
  const isConcurrent = (take: (typeof takes)[number]) => {
    const fills = holdsInto(take.queue);
    const isOnePartition = take.isOnePartition === true || fills.some((hold) => hold.isOnePartition);
    // The worker for a partition may be reached again from another entry point.
    const isRival = (other: typeof take) =>
      other.queue === take.queue &&
      threadOf(other) !== threadOf(take) &&
      !(isOnePartition && other.at === take.at && other.entryFlow !== take.entryFlow);
    const makes = (event: FlowEvent) => event.kind === 'hold' && event.replaces && event.location === take.queue;
    return (
      fills.some((hold) => hold.isShard) ||
      takes.some(isRival) ||
      (!isOnePartition && isStartedRepeatedly(take, makes) && guardOf(take)?.allows !== 'one')
    );
  };
  return [...new Map(takes.map((take) => [threadOf(take), take]))].map(([reading, take]) => ({
    ...sliceFor('op' in reading ? (guardOf(take)?.flow ?? reading.body) : reading.flow, client, [], reach),
    queue: take.queue,
    reports,
    missesRecords: holdsInto(take.queue).some((hold) => hold.mayDrop),
    isConcurrent: isConcurrent(take),
    isLimited: guardOf(take)?.allows === 'unseen',
  }));
}

/** The move that a take leads to, on a thread that does no work on what it takes. */
function commitAfter(take: Located<Step>, steps: readonly Located<Step>[], client: Client): Move | undefined {
  const thread = threadOf(take);
  const own = steps.filter((each) => threadOf(each) === thread);
  const reach = reachOf(own, sourcesOf(take.step));
  const isReached = (taint: Taint) => taint.locations.some((location) => reach.has(location));
  const events = eventsIn('op' in thread ? thread.body : thread.flow);
  const works = events.some(isWork);
  return (works ? [] : ofKind(events, 'move')).find(
    (move) => movesOffsetsOf(move, client) && typeof move.to === 'object' && isReached(move.to),
  );
}

/** Queues whose thread does nothing but commit what it takes, each with that commit. */
export const commitsOf = (client: Client, { all, elsewhere }: Uses): Map<AbstractLocation, Move> =>
  new Map(
    takesIn(elsewhere).flatMap((take) => {
      const move = commitAfter(take, all, client);
      return move ? [[take.queue, move] as const] : [];
    }),
  );
