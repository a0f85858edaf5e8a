import { assuming } from '../../program/assumptions';
import { actsIn, handlerAround, isRepeating, type Act, type ActOf, type Step } from '../../program/flow';
import type { Carrier } from '../../program/taint';
import { perObject } from '../../support/memo';
import type { Move, Poll } from '../model/acts';
import type { Passing } from './hazards';
import type { Observations } from './observations';
import { relating, relationOf, unfollowed, type RecordState } from './record-state';
import { discardsBuffer } from './recoveries';
import { cancellation, failing, type Next, type Scene } from './scene';

const loopsOfPolls = perObject((around: Scene['around']): readonly Step[] =>
  [...around].flatMap(([step, outer]) => (step.op === 'act' && step.kind === 'poll' ? outer.filter(isRepeating) : [])),
);

/** What polls, commits, transactions and seeks do to the followed record's offset. */
export class RecordOffsets {
  constructor(
    private readonly scene: Scene,
    private readonly seen: Observations,
  ) {}

  /** From here on the record matters only if something is still to happen to it. */
  private isSettled(state: RecordState): boolean {
    const isWaiting = state.buffer !== undefined && state.carriers.all.some(({ relation }) => relation === 'held');
    return !state.setback && state.running.length === 0 && !state.isInTransaction && !isWaiting;
  }

  handOver(state: RecordState, carriers: readonly Carrier[]): Next {
    const all = (from: RecordState, relation: 'this' | 'later') =>
      carriers.reduce((next, carrier) => relating(next, carrier, relation), from);
    this.seen.getsThrough ||= state.isWorked;
    if (state.isFollowed && this.isSettled(state)) return [];
    if (state.isFollowed) {
      // Several polls may fill one variable; once the record has left it, the next value there is a later one.
      const isPassedOn = state.isWorked || state.buffer !== undefined;
      const stale = [...this.scene.polled].filter((carrier) => isPassedOn && state.carriers.get(carrier) === 'this');
      const aged = { ...state, isOld: true, isMoveOld: state.offset === 'moved' };
      return [{ state: stale.reduce((next, carrier) => relating(next, carrier, 'later'), all(aged, 'later')) }];
    }
    const offset = this.scene.mechanics.storesOnHandOver ? 'stored' : 'unmoved';
    return [{ state }, { state: all({ ...unfollowed, isFollowed: true, offset }, 'this') }];
  }

  poll(act: Poll, before: RecordState, isStopping: boolean): Next {
    const { client, mechanics } = this.scene;
    if (isStopping) return [{ state: before, raises: cancellation }];
    if (before.isRewound) return this.poll(act, unfollowed, isStopping);
    // A timer that commits on hand-over is a fault of its own; what else is wrong shows at the next poll.
    const commitsNow = before.isFollowed && before.offset === 'stored' && mechanics.autoCommit !== 'off';
    const state = commitsNow ? this.pass(act, before, false) : before;
    if (!state) return [];
    const next = this.handOver(state, [act.carrier, client.position]).map((each) =>
      act.isBatch && each.state.carriers.get(act.carrier) === 'this'
        ? { state: { ...relating(each.state, act.carrier, 'held'), isOfBatch: true } }
        : each,
    );
    const waited = state.setback?.swallowedBy ? { ...state, isOld: true } : state;
    if (act.isCancellable && next.length > 0) next.push({ state: waited, raises: cancellation });
    if (act.hasDeadline) next.push({ state: waited, raises: { ...cancellation, isDeadline: true } });
    const [, fresh] = this.handOver(unfollowed, [client.position]);
    if (!state.isFollowed && fresh && client.profile.pollSkipsBadRecord)
      next.push({ state: failing(fresh.state, 'read', act), raises: { class: 'read' } });
    // A record that cannot be read may be given up, but not those that were gathered before it.
    if (client.profile.pollSkipsBadRecord && state.buffer && !state.setback && discardsBuffer(this.scene, act, state))
      next.push({ state: failing(state, 'work', act), raises: { class: 'read' } });
    return next;
  }

  private covers({ to, plus }: Move, state: RecordState): boolean {
    if (typeof to === 'string') return to !== 'stored' || state.offset === 'stored' || state.offset === 'moved';
    const relation = relationOf(state, to.carriers);
    return relation === 'later' || relation === 'held' || (relation === 'this' && plus !== 0);
  }

  /** Collections are taken to keep their order, so a later record does not come out of one while this still waits. */
  private overtakes({ to }: Move, state: RecordState): boolean {
    const isLater = typeof to === 'object' && relationOf(state, to.carriers) === 'later';
    const isWaiting = !state.isWorked && !state.setback && state.running.length === 0;
    return assuming('order', isLater && isWaiting && !to.carriers.some((carrier) => this.scene.polled.has(carrier)));
  }

  /** The loop lists the offsets that are under way and each task ticks off its own, so the move may well wait for it. */
  private isByLedger({ to }: Move, { running }: RecordState): boolean {
    const isEntry = (step: Step) => step.op === 'act' && step.kind === 'hold' && step.from?.facet === 'position';
    if (typeof to !== 'object' || running.length === 0 || to.carriers.some((each) => this.scene.polled.has(each)))
      return false;
    const steps = [...this.scene.around.keys()];
    return running.every((task) => {
      const own = task.op === 'start' ? actsIn(task.body) : [];
      return own.some(isEntry) && steps.slice(0, steps.indexOf(task)).some(isEntry);
    });
  }

  /** The polling loop is over, so whatever ended it, the consumer is shutting down. */
  private followsLoop(move: Move): boolean {
    const { around, reader } = this.scene;
    const loops = loopsOfPolls(around);
    return !reader && loops.length > 0 && !around.get(move)?.some((step) => loops.includes(step));
  }

  move(act: Move, state: RecordState, isStopping: boolean): Next {
    const { mechanics } = this.scene;
    if (!this.covers(act, state) || this.overtakes(act, state) || (act.how === 'store' && mechanics.storeThrows))
      return [{ state }];
    if (this.isByLedger(act, state)) return (this.seen.doubtful.add(act), []);
    if (
      typeof act.to === 'object' &&
      ((state.wasBuffered && !state.setback) || state.isOfBatch) &&
      state.offset !== 'moved'
    )
      this.seen.batchMove(
        act,
        relationOf(state, act.to.carriers) === 'later' && !act.to.carriers.includes(this.scene.client.position),
      );
    if (act.how === 'transaction')
      return [{ state: state.isAborted ? state : { ...state, offset: 'inTransaction', mover: act } }];
    if (act.how === 'store' && mechanics.autoCommit === 'off')
      return [{ state: state.offset === 'moved' ? state : { ...state, offset: 'stored', mover: act } }];
    const passed = this.pass(act, state, isStopping || (state.buffer !== undefined && this.followsLoop(act)));
    return passed ? [{ state: passed }] : [];
  }

  /** The group's offset goes past the record. Undefined where that loses it, which ends the path. */
  pass(passing: Passing, state: RecordState, isStopping: boolean): RecordState | undefined {
    this.seen.getsThrough = true;
    if (this.seen.passes(passing, state, isStopping)) return undefined;
    if (state.offset === 'moved') return state;
    const isOwnMove = passing.kind === 'move' && !(passing.to === 'stored' && state.mover);
    return { ...state, offset: 'moved', mover: isOwnMove ? passing : state.mover };
  }

  transaction(act: ActOf<'transaction'>, state: RecordState): Next {
    const isPart = state.isInTransaction || state.offset === 'inTransaction';
    const closed = {
      ...state,
      isInTransaction: false,
      offset: state.offset === 'inTransaction' ? 'unmoved' : state.offset,
    } as const;
    if (act.step === 'abort' && assuming('rewinding', this.rewindsEachPartition(act))) return [{ state: unfollowed }];
    if (act.step === 'abort' && (isPart || state.setback)) {
      const { setback } = state.setback ? state : failing(state, 'abortable', act);
      return [{ state: { ...closed, isAborted: true, setback: setback && { ...setback, abortedBy: act } } }];
    }
    if (act.step === 'begin' && state.isAborted) return [{ state: { ...state, isAborted: undefined } }];
    if (act.step !== 'commit' || !isPart) return [{ state }];
    const passed = state.offset === 'inTransaction' ? this.pass(state.mover ?? act, closed, false) : closed;
    return [
      ...(passed ? [{ state: passed }] : []),
      { state: failing(closed, 'abortable', act), raises: { class: 'abortable' } },
    ];
  }

  /** The catch that aborts also has a loop that seeks. Which partitions it picks is taken to be right. */
  private rewindsEachPartition(abort: Act): boolean {
    const around = this.scene.around.get(abort) ?? [];
    const isInOwnLoop = (act: Act) =>
      this.scene.around.get(act)?.some((step) => (step.op === 'loop' || step.op === 'each') && !around.includes(step));
    return actsIn(handlerAround(abort, around)?.body ?? []).some((act) => act.kind === 'seek' && isInOwnLoop(act));
  }

  seek({ to }: ActOf<'seek'>, state: RecordState): Next {
    const relation = to && relationOf(state, to.carriers);
    const isForward = relation === 'later' || relation === 'otherLane' || (relation === 'this' && (to?.delta ?? 0) > 0);
    if (isForward) return [{ state }];
    if (!state.setback) return [{ state: unfollowed }];
    this.seen.retried(state.setback);
    return [{ state: { ...state, isRewound: true } }];
  }
}
