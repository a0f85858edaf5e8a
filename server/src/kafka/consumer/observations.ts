import type { FlowEvent, EventOf, Handler, StepOf } from '../../flow/flow';
import { addTo } from '../../support/groups';
import type { Move } from '../model/events';
import { causeOf, losesOnNormalPath, type Hazard, type HazardOf, type Passing } from './hazards';
import type { RecordState, PendingFailure } from './record-state';

/** What following a record has shown. */
export class Observations {
  readonly reached = new Set<FlowEvent>();
  /** Events that work on the record, and those that take it after a failure. */
  readonly work = new Set<FlowEvent>();
  readonly deadLetters = new Set<FlowEvent>();
  readonly workedBuffers = new Set<EventOf<'hold'>>();
  /** Calls that are given its offset. */
  readonly offsetWrites = new Set<FlowEvent>();
  /** For each move that comes too early, the work that follows it. */
  readonly workAfter = new Map<Move, Set<FlowEvent>>();
  readonly waits = new Set<EventOf<'wait'>>();
  /** Work that starts for one record of a batch before that for the one before it is done. */
  readonly parallel = new Set<StepOf<'start'>>();
  /** Moves that commit a batch through one of its records. */
  readonly partialMoves = new Set<Move>();
  /** Moves that may or may not pass unfinished work, since their offsets cannot be followed. */
  readonly doubtful = new Set<Move>();
  /** Code on the record's way that was not followed. */
  readonly doubts = new Set<EventOf<'doubt'>>();
  /** Some path gets through the work, to a move or to the next record, and not by way of a dead letter. */
  getsThrough = false;
  /** Some path has gone through one of several implementations. If none has, another guess would show the same. */
  hasGuessed = false;
  private readonly retriedAfter = new Set<Handler | undefined>();
  private readonly handledAfter = new Set<Handler | undefined>();
  private readonly all: Hazard[] = [];
  /** Writers' buffers that an offset passes. Where a flush follows, the hazard is noted there. */
  private readonly unflushed = new Map<EventOf<'hold'>, Passing>();
  /** For each catch clause, a failure that an offset passes after a test which could not be decided. */
  private readonly guessed = new Map<Handler | undefined, PendingFailure>();

  retried({ firstCaughtBy }: PendingFailure): void {
    if (firstCaughtBy) this.retriedAfter.add(firstCaughtBy);
    this.doubtGuesses();
  }

  handled({ firstCaughtBy }: PendingFailure): void {
    this.handledAfter.add(firstCaughtBy);
    this.doubtGuesses();
  }

  batchMove(move: Move, isLaterRecord: boolean): void {
    const isSingle =
      typeof move.to === 'object' &&
      (move.to.isOneOf ?? (isLaterRecord && move.to.locations.every((location) => this.isPolled(location))));
    if (isSingle) this.partialMoves.add(move);
  }

  workAfterMove(
    work: FlowEvent,
    { mover, buffer, isMoveOld }: RecordState,
    isForBatch = false,
    isInHandler = false,
  ): void {
    const passing = mover ?? [...this.reached].find((event) => event.kind === 'poll');
    if (!passing) return;
    if (mover) addTo(this.workAfter, mover, work);
    if (buffer && (mover?.isInRebalance === true || isInHandler))
      this.add({ kind: 'unfinished', waiting: buffer, passing });
    else if (buffer && (isMoveOld || !mover) && !mover?.isByPoll)
      this.add({ kind: 'running', running: buffer, passing, isNormalPath: true });
    else if (mover) this.add({ kind: 'early', passing: mover, work, isForBatch });
  }

  /** Notes what is lost if the offset passes the record now, and says whether anything is. */
  passes(
    passing: Passing,
    { running, pendingFailure, buffer, isRescue, isOverdue, touched }: RecordState,
    isStopping: boolean,
  ): boolean {
    const isInRebalance = passing.kind === 'move' && passing.isInRebalance;
    // Activities that each commit their own record race; the code's order is right.
    const isRace = touched !== undefined;
    const isLeftBehind = pendingFailure?.swallowedBy !== undefined && isRace;
    for (const each of isLeftBehind ? [] : running) {
      this.add(
        isInRebalance
          ? { kind: 'unfinished', waiting: each, passing }
          : { kind: 'running', running: each, passing, isNormalPath: !isRescue && !isRace && !isOverdue },
      );
    }
    if (pendingFailure && (running.length === 0 || isLeftBehind))
      this.add({ kind: 'skipped', pendingFailure, passing });
    else if (buffer && isStopping) this.add({ kind: 'unfinished', waiting: buffer, passing });
    else if (buffer?.needsFlush && !this.unflushed.has(buffer)) this.unflushed.set(buffer, passing);
    return running.length > 0 || pendingFailure !== undefined;
  }

  /** Why the code gives a record up on purpose, if it does. */
  giveUpOf({ class: failure, isCounted, firstCaughtBy }: PendingFailure): 'unparsable' | 'retries' | undefined {
    if (failure === 'parse' || failure === 'read') return 'unparsable';
    return isCounted && this.retriedAfter.has(firstCaughtBy) ? 'retries' : undefined;
  }

  get skips(): HazardOf<'skipped'>[] {
    return this.all
      .filter((hazard) => hazard.kind === 'skipped')
      .filter(({ pendingFailure }) => !this.mayBeHandled(pendingFailure));
  }

  /** One for each cause, without the records that are given up on purpose. */
  get hazards(): Hazard[] {
    const buffered = this.all.flatMap((hazard) =>
      hazard.kind === 'running' && this.workedBuffers.has(hazard.running as EventOf<'hold'>) ? hazard.passing : [],
    );
    const isReal = (hazard: Hazard) => {
      if (hazard.kind === 'skipped')
        return !this.giveUpOf(hazard.pendingFailure) && !this.mayBeHandled(hazard.pendingFailure);
      if (hazard.kind === 'early') return !buffered.includes(hazard.passing);
      const { waiting } = hazard.kind === 'unfinished' ? hazard : {};
      return (
        waiting?.op !== 'event' || waiting.kind !== 'hold' || this.workedBuffers.has(waiting) || this.work.has(waiting)
      );
    };
    const byCause = new Map<string, Hazard>();
    const neverFlushed = [...this.unflushed]
      .filter(([buffer]) => !this.workedBuffers.has(buffer))
      .map(([running, passing]): Hazard => ({ kind: 'running', running, passing, isNormalPath: true }));
    for (const hazard of [...this.all.filter(isReal), ...neverFlushed]) {
      const known = byCause.get(causeOf(hazard));
      const isWorse = known && losesOnNormalPath(hazard) && !losesOnNormalPath(known);
      if (!known || isWorse || (known.kind === 'skipped' && known.pendingFailure.class === 'cancellation'))
        byCause.set(causeOf(hazard), hazard);
    }
    return [...byCause.values()];
  }

  /** One side of a test on a failure's own result deals with it, and the failure may go that way. That is a doubt. */
  private mayBeHandled({ isDoubtful, firstCaughtBy }: PendingFailure): boolean {
    return isDoubtful === true && (this.handledAfter.has(firstCaughtBy) || this.retriedAfter.has(firstCaughtBy));
  }

  private doubtGuesses(): void {
    for (const [handler, pendingFailure] of this.guessed) {
      if (!handler || !this.mayBeHandled(pendingFailure) || this.giveUpOf(pendingFailure) === 'unparsable') continue;
      this.guessed.delete(handler);
      const { headAt: at, callContext } = handler;
      this.doubts.add({
        op: 'event',
        kind: 'doubt',
        at,
        callContext,
        reason: 'outcome',
        subject: callContext.fn?.name ?? '',
      });
    }
  }

  private isPolled(location: object): boolean {
    return [...this.reached].some((event) => event.kind === 'poll' && event.location === location);
  }

  private add(hazard: Hazard): void {
    if (hazard.kind === 'skipped' && hazard.pendingFailure.laterJob) {
      const { at, callContext, name } = hazard.pendingFailure.laterJob;
      this.doubts.add({ op: 'event', kind: 'doubt', at, callContext, reason: 'backlog', subject: name });
      return;
    }
    if (hazard.kind === 'skipped' && hazard.pendingFailure.isDoubtful) {
      this.guessed.set(hazard.pendingFailure.firstCaughtBy, hazard.pendingFailure);
      this.doubtGuesses();
    }
    if (hazard.passing.kind === 'move' && hazard.passing.to === 'unseen' && hazard.kind !== 'skipped')
      this.doubtful.add(hazard.passing);
    else this.all.push(hazard);
  }
}
