import type { Failure } from '../../program/failures';
import { actsIn, handlerAround, type Act, type ActOf } from '../../program/flow';
import { hasContent, type Carrier, type Taint } from '../../program/taint';
import { purposeOf } from '../../program/verbs';
import { bypassesTransaction, type Move, type Send } from '../model/acts';
import { aftermathOf } from './aftermath';
import type { Observations } from './observations';
import type { RecordOffsets } from './record-offsets';
import { concerns, relating, relationOf, type RecordState, type Setback } from './record-state';
import { discardsBuffer, makesUpFor, runsFixedCount, wasRefused } from './recoveries';
import { failing, type Next, type Scene } from './scene';

/** The failure has gone the way that deals with it: it is not in doubt, and only what swallows it now is at fault. */
const reachedDeadLetter = (setback: Setback): Setback => ({
  ...setback,
  isDoubtful: undefined,
  swallowedBy: undefined,
  abortedBy: undefined,
  isCounted: false,
});

/** What calls, sends and collections do with the followed record's content. */
export class RecordWork {
  constructor(
    private readonly scene: Scene,
    private readonly seen: Observations,
    private readonly offsets: RecordOffsets,
  ) {}

  private isRetry({ firstCaughtBy, swallowedBy, source }: Setback, act: Act): boolean {
    if (source.at === act.at && act.kind === 'call' && source.trail.fn === act.trail.fn && firstCaughtBy?.isOfValue)
      return true;
    const around = this.scene.around.get(act) ?? [];
    return around.some(
      (step, depth) =>
        step.op === 'try' &&
        step.handlers.some((handler) => handler === firstCaughtBy || handler === swallowedBy) &&
        step.body.includes(around[depth + 1] ?? act),
    );
  }

  run(act: Act, taint: Taint | undefined, before: RecordState, failures: readonly Failure[]): Next {
    if (taint && concerns(before, taint) && (taint.facet === 'position' || taint.hasPosition) && act.kind === 'call')
      this.seen.offsetWrites.add(act);
    if (!hasContent(taint) || !concerns(before, taint)) return [{ state: before }];
    if (before.setback && !before.isOld && wasRefused(this.scene, before.setback))
      return this.run(act, taint, { ...before, setback: undefined }, failures);
    const { setback, offset, mover, buffer } = before;
    const isRetry = setback !== undefined && (setback.class === 'abandoned' || this.isRetry(setback, act));
    if (setback && isRetry && !runsFixedCount(this.scene, setback, act)) this.seen.retried(setback);
    const isDeadLetter =
      setback !== undefined &&
      !isRetry &&
      ((act.kind === 'send' && act.reportsFailure === true) || makesUpFor(this.scene, setback, act, taint));
    if (setback && !isRetry && !isDeadLetter) return [{ state: before }];
    (setback && !isRetry ? this.seen.deadLetters : this.seen.work).add(act);
    if (setback) this.seen.handled(setback);
    if (buffer) this.seen.workedBuffers.add(buffer);

    if (offset === 'moved') {
      // What a timer commits on hand-over is lost for that reason alone, buffered or not.
      if (mover ?? this.scene.mechanics.autoCommit !== 'timer')
        this.seen.workAfterMove(
          act,
          before,
          mover && this.isForBatch(mover, act),
          mover && handlerAround(mover, this.scene.around.get(mover) ?? []) !== undefined,
        );
      return before.isMoveOld ? [] : [{ state: { ...before, buffer: undefined, isWorked: true } }];
    }
    const begun = {
      ...before,
      setback: isRetry ? undefined : setback && (act.kind === 'send' ? reachedDeadLetter(setback) : setback),
      buffer: undefined,
      wasBuffered: !setback && (before.wasBuffered || buffer !== undefined),
    };
    const done = {
      ...begun,
      setback: undefined,
      isWorked: true,
      isRescue: before.isRescue ?? (isDeadLetter || undefined),
      touched: before.touched === undefined ? undefined : true,
    };
    // What only converts the record fails for what the record holds, as parsing does.
    const converts = act.kind === 'call' && purposeOf(act.call) === 'converts' && !before.isWorked;
    const isSame = !setback && !buffer && before.isWorked && before.touched !== false;
    return [
      { state: isSame && act.kind !== 'send' ? before : done },
      ...failures.map((raises) => ({
        state: this.failed(begun, act, converts && raises.class === 'work' ? 'parse' : raises.class),
        raises,
      })),
    ];
  }

  /** Paths that are otherwise alike are merged, so the state itself must say that it was a write that failed. */
  private failed(state: RecordState, act: Act, failure: Setback['class']): RecordState {
    const after = failing(state, failure, act);
    const isWrite = aftermathOf(this.scene).isWrite(act);
    // A record that waited in a buffer is from an earlier poll, yet the next catch clause is for its own failure.
    const swallowedBy = state.isOld ? undefined : after.setback?.swallowedBy;
    return after.setback && isWrite
      ? { ...after, setback: { ...after.setback, isFallback: false, swallowedBy } }
      : after;
  }

  /** The move sits in the loop over the batch, and is not for that loop's own record. */
  private isForBatch(move: Move, work: Act): boolean {
    const loops = (this.scene.around.get(move) ?? []).filter((step) => step.op === 'each');
    const { cursor, body = [] } = loops.at(-1) ?? {};
    // A map of offsets that this round adds to reaches no further than this record.
    const noted = actsIn(body).flatMap((act) =>
      act.kind === 'hold' && act.from?.facet === 'position' && act.from.carriers.includes(cursor as Carrier)
        ? act.carrier
        : [],
    );
    const isOwn =
      typeof move.to === 'object' && move.to.carriers.some((each) => each === cursor || noted.includes(each));
    return !isOwn && loops.some((loop) => this.scene.around.get(work)?.includes(loop));
  }

  parse(act: ActOf<'parse'>, state: RecordState): Next {
    const { setback, buffer } = state;
    const failingAs = (failure: Setback['class']): Next => [
      { state },
      { state: failing(state, failure, act), raises: { class: 'parse' } },
    ];
    if (setback) return [{ state }];
    if (concerns(state, act.taint)) return failingAs('parse');
    // A later payload that cannot be parsed may be given up, but not the records that were gathered before it.
    const isDiscarded =
      buffer && relationOf(state, act.taint.carriers) === 'later' && discardsBuffer(this.scene, act, state);
    return isDiscarded ? failingAs('work') : [{ state }];
  }

  send(act: Send, before: RecordState): Next {
    const isInTransaction = this.scene.transactional.has(act.client) && !bypassesTransaction(act);
    return this.run(act, act.taint, before, [{ class: 'send', typeArgs: act.client.blueprint.typeArgs }]).map(
      (next) => {
        if (next.state === before) return next;
        if (isInTransaction) return { ...next, state: { ...next.state, isInTransaction, touched: before.touched } };
        const isPending = !next.raises && !act.isConfirmed && !before.running.includes(act);
        return isPending ? { state: { ...next.state, running: [...before.running, act] } } : next;
      },
    );
  }

  flush(act: ActOf<'flush' | 'close'>, state: RecordState): Next {
    const sends = state.running.filter(
      (each): each is Send => each.op === 'act' && each.kind === 'send' && each.client === act.client,
    );
    if (act.kind === 'close' && !act.commits) return [{ state }];
    const isSend = (each: RecordState['running'][number]) =>
      each.op === 'start' && actsIn(each.body).every((inner) => inner.kind === 'send' && inner.client === act.client);
    const flushed = {
      ...state,
      running: state.running.filter((each) => !sends.includes(each as Send) && !isSend(each)),
    };
    return [
      { state: flushed },
      ...sends.filter((send) => !send.onReport).map((send) => ({ state: failing(flushed, 'unread', send) })),
    ];
  }

  hold(act: ActOf<'hold'>, before: RecordState): Next {
    const { carrier, from, replaces } = act;
    const cleared = replaces ? relating(before, carrier, undefined) : before;
    const relation = from && relationOf(cleared, from.carriers);
    if (relation && relation !== 'otherLane' && this.scene.commits.has(carrier)) return this.report(act, cleared);
    const workersMove = relation === 'later' && cleared.setback && this.scene.workersMoves.get(carrier);
    // The worker commits this later record, and so passes the one that never reached it.
    if (workersMove && !this.offsets.pass(workersMove, cleared, false)) return [];
    if (relation === 'later' && !cleared.carriers.get(carrier) && !this.scene.handOffs.has(carrier))
      return this.report(act, this.scene.telling.has(carrier) ? relating(cleared, carrier, 'later') : cleared);
    if (!from || !concerns(cleared, from)) return [{ state: cleared }];
    if (this.scene.reader?.reports.has(carrier)) return this.report(act, cleared);
    if (this.scene.handOffs.has(carrier) && hasContent(from)) {
      this.seen.work.add(act);
      if (cleared.mover?.isByPoll) this.seen.workAfterMove(act, cleared);
      const running = cleared.running.includes(act) ? cleared.running : [...cleared.running, act];
      return [{ state: { ...cleared, setback: undefined, isRescue: cleared.setback && true, running } }];
    }
    const isBuffering =
      hasContent(from) &&
      !act.isListed &&
      !cleared.wasBuffered &&
      !(cleared.offset === 'moved' && cleared.mover && this.isForBatch(cleared.mover, act)) &&
      cleared.offset !== 'inTransaction' &&
      (!cleared.isWorked || from.isItem !== true) &&
      !from.isOutcome &&
      !(cleared.isWorked && this.scene.caches.has(carrier)) &&
      !this.scene.stores.has(carrier);
    return [
      { state: { ...relating(cleared, carrier, 'held'), buffer: cleared.buffer ?? (isBuffering ? act : undefined) } },
    ];
  }

  /** A full queue refuses the record, or a permit for its work, which is then skipped. */
  refused(act: Act, queue: Carrier, state: RecordState, skipsWork: boolean): RecordState {
    const isHandOff = this.scene.handOffs.has(queue) && !this.scene.commits.has(queue);
    return isHandOff || skipsWork ? failing(state, 'abandoned', act) : state;
  }

  /** A worker that reports a record as done lets another thread commit it. */
  private report(act: ActOf<'hold'>, state: RecordState): Next {
    const passing =
      this.scene.commits.get(act.carrier) ?? (this.scene.reader?.reports.has(act.carrier) ? act : undefined);
    const passed = passing ? this.offsets.pass(passing, state, false) : state;
    return passed ? [{ state: passed }] : [];
  }
}
