import type { Failure } from '../../engine/failures';
import { eventsIn, handlerAround, type FlowEvent, type EventOf } from '../../flow/flow';
import { hasContent, type AbstractLocation, type Taint } from '../../engine/taint';
import { purposeOf } from '../../engine/verbs';
import { ignoresFailure } from '../model/delivery-callbacks';
import { bypassesTransaction, type Move, type Send } from '../model/events';
import { aftermathOf } from './aftermath';
import type { Observations } from './observations';
import type { RecordOffsets } from './record-offsets';
import { concerns, relating, relationOf, type RecordState, type PendingFailure } from './record-state';
import { discardsBuffer, makesUpFor, runsFixedCount, wasRefused } from './recoveries';
import { failing, type Next, type MachineContext } from './machine-context';

/** The failure has gone the way that deals with it: it is not in doubt, and only what swallows it now is at fault. */
const reachedDeadLetter = (pendingFailure: PendingFailure): PendingFailure => ({
  ...pendingFailure,
  isDoubtful: undefined,
  swallowedBy: undefined,
  abortedBy: undefined,
  isCounted: false,
});

/** What calls, sends and collections do with the followed record's content. */
export class RecordWork {
  constructor(
    private readonly context: MachineContext,
    private readonly seen: Observations,
    private readonly offsets: RecordOffsets,
  ) {}

  private isRetry({ firstCaughtBy, swallowedBy, source }: PendingFailure, event: FlowEvent): boolean {
    if (
      source.at === event.at &&
      event.kind === 'call' &&
      source.callContext.fn === event.callContext.fn &&
      firstCaughtBy?.isOfValue
    )
      return true;
    const around = this.context.around.get(event) ?? [];
    return around.some(
      (step, depth) =>
        step.op === 'try' &&
        step.handlers.some((handler) => handler === firstCaughtBy || handler === swallowedBy) &&
        step.body.includes(around[depth + 1] ?? event),
    );
  }

  run(event: FlowEvent, taint: Taint | undefined, before: RecordState, failures: readonly Failure[]): Next {
    if (taint && concerns(before, taint) && (taint.facet === 'position' || taint.hasPosition) && event.kind === 'call')
      this.seen.offsetWrites.add(event);
    if (!hasContent(taint) || !concerns(before, taint)) return [{ state: before }];
    if (before.pendingFailure && !before.isOld && wasRefused(this.context, before.pendingFailure))
      return this.run(event, taint, { ...before, pendingFailure: undefined }, failures);
    const { pendingFailure, offset, mover, buffer } = before;
    const isRetry =
      pendingFailure !== undefined && (pendingFailure.class === 'abandoned' || this.isRetry(pendingFailure, event));
    if (pendingFailure && isRetry && !runsFixedCount(this.context, pendingFailure, event))
      this.seen.retried(pendingFailure);
    const isDeadLetter =
      pendingFailure !== undefined &&
      !isRetry &&
      ((event.kind === 'send' && event.reportsFailure === true) ||
        makesUpFor(this.context, pendingFailure, event, taint));
    if (pendingFailure && !isRetry && !isDeadLetter) return [{ state: before }];
    (pendingFailure && !isRetry ? this.seen.deadLetters : this.seen.work).add(event);
    if (pendingFailure) this.seen.handled(pendingFailure);
    if (buffer) this.seen.workedBuffers.add(buffer);

    if (offset === 'moved') {
      // `acme.all(tasks)` may only wait for tasks that have each moved their own offset.
      if (
        event.kind === 'call' &&
        [...this.seen.doubts].some(({ call, reason }) => reason === 'wait' && call === event.call)
      )
        return [{ state: before }];
      // What a timer commits on hand-over is lost for that reason alone, buffered or not.
      if (mover ?? this.context.mechanics.autoCommit !== 'timer')
        this.seen.workAfterMove(
          event,
          before,
          mover && this.isForBatch(mover, event),
          mover && handlerAround(mover, this.context.around.get(mover) ?? []) !== undefined,
        );
      return before.isMoveOld ? [] : [{ state: { ...before, buffer: undefined, isWorked: true } }];
    }
    const begun = {
      ...before,
      pendingFailure: isRetry
        ? undefined
        : pendingFailure && (event.kind === 'send' ? reachedDeadLetter(pendingFailure) : pendingFailure),
      buffer: undefined,
      wasBuffered: !pendingFailure && (before.wasBuffered || buffer !== undefined),
    };
    const done = {
      ...begun,
      pendingFailure: undefined,
      isWorked: true,
      isRescue: before.isRescue ?? (isDeadLetter || undefined),
      touched: before.touched === undefined ? undefined : true,
    };
    // What only converts the record fails for what the record holds, as parsing does.
    const converts =
      event.kind === 'call' && purposeOf(event.call) === 'converts' && !(before.isWorked && taint.isOutcome);
    const isSame = !pendingFailure && !buffer && before.isWorked && before.touched !== false;
    return [
      { state: isSame && event.kind !== 'send' ? before : done },
      ...failures.map((raises) => ({
        state: this.failed(begun, event, converts && raises.class === 'work' ? { class: 'parse' } : raises),
        raises,
      })),
    ];
  }

  /** Paths that are otherwise alike are merged, so the state itself must say that it was a write that failed. */
  private failed(state: RecordState, event: FlowEvent, failure: Failure): RecordState {
    const after = failing(state, failure.class, event, failure.isDeadline);
    const isWrite = aftermathOf(this.context).isWrite(event);
    // A record that waited in a buffer is from an earlier poll, yet the next catch clause is for its own failure.
    const swallowedBy = state.isOld ? undefined : after.pendingFailure?.swallowedBy;
    return after.pendingFailure && isWrite
      ? { ...after, pendingFailure: { ...after.pendingFailure, isFallback: false, swallowedBy } }
      : after;
  }

  /** The move sits in the loop over the batch, and is not for that loop's own record. */
  private isForBatch(move: Move, work: FlowEvent): boolean {
    const loops = (this.context.around.get(move) ?? []).filter((step) => step.op === 'each');
    const { cursor, body = [] } = loops.at(-1) ?? {};
    // A map of offsets that this round adds to reaches no further than this record.
    const noted = eventsIn(body).flatMap((event) =>
      event.kind === 'hold' &&
      event.from?.facet === 'position' &&
      event.from.locations.includes(cursor as AbstractLocation)
        ? event.location
        : [],
    );
    const isOwn =
      typeof move.to === 'object' && move.to.locations.some((each) => each === cursor || noted.includes(each));
    return !isOwn && loops.some((loop) => this.context.around.get(work)?.includes(loop));
  }

  parse(event: EventOf<'parse'>, state: RecordState): Next {
    const { pendingFailure, buffer } = state;
    const failingAs = (failure: PendingFailure['class']): Next => [
      { state },
      { state: failing(state, failure, event), raises: { class: 'parse' } },
    ];
    if (pendingFailure) return [{ state }];
    if (concerns(state, event.taint)) return failingAs('parse');
    // A later payload that cannot be parsed may be given up, but not the records that were gathered before it.
    const isDiscarded =
      buffer && relationOf(state, event.taint.locations) === 'later' && discardsBuffer(this.context, event, state);
    return isDiscarded ? failingAs('work') : [{ state }];
  }

  send(event: Send, before: RecordState): Next {
    const isInTransaction = this.context.transactional.has(event.client) && !bypassesTransaction(event);
    return this.run(event, event.taint, before, [{ class: 'send', typeArgs: event.client.origin.typeArgs }]).map(
      (next) => {
        if (next.state === before) return next;
        if (isInTransaction) return { ...next, state: { ...next.state, isInTransaction, touched: before.touched } };
        const isPending = !next.raises && !event.isConfirmed && !before.running.includes(event);
        return isPending ? { state: { ...next.state, running: [...before.running, event] } } : next;
      },
    );
  }

  flush(event: EventOf<'flush' | 'close'>, state: RecordState): Next {
    const sends = state.running.filter(
      (each): each is Send => each.op === 'event' && each.kind === 'send' && each.client === event.client,
    );
    if (event.kind === 'close' && !event.commits) return [{ state }];
    const isSend = (each: RecordState['running'][number]) =>
      each.op === 'start' &&
      eventsIn(each.body).every((inner) => inner.kind === 'send' && inner.client === event.client);
    const flushed = {
      ...state,
      running: state.running.filter((each) => !sends.includes(each as Send) && !isSend(each)),
    };
    return [
      { state: flushed },
      ...sends.filter(ignoresFailure).map((send) => ({ state: failing(flushed, 'unread', send) })),
    ];
  }

  hold(event: EventOf<'hold'>, before: RecordState): Next {
    const { location, from, replaces } = event;
    const cleared = replaces ? relating(before, location, undefined) : before;
    const relation = from && relationOf(cleared, from.locations);
    if (relation && relation !== 'otherPartition' && this.context.commits.has(location))
      return this.report(event, cleared);
    const workersMove = relation === 'later' && cleared.pendingFailure && this.context.workersMoves.get(location);
    // The worker commits this later record, and so passes the one that never reached it.
    if (workersMove && !this.offsets.pass(workersMove, cleared, false)) return [];
    if (relation === 'later' && !cleared.locations.get(location) && !this.context.handOffs.has(location))
      return this.report(event, this.context.telling.has(location) ? relating(cleared, location, 'later') : cleared);
    if (!from || !concerns(cleared, from)) return [{ state: cleared }];
    if (this.context.reader?.reports.has(location)) return this.report(event, cleared);
    if (this.context.handOffs.has(location) && hasContent(from)) {
      this.seen.work.add(event);
      if (cleared.mover?.isByPoll) this.seen.workAfterMove(event, cleared);
      const running = cleared.running.includes(event) ? cleared.running : [...cleared.running, event];
      return [{ state: { ...cleared, pendingFailure: undefined, isRescue: cleared.pendingFailure && true, running } }];
    }
    const isBuffering =
      hasContent(from) &&
      !event.isListed &&
      !(cleared.isWorked && cleared.locations.aliases.has(location)) &&
      !cleared.wasBuffered &&
      !(cleared.offset === 'moved' && cleared.mover && this.isForBatch(cleared.mover, event)) &&
      cleared.offset !== 'inTransaction' &&
      (!cleared.isWorked || from.isItem !== true) &&
      !from.isOutcome &&
      !(cleared.isWorked && this.context.caches.has(location)) &&
      !this.context.stores.has(location);
    return [
      {
        state: { ...relating(cleared, location, 'held'), buffer: cleared.buffer ?? (isBuffering ? event : undefined) },
      },
    ];
  }

  /** A full queue refuses the record, or a permit for its work, which is then skipped. */
  refused(event: FlowEvent, queue: AbstractLocation, state: RecordState, skipsWork: boolean): RecordState {
    const isHandOff = this.context.handOffs.has(queue) && !this.context.commits.has(queue);
    return isHandOff || skipsWork ? failing(state, 'abandoned', event) : state;
  }

  /** A worker that reports a record as done lets another thread commit it. */
  private report(event: EventOf<'hold'>, state: RecordState): Next {
    const passing =
      this.context.commits.get(event.location) ??
      (this.context.reader?.reports.has(event.location) ? event : undefined);
    const passed = passing ? this.offsets.pass(passing, state, false) : state;
    return passed ? [{ state: passed }] : [];
  }
}
