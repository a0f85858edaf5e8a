import type { Failure } from '../../program/failures';
import { type Act, type ActOf, type Handler, type StepOf } from '../../program/flow';
import { hasContent, type Carrier } from '../../program/taint';
import { givesUpPartitions } from '../model/acts';
import type { Knowledge } from '../paths/knowledge';
import type { Decision, Machine, Race } from '../paths/machine';
import { summaryOfStep, type Summary } from '../paths/summary';
import type { Observations } from './observations';
import { passDoubt } from './record-doubts';
import { RecordFailures } from './record-failures';
import { RecordOffsets } from './record-offsets';
import {
  concerns,
  detailsOf,
  keyOf,
  outlineOf,
  relating,
  relationOf,
  unfollowed,
  type RecordState,
} from './record-state';
import { RecordTasks } from './record-tasks';
import { RecordWork } from './record-work';
import { cancellation, failing, type Next, type Scene } from './scene';

const inertKinds = new Set<Act['kind']>(['call', 'log', 'parse', 'send', 'fail']);

const workFailure: Failure = { class: 'work' };

function failuresOf({ isCancellable, mayTimeOut }: ActOf<'call'>): Failure[] {
  if (mayTimeOut) return [workFailure, { ...cancellation, isDeadline: true }];
  return isCancellable ? [workFailure, cancellation] : [workFailure];
}

/** Follows one record, and notes every point at which its offset passes it too soon. */
export class RecordMachine implements Machine<RecordState> {
  readonly key = (state: RecordState): string => keyOf(state);
  readonly outline = outlineOf;
  readonly details = detailsOf;

  private readonly offsets: RecordOffsets;
  private readonly work: RecordWork;
  private readonly failures: RecordFailures;
  private readonly tasks: RecordTasks;

  constructor(
    private readonly scene: Scene,
    private readonly seen: Observations,
  ) {
    this.offsets = new RecordOffsets(scene, seen);
    this.tasks = new RecordTasks(scene, seen);
    this.failures = new RecordFailures(scene, seen);
    this.work = new RecordWork(scene, seen, this.offsets);
  }

  act(act: Act, before: RecordState, isStopping: boolean): Next {
    const state = before.setback?.isFallback ? this.failures.pastFallback(act, before) : before;
    this.seen.reached.add(act);
    if (act.kind === 'poll') return this.offsets.poll(act, state, isStopping);
    if (act.kind === 'take' && act.from === this.scene.reader?.queue)
      return isStopping ? [{ state, raises: cancellation }] : this.offsets.handOver(state, [act.carrier]);
    if (act.kind === 'wait' && state.isFollowed && state.touched === undefined) this.seen.waits.add(act);
    if ((act.kind === 'wait' || act.kind === 'call') && act.isCancellable && isStopping) {
      return [
        {
          state: act.kind === 'call' && concerns(state, act.taint) ? failing(state, 'cancellation', act) : state,
          raises: cancellation,
        },
      ];
    }
    if (!state.isFollowed) return [{ state }];
    // A seek brings the record back only while the process lives, so a commit of it before the next poll still loses it.
    if (
      state.isRewound &&
      !(
        act.kind === 'move' &&
        !act.call.isImplicit &&
        relationOf(state, typeof act.to === 'object' ? act.to.carriers : []) === 'this' &&
        typeof act.to === 'object' &&
        !act.to.carriers.includes(this.scene.client.position)
      )
    )
      return [{ state }];

    const rescued = state.isOverdue ? this.tasks.givingUp(act, state) : state;
    if (rescued !== state) return this.act(act, rescued, isStopping);
    switch (act.kind) {
      case 'call':
        return this.work.run(act, act.taint, state, failuresOf(act));
      case 'log':
        return this.scene.standsIn && !state.isWorked && !state.setback
          ? this.work.run(act, act.taint, state, [workFailure])
          : [{ state }];
      case 'signal':
        return [{ state: this.tasks.signal(act, state) }];
      case 'doubt':
        return passDoubt(act, state, this.seen);
      case 'parse':
        return this.work.parse(act, state);
      case 'fail':
        if (!act.full) return this.failures.made(act, state);
        if (!this.failures.isInHand(state)) return [{ state }];
        return [{ state: this.work.refused(act, act.full, state, this.failures.skipsWork(act, state)) }];
      case 'send':
        return this.work.send(act, state);
      case 'flush':
        return this.work.flush(act, state);
      case 'hold':
        return this.scene.standsIn && this.scene.stores.has(act.carrier)
          ? this.work.run(act, act.from, state, [workFailure])
          : this.work.hold(act, state);
      case 'take': {
        const relation = state.carriers.get(act.from);
        const rest = relation === 'held' ? relating(state, act.from, act.isByLane ? undefined : 'later') : state;
        return [{ state: relating(rest, act.carrier, relation === 'held' ? 'this' : relation) }];
      }
      case 'move':
        return this.offsets.move(act, state, isStopping);
      case 'transaction':
        return this.offsets.transaction(act, state);
      case 'seek':
        return act.isForUnmoved && state.offset !== 'unmoved' ? [{ state }] : this.offsets.seek(act, state);
      case 'close':
        if (act.client !== this.scene.client) return this.work.flush(act, state);
        if (
          act.commits &&
          this.scene.mechanics.autoCommit === 'poll' &&
          !this.scene.mechanics.closesWithoutCommit &&
          state.offset === 'stored'
        )
          this.offsets.pass(act, state, isStopping);
        return [{ state: unfollowed }];
      case 'subscribe':
        return [{ state: state.setback?.abortedBy ? unfollowed : state }];
      case 'inert': {
        // With auto commit on, what is stored is committed as the partitions go.
        const isPassed = state.offset === 'stored' && this.scene.mechanics.autoCommit !== 'off';
        return [{ state: givesUpPartitions(act) && state.setback && !isPassed ? unfollowed : state }];
      }
      case 'open':
      case 'assign':
        return [{ state: act.client === this.scene.client ? unfollowed : state }];
      default:
        return [{ state }];
    }
  }

  thrown(step: StepOf<'throw'>, state: RecordState, failure: Failure): RecordState {
    return this.failures.thrown(step, state, failure);
  }

  caught(handler: Handler, state: RecordState, failure?: Failure): RecordState {
    return this.failures.caught(handler, this.tasks.timedOut(state), failure);
  }

  survived(handler: Handler, state: RecordState): RecordState {
    return this.failures.survived(handler, state);
  }

  completes(step: StepOf<'try'>, state: RecordState): boolean {
    return this.failures.completes(step, state);
  }

  decided(by: Decision, state: RecordState, attempts?: number): RecordState {
    return this.failures.decided(by, state, attempts);
  }

  took(branch: StepOf<'branch'>, holds: boolean, state: RecordState, isForced: boolean): RecordState {
    return this.failures.took(branch, holds, state, isForced);
  }

  isIdleAt(act: Act): boolean {
    return act.kind === 'log' && !this.scene.standsIn;
  }

  ignores({ acts, reads }: Summary, state: RecordState): boolean {
    const read = relationOf(state, reads);
    const isInert = (act: Act) => {
      if (act.kind !== 'hold')
        return inertKinds.has(act.kind) || (act.kind === 'wait' && !this.failures.isInHand(state));
      // What a later record leaves in a collection tells a commit of that collection that it passes this one.
      const passesOn = read !== undefined && (act.from?.isItem === true || act.from?.facet === 'position');
      return !passesOn && !(this.scene.lasting.has(act.carrier) && concerns(state, { carriers: [act.carrier] }));
    };
    return reads.length > 0 && read !== 'this' && read !== 'held' && acts.every(isInert);
  }

  forget(state: RecordState, isDropped: (carrier: Carrier) => boolean): RecordState {
    let kept = state;
    for (const { carrier } of state.carriers.all)
      if (isDropped(carrier) && !this.scene.lasting.has(carrier)) kept = relating(kept, carrier, undefined);
    return kept;
  }

  carries(carriers: readonly Carrier[], state: RecordState): boolean {
    return concerns(state, { carriers });
  }

  private hasWork(step: StepOf<'each'>): boolean {
    return summaryOfStep(step).acts.some(
      (act) =>
        (act.kind === 'call' || act.kind === 'send' || (act.kind === 'log' && this.scene.standsIn)) &&
        hasContent(act.taint),
    );
  }

  nextRound(step: StepOf<'each'>, state: RecordState): RecordState[] {
    const { over, cursor, isByLane } = step;
    const [whole, current] = [relationOf(state, over), state.carriers.get(cursor)];
    if (current) return [relating(state, cursor, current === 'this' ? (isByLane ? 'otherLane' : 'later') : current)];
    // One entry for each partition: while this record is still being dealt with elsewhere, they are the others'.
    const isElsewhere =
      isByLane && whole === 'later' && !state.setback && (state.running.length > 0 || !state.isWorked);
    if (whole !== 'held' && whole !== 'this') return [relating(state, cursor, isElsewhere ? 'otherLane' : whole)];
    const isTaken = state.buffer && state.offset !== 'moved' && this.hasWork(step);
    if (isTaken) this.seen.workedBuffers.add(state.buffer);
    return [state, relating(isTaken ? { ...state, buffer: undefined, wasBuffered: true } : state, cursor, 'this')];
  }

  leaveEach(step: StepOf<'each'>, state: RecordState, how: 'end' | 'jump' | 'throw'): RecordState | undefined {
    const isAhead = concerns(state, { carriers: step.over }) && !state.carriers.get(step.cursor);
    if (isAhead && how === 'end') return undefined;
    const isAbandoned = isAhead && how === 'jump' && !state.isWorked && !state.setback && this.hasWork(step);
    // A payload that cannot be parsed may be given up, but leaving the loop for it gives up the rest of the batch too.
    const { setback } = state;
    if (how === 'throw' && setback && !setback.skipsOthers && this.hasWork(step)) {
      const failure = setback.class === 'parse' ? 'work' : setback.class;
      return this.leaveEach(step, { ...state, setback: { ...setback, class: failure, skipsOthers: true } }, how);
    }
    // An element may outlive the loop in a variable. Which one is not known, but any of a later batch is later.
    const isLater = state.carriers.get(step.cursor) === 'later' && relationOf(state, step.over) === 'later';
    return isLater ? state : relating(isAbandoned ? failing(state, 'abandoned', step) : state, step.cursor, undefined);
  }

  readRacing(step: StepOf<'branch'>, knows: Knowledge, state: RecordState): Race<RecordState> | undefined {
    return this.tasks.readRacing(step, knows, state);
  }

  enterTask(step: StepOf<'start'>, state: RecordState): RecordState {
    return this.tasks.enter(step, state);
  }

  keyOfStarter({ isFollowed, touched, taskDepth }: RecordState): string {
    return `${isFollowed} ${touched} ${taskDepth}`;
  }

  leaveTask(step: StepOf<'start'>, before: RecordState, after: RecordState): RecordState {
    return this.tasks.leave(step, before, after);
  }

  joined(step: StepOf<'join'>, state: RecordState): Next {
    return this.tasks.join(step, state);
  }
}
