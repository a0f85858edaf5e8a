import { assuming } from '../../engine/assumptions';
import { eventsIn, handlerAround, isRepeating, type FlowEvent, type EventOf, type Step } from '../../flow/flow';
import type { AbstractLocation } from '../../engine/taint';
import { memoizeWeak } from '../../support/memo';
import { passesOnlyItsOwn, type Move, type Poll } from '../model/events';
import type { Passing } from './hazards';
import type { Observations } from './observations';
import { relating, relationOf, unfollowed, type RecordState } from './record-state';
import { discardsBuffer } from './recoveries';
import { cancellation, failing, type Next, type MachineContext } from './machine-context';

const loopsOfPolls = memoizeWeak((around: MachineContext['around']): readonly Step[] =>
  [...around].flatMap(([step, outer]) =>
    step.op === 'event' && step.kind === 'poll' ? outer.filter(isRepeating) : [],
  ),
);

const isInPickedBuffer = ({ locations }: RecordState): boolean =>
  locations.all.some(({ location, relation }) => relation === 'held' && location.isPickedFrom);

/** What polls, commits, transactions and seeks do to the followed record's offset. */
export class RecordOffsets {
  constructor(
    private readonly context: MachineContext,
    private readonly seen: Observations,
  ) {}

  /** From here on the record matters only if something is still to happen to it. */
  private isSettled(state: RecordState): boolean {
    const isWaiting = state.buffer !== undefined && state.locations.all.some(({ relation }) => relation === 'held');
    return !state.pendingFailure && state.running.length === 0 && !state.isInTransaction && !isWaiting;
  }

  handOver(state: RecordState, locations: readonly AbstractLocation[]): Next {
    const all = (from: RecordState, relation: 'this' | 'later') =>
      locations.reduce((next, location) => relating(next, location, relation), from);
    this.seen.getsThrough ||= state.isWorked && !state.isRescue;
    if (state.isFollowed && this.isSettled(state)) return [];
    if (state.isFollowed) {
      // Several polls may fill one variable; once the record has left it, the next value there is a later one.
      const isPassedOn = state.isWorked || state.buffer !== undefined;
      const stale = [...this.context.polled].filter(
        (location) => isPassedOn && state.locations.get(location) === 'this',
      );
      const aged = { ...state, isOld: true, isMoveOld: state.offset === 'moved' };
      return [{ state: stale.reduce((next, location) => relating(next, location, 'later'), all(aged, 'later')) }];
    }
    const offset = this.context.mechanics.storesOnHandOver ? 'stored' : 'unmoved';
    return [
      { state },
      { state: all({ ...unfollowed, isFollowed: true, offset, locations: this.context.noRelations }, 'this') },
    ];
  }

  poll(event: Poll, before: RecordState, isStopping: boolean): Next {
    const { client, mechanics } = this.context;
    if (isStopping) return [{ state: before, raises: cancellation }];
    if (before.isRewound) return this.poll(event, unfollowed, isStopping);
    // A timer that commits on hand-over is a fault of its own; what else is wrong shows at the next poll.
    const commitsNow = before.isFollowed && before.offset === 'stored' && mechanics.autoCommit !== 'off';
    const state = commitsNow ? this.pass(event, before, false) : before;
    if (!state) return [];
    const next = this.handOver(state, [event.location, client.position]).map((each) =>
      event.isBatch && each.state.locations.get(event.location) === 'this'
        ? { state: { ...relating(each.state, event.location, 'held'), isOfBatch: true } }
        : each,
    );
    const waited = state.pendingFailure?.swallowedBy ? { ...state, isOld: true } : state;
    if (event.isCancellable && next.length > 0) next.push({ state: waited, raises: cancellation });
    if (event.hasDeadline) next.push({ state: waited, raises: { ...cancellation, isDeadline: true } });
    const [, fresh] = this.handOver(unfollowed, [client.position]);
    if (!state.isFollowed && fresh && client.profile.pollSkipsBadRecord)
      next.push({ state: failing(fresh.state, 'read', event), raises: { class: 'read' } });
    // A record that cannot be read may be given up, but not those that were gathered before it.
    if (
      client.profile.pollSkipsBadRecord &&
      state.buffer &&
      !state.pendingFailure &&
      discardsBuffer(this.context, event, state)
    )
      next.push({ state: failing(state, 'work', event), raises: { class: 'read' } });
    return next;
  }

  private covers(move: Move, state: RecordState): boolean {
    const { to, plus } = move;
    if (typeof to === 'string') return to !== 'stored' || state.offset === 'stored' || state.offset === 'moved';
    const relation = relationOf(state, to.locations);
    if (relation === 'later') return !passesOnlyItsOwn(move);
    return relation === 'held' || (relation === 'this' && plus !== 0);
  }

  /** Collections are taken to keep their order, so a later record does not come out of one while this still waits. */
  private overtakes({ to }: Move, state: RecordState): boolean {
    const isLater = typeof to === 'object' && relationOf(state, to.locations) === 'later';
    const isWaiting = !state.isWorked && !state.pendingFailure && state.running.length === 0;
    return assuming(
      'order',
      isLater && isWaiting && !to.locations.some((location) => this.context.polled.has(location)),
    );
  }

  /** The loop lists the offsets that are under way and each task ticks off its own, so the move may well wait for it. */
  private isByLedger({ to }: Move, { running }: RecordState): boolean {
    const isEntry = (step: Step) => step.op === 'event' && step.kind === 'hold' && step.from?.facet === 'position';
    if (typeof to !== 'object' || running.length === 0 || to.locations.some((each) => this.context.polled.has(each)))
      return false;
    const steps = [...this.context.around.keys()];
    return running.every((task) => {
      const own = task.op === 'start' ? eventsIn(task.body) : [];
      return own.some(isEntry) && steps.slice(0, steps.indexOf(task)).some(isEntry);
    });
  }

  /** `ready.forEach(buffer::remove)`: the move is for the records that were picked, and this one may not be among them. */
  private isForPicked({ to }: Move, state: RecordState): boolean {
    const isOfChosen = typeof to === 'object' && !to.locations.some((each) => this.context.polled.has(each));
    return isOfChosen && (state.buffer ?? state.pendingFailure) !== undefined && isInPickedBuffer(state);
  }

  /** The polling loop is over, so whatever ended it, the consumer is shutting down. */
  private followsLoop(move: Move): boolean {
    const { around, reader } = this.context;
    const loops = loopsOfPolls(around);
    return !reader && loops.length > 0 && !around.get(move)?.some((step) => loops.includes(step));
  }

  move(event: Move, state: RecordState, isStopping: boolean): Next {
    const { mechanics } = this.context;
    if (!this.covers(event, state) || this.overtakes(event, state) || (event.how === 'store' && mechanics.storeThrows))
      return [{ state }];
    if (this.isByLedger(event, state) || this.isForPicked(event, state)) return (this.seen.doubtful.add(event), []);
    if (
      typeof event.to === 'object' &&
      !passesOnlyItsOwn(event) &&
      ((state.wasBuffered && !state.pendingFailure) || state.isOfBatch) &&
      state.offset !== 'moved'
    )
      this.seen.batchMove(
        event,
        relationOf(state, event.to.locations) === 'later' && !event.to.locations.includes(this.context.client.position),
      );
    if (event.how === 'transaction')
      return [{ state: state.isAborted ? state : { ...state, offset: 'inTransaction', mover: event } }];
    if (event.how === 'store' && mechanics.autoCommit === 'off')
      return [{ state: state.offset === 'moved' ? state : { ...state, offset: 'stored', mover: event } }];
    const passed = this.pass(event, state, isStopping || (state.buffer !== undefined && this.followsLoop(event)));
    // A finished record is among those that were removed, so no later round finds it there.
    const isRemoved = state.isWorked && !state.buffer && isInPickedBuffer(state);
    return passed && !isRemoved ? [{ state: passed }] : [];
  }

  /** The group's offset goes past the record. Undefined where that loses it, which ends the path. */
  pass(passing: Passing, state: RecordState, isStopping: boolean): RecordState | undefined {
    // A record that a filter leaves out has not been through the work.
    const isLeftOut = !state.isWorked && this.isSettled(state);
    this.seen.getsThrough ||= !state.isRescue && !isLeftOut;
    if (this.seen.passes(passing, state, isStopping)) return undefined;
    if (state.offset === 'moved') return state;
    const isOwnMove = passing.kind === 'move' && !(passing.to === 'stored' && state.mover);
    return { ...state, offset: 'moved', mover: isOwnMove ? passing : state.mover };
  }

  transaction(event: EventOf<'transaction'>, state: RecordState): Next {
    const isPart = state.isInTransaction || state.offset === 'inTransaction';
    const closed = {
      ...state,
      isInTransaction: false,
      offset: state.offset === 'inTransaction' ? 'unmoved' : state.offset,
    } as const;
    if (event.step === 'abort' && assuming('rewinding', this.rewindsEachPartition(event)))
      return [{ state: unfollowed }];
    if (event.step === 'abort' && (isPart || state.pendingFailure)) {
      const { pendingFailure } = state.pendingFailure ? state : failing(state, 'abortable', event);
      return [
        {
          state: {
            ...closed,
            isAborted: true,
            pendingFailure: pendingFailure && { ...pendingFailure, abortedBy: event },
          },
        },
      ];
    }
    if (event.step === 'begin' && state.isAborted) return [{ state: { ...state, isAborted: undefined } }];
    if (event.step !== 'commit' || !isPart) return [{ state }];
    const passed = state.offset === 'inTransaction' ? this.pass(state.mover ?? event, closed, false) : closed;
    return [
      ...(passed ? [{ state: passed }] : []),
      { state: failing(closed, 'abortable', event), raises: { class: 'abortable' } },
    ];
  }

  /** The catch that aborts also has a loop that seeks. Which partitions it picks is taken to be right. */
  private rewindsEachPartition(abort: FlowEvent): boolean {
    const around = this.context.around.get(abort) ?? [];
    const isInOwnLoop = (event: FlowEvent) =>
      this.context.around
        .get(event)
        ?.some((step) => (step.op === 'loop' || step.op === 'each') && !around.includes(step));
    return eventsIn(handlerAround(abort, around)?.body ?? []).some(
      (event) => event.kind === 'seek' && isInOwnLoop(event),
    );
  }

  seek({ to }: EventOf<'seek'>, state: RecordState): Next {
    const relation = to && relationOf(state, to.locations);
    const isForward =
      relation === 'later' || relation === 'otherPartition' || (relation === 'this' && (to?.delta ?? 0) > 0);
    if (isForward) return [{ state }];
    if (!state.pendingFailure) return [{ state: unfollowed }];
    this.seen.retried(state.pendingFailure);
    return [{ state: { ...state, isRewound: true } }];
  }
}
