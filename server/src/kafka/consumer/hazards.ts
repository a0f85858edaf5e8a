import { eventsIn, joinedIn, type FlowEvent, type EventOf, type Flow } from '../../flow/flow';
import type { Activity } from '../../engine/values';
import { spanKey } from '../../report/span';
import type { ClientEvent, Move } from '../model/events';
import type { Running, PendingFailure } from './record-state';

/** The event at which an offset passes a record: the user's move, or the poll or close in which the client commits. */
export type Passing = ClientEvent | EventOf<'hold'>;

/** A way in which a record is lost. */
export type Hazard =
  /** The offset moves while the work runs, or waits in a queue or buffer. */
  | { readonly kind: 'running'; readonly running: Running; readonly passing: Passing; readonly isNormalPath: boolean }
  /** The offset moves, and the work comes after it. `isForBatch`: the move was made for another record of its batch. */
  | { readonly kind: 'early'; readonly passing: Move; readonly work: FlowEvent; readonly isForBatch: boolean }
  /** The work failed or never began, and the offset moves all the same. */
  | { readonly kind: 'skipped'; readonly pendingFailure: PendingFailure; readonly passing: Passing }
  /** A revoke handler or a shutdown path commits while the record waits. */
  | { readonly kind: 'unfinished'; readonly waiting: Running; readonly passing: Passing };

export type HazardOf<Kind extends Hazard['kind']> = Hazard & { readonly kind: Kind };

export const losesOnNormalPath = (hazard: Hazard): boolean =>
  hazard.kind === 'early' || (hazard.kind === 'running' && hazard.isNormalPath);

export const leavesLoopEarly = ({ pendingFailure: { source } }: HazardOf<'skipped'>): boolean =>
  'op' in source && source.op === 'each';

/** The handler leaves its batch early, and the client takes the return to mean that all of it is done. */
export const leavesResolvedBatch = ({ pendingFailure, passing }: HazardOf<'skipped'>): boolean =>
  pendingFailure.class === 'abandoned' && passing.kind === 'move' && passing.call.isImplicit === true;

/** It is another record that cannot be read or parsed, and this one is lost with their batch. */
export const isLostWithBadPayload = ({ pendingFailure }: HazardOf<'skipped'>): boolean =>
  pendingFailure.class === 'work' &&
  'kind' in pendingFailure.source &&
  (pendingFailure.source.kind === 'parse' || pendingFailure.source.kind === 'poll');

/** Equal for hazards that have one cause in the source. */
export function causeOf(hazard: Hazard): string {
  if (hazard.kind === 'running') {
    // A helper such as `fire_and_forget(work)` starts every task at one place, and each caller drops its own.
    const { running } = hazard;
    return `running ${spanKey((running.op === 'start' ? running.id.droppedAt : undefined) ?? running.at)}`;
  }
  if (hazard.kind !== 'skipped') return `${hazard.kind} ${spanKey(hazard.passing.at)}`;
  const { swallowedBy, abortedBy, source, class: failure } = hazard.pendingFailure;
  const isSilent = failure === 'unread' || failure === 'abandoned' || hazard.passing.kind === 'poll';
  return `skipped ${spanKey((abortedBy ?? swallowedBy ?? (isSilent ? source : hazard.passing)).at)}`;
}

const onlySends = (flow: Flow): boolean => {
  const events = eventsIn(flow).filter((event) => event.kind === 'call' || event.kind === 'send');
  return events.length > 0 && events.every((event) => event.kind === 'send');
};

/** All that is running is Kafka sends, or what goes on from one, as in `send(…).whenComplete(…)`. */
export function isSend(running: Running): boolean {
  if (running.op !== 'start') return running.kind === 'send';
  const [awaited] = joinedIn(running.body) as ReadonlySet<Activity>;
  const isContinuation =
    awaited?.body !== undefined &&
    !eventsIn(running.body).some((event) => eventsIn(awaited.body ?? []).includes(event));
  return onlySends(running.body) || (isContinuation && onlySends(awaited.body ?? []));
}
