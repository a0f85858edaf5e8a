import type { Act, ActOf, Handler, StepOf } from '../../program/flow';
import { addTo } from '../../support/groups';
import type { Move } from '../model/acts';
import { causeOf, losesOnNormalPath, type Hazard, type HazardOf, type Passing } from './hazards';
import type { RecordState, Setback } from './record-state';

/** What following a record has shown. */
export class Observations {
  readonly reached = new Set<Act>();
  /** Acts that work on the record, and those that take it after a failure. */
  readonly work = new Set<Act>();
  readonly deadLetters = new Set<Act>();
  readonly workedBuffers = new Set<ActOf<'hold'>>();
  /** Calls that are given its offset. */
  readonly offsetWrites = new Set<Act>();
  /** For each move that comes too early, the work that follows it. */
  readonly workAfter = new Map<Move, Set<Act>>();
  readonly waits = new Set<ActOf<'wait'>>();
  /** Work that starts for one record of a batch before that for the one before it is done. */
  readonly parallel = new Set<StepOf<'start'>>();
  /** Moves that commit a batch through one of its records. */
  readonly partialMoves = new Set<Move>();
  /** Moves that may or may not pass unfinished work, since their offsets cannot be followed. */
  readonly doubtful = new Set<Move>();
  /** Code on the record's way that was not followed. */
  readonly doubts = new Set<ActOf<'doubt'>>();
  /** Some path gets through the work, to a move or to the next record. */
  getsThrough = false;
  private readonly retriedAfter = new Set<Handler | undefined>();
  private readonly handledAfter = new Set<Handler | undefined>();
  private readonly all: Hazard[] = [];
  /** For each catch clause, a failure that an offset passes after a test which could not be decided. */
  private readonly guessed = new Map<Handler | undefined, Setback>();

  retried({ firstCaughtBy }: Setback): void {
    if (firstCaughtBy) this.retriedAfter.add(firstCaughtBy);
    this.doubtGuesses();
  }

  handled({ firstCaughtBy }: Setback): void {
    this.handledAfter.add(firstCaughtBy);
    this.doubtGuesses();
  }

  batchMove(move: Move, isLaterRecord: boolean): void {
    const isSingle =
      typeof move.to === 'object' &&
      (move.to.isOneOf ?? (isLaterRecord && move.to.carriers.every((carrier) => this.isPolled(carrier))));
    if (isSingle) this.partialMoves.add(move);
  }

  workAfterMove(work: Act, { mover, buffer, isMoveOld }: RecordState, isForBatch = false, isInHandler = false): void {
    const passing = mover ?? [...this.reached].find((act) => act.kind === 'poll');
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
    { running, setback, buffer, isRescue, isOverdue, touched }: RecordState,
    isStopping: boolean,
  ): boolean {
    const isInRebalance = passing.kind === 'move' && passing.isInRebalance;
    // Activities that each commit their own record race; the code's order is right.
    const isRace = touched !== undefined;
    const isLeftBehind = setback?.swallowedBy !== undefined && isRace;
    for (const each of isLeftBehind ? [] : running) {
      this.add(
        isInRebalance
          ? { kind: 'unfinished', waiting: each, passing }
          : { kind: 'running', running: each, passing, isNormalPath: !isRescue && !isRace && !isOverdue },
      );
    }
    if (setback && (running.length === 0 || isLeftBehind)) this.add({ kind: 'skipped', setback, passing });
    else if (buffer && isStopping) this.add({ kind: 'unfinished', waiting: buffer, passing });
    return running.length > 0 || setback !== undefined;
  }

  /** Why the code gives a record up on purpose, if it does. */
  giveUpOf({ class: failure, isCounted, firstCaughtBy }: Setback): 'unparsable' | 'retries' | undefined {
    if (failure === 'parse' || failure === 'read') return 'unparsable';
    return isCounted && this.retriedAfter.has(firstCaughtBy) ? 'retries' : undefined;
  }

  get skips(): HazardOf<'skipped'>[] {
    return this.all.filter((hazard) => hazard.kind === 'skipped').filter(({ setback }) => !this.mayBeHandled(setback));
  }

  /** One for each cause, without the records that are given up on purpose. */
  get hazards(): Hazard[] {
    const buffered = this.all.flatMap((hazard) =>
      hazard.kind === 'running' && this.workedBuffers.has(hazard.running as ActOf<'hold'>) ? hazard.passing : [],
    );
    const isReal = (hazard: Hazard) => {
      if (hazard.kind === 'skipped') return !this.giveUpOf(hazard.setback) && !this.mayBeHandled(hazard.setback);
      if (hazard.kind === 'early') return !buffered.includes(hazard.passing);
      const { waiting } = hazard.kind === 'unfinished' ? hazard : {};
      return (
        waiting?.op !== 'act' || waiting.kind !== 'hold' || this.workedBuffers.has(waiting) || this.work.has(waiting)
      );
    };
    const byCause = new Map<string, Hazard>();
    for (const hazard of this.all.filter(isReal)) {
      const known = byCause.get(causeOf(hazard));
      const isWorse = known && losesOnNormalPath(hazard) && !losesOnNormalPath(known);
      if (!known || isWorse || (known.kind === 'skipped' && known.setback.class === 'cancellation'))
        byCause.set(causeOf(hazard), hazard);
    }
    return [...byCause.values()];
  }

  /** One side of a test on a failure's own result deals with it, and the failure may go that way. That is a doubt. */
  private mayBeHandled({ isDoubtful, firstCaughtBy }: Setback): boolean {
    return isDoubtful === true && (this.handledAfter.has(firstCaughtBy) || this.retriedAfter.has(firstCaughtBy));
  }

  private doubtGuesses(): void {
    for (const [handler, setback] of this.guessed) {
      if (!handler || !this.mayBeHandled(setback) || this.giveUpOf(setback)) continue;
      this.guessed.delete(handler);
      const { headAt: at, trail } = handler;
      this.doubts.add({ op: 'act', kind: 'doubt', at, trail, reason: 'outcome', subject: trail.fn?.name ?? '' });
    }
  }

  private isPolled(carrier: object): boolean {
    return [...this.reached].some((act) => act.kind === 'poll' && act.carrier === carrier);
  }

  private add(hazard: Hazard): void {
    if (hazard.kind === 'skipped' && hazard.setback.isDoubtful) {
      this.guessed.set(hazard.setback.firstCaughtBy, hazard.setback);
      this.doubtGuesses();
    }
    if (hazard.passing.kind === 'move' && hazard.passing.to === 'unseen' && hazard.kind !== 'skipped')
      this.doubtful.add(hazard.passing);
    else this.all.push(hazard);
  }
}
