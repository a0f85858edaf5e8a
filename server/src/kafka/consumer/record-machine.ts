import type { Failure } from '../../engine/failures';
import { type FlowEvent, type EventOf, type Handler, type StepOf } from '../../flow/flow';
import { hasContent, type AbstractLocation } from '../../engine/taint';
import { memoizeWeakByKey } from '../../support/memo';
import { givesUpPartitions } from '../model/events';
import type { Knowledge } from '../../flow/paths/knowledge';
import type { Decision, Machine, Race } from '../../flow/paths/machine';
import { summaryOfStep, type Summary } from '../../flow/paths/summary';
import { leavesRestUndone } from './cut-batches';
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
import type { Aliases } from './relations';
import { nextOfBatch } from './rest-of-batch';
import { cancellation, failing, type Next, type MachineContext } from './machine-context';

const inertKinds = new Set<FlowEvent['kind']>(['call', 'log', 'parse', 'send', 'fail']);

const aliasesByAnchor = memoizeWeakByKey((aliases: Aliases, anchor: AbstractLocation) =>
  [...aliases].flatMap(([alias, anchors]) => (anchors.includes(anchor) ? alias : [])).reverse(),
);

const workFailure: Failure = { class: 'work' };

function failuresOf({ isCancellable, mayTimeOut }: EventOf<'call'>): Failure[] {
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
    private readonly context: MachineContext,
    private readonly seen: Observations,
  ) {
    this.offsets = new RecordOffsets(context, seen);
    this.tasks = new RecordTasks(context, seen);
    this.failures = new RecordFailures(context, seen);
    this.work = new RecordWork(context, seen, this.offsets);
  }

  event(event: FlowEvent, before: RecordState, isStopping: boolean): Next {
    const state = before.pendingFailure?.isFallback ? this.failures.pastFallback(event, before) : before;
    this.seen.reached.add(event);
    if (event.kind === 'poll') return this.offsets.poll(event, state, isStopping);
    if (event.kind === 'take' && event.from === this.context.reader?.queue)
      return isStopping ? [{ state, raises: cancellation }] : this.offsets.handOver(state, [event.location]);
    if (event.kind === 'wait' && state.isFollowed && state.touched === undefined) this.seen.waits.add(event);
    if ((event.kind === 'wait' || event.kind === 'call') && event.isCancellable && isStopping) {
      return [
        {
          state: event.kind === 'call' && concerns(state, event.taint) ? failing(state, 'cancellation', event) : state,
          raises: cancellation,
        },
      ];
    }
    if (!state.isFollowed) return [{ state }];
    if (state.isRewound && !this.outlivesSeek(event, state)) return [{ state }];

    const rescued = state.isOverdue ? this.tasks.givingUp(event, state) : state;
    if (rescued !== state) return this.event(event, rescued, isStopping);
    switch (event.kind) {
      case 'call':
        return this.work.run(event, event.taint, state, failuresOf(event));
      case 'log':
        if (event.unchecked && this.context.standsIn && hasContent(event.taint) && concerns(state, event.taint))
          this.seen.doubts.add(event.unchecked);
        return this.context.standsIn && !state.isWorked && !state.pendingFailure
          ? this.work.run(event, event.taint, state, [workFailure])
          : [{ state }];
      case 'signal':
        return [{ state: this.tasks.signal(event, state) }];
      case 'doubt':
        return passDoubt(event, state, this.seen);
      case 'parse':
        return this.work.parse(event, state);
      case 'fail':
        if (event.lacksPermit) return [{ state: this.failures.lacksPermit(event, state) }];
        if (!event.full) return this.failures.made(event, state);
        if (!this.failures.isInHand(state)) return [{ state }];
        return [{ state: this.work.refused(event, event.full, state, this.failures.skipsWork(event, state)) }];
      case 'send':
        return this.work.send(event, state);
      case 'flush':
        return this.work.flush(event, state);
      case 'hold':
        if (event.cutsOff && concerns(state, event.from) && leavesRestUndone(this.context, event))
          this.seen.doubts.add(event.cutsOff);
        return this.context.standsIn && this.context.stores.has(event.location)
          ? this.work.run(event, event.from, state, [workFailure])
          : this.work.hold(event, state);
      case 'take': {
        const relation = state.locations.get(event.from);
        const rest =
          relation === 'held' ? relating(state, event.from, event.isByPartition ? undefined : 'later') : state;
        return [{ state: relating(rest, event.location, relation === 'held' ? 'this' : relation) }];
      }
      case 'move':
        return this.offsets.move(event, state, isStopping);
      case 'transaction':
        return this.offsets.transaction(event, state);
      case 'seek':
        return event.isForUnmoved && state.offset !== 'unmoved' ? [{ state }] : this.offsets.seek(event, state);
      case 'close':
        if (event.client !== this.context.client) return this.work.flush(event, state);
        if (
          event.commits &&
          this.context.mechanics.autoCommit === 'poll' &&
          !this.context.mechanics.closesWithoutCommit &&
          state.offset === 'stored'
        )
          this.offsets.pass(event, state, isStopping);
        return [{ state: unfollowed }];
      case 'subscribe':
        return [{ state: state.pendingFailure?.abortedBy ? unfollowed : state }];
      case 'inert': {
        // With auto commit on, what is stored is committed as the partitions go.
        const isPassed = state.offset === 'stored' && this.context.mechanics.autoCommit !== 'off';
        return [{ state: givesUpPartitions(event) && state.pendingFailure && !isPassed ? unfollowed : state }];
      }
      case 'open':
      case 'assign':
        return [{ state: event.client === this.context.client ? unfollowed : state }];
      default:
        return [{ state }];
    }
  }

  /**
   * A seek brings the record back only while the process lives, so a commit of it before the next poll still loses it.
   * The seek resets the position, but not the offset that was stored.
   */
  private outlivesSeek(event: FlowEvent, state: RecordState): boolean {
    // The rest of the batch is still gone through, unless the catch clause notes the failure so as to skip it.
    const clause = state.pendingFailure?.swallowedBy?.body;
    const isUnnoted =
      clause?.every((step) => step.op === 'event' && ['seek', 'log', 'wait'].includes(step.kind)) === true;
    // `commitSync(Map.of(partition, next))` gets its offset through a collection.
    if (event.kind === 'hold') return isUnnoted && (event.replaces || event.from?.facet === 'position');
    if (event.kind !== 'move' || event.call.isImplicit) return false;
    if (typeof event.to === 'string') return event.to === 'stored' && state.offset === 'stored';
    const { locations } = event.to;
    if (locations.includes(this.context.client.position)) return false;
    const relation = relationOf(state, locations);
    return relation === 'this' || (relation === 'later' && isUnnoted);
  }

  thrown(step: StepOf<'throw'>, state: RecordState, failure: Failure): RecordState {
    return this.failures.thrown(step, state, failure);
  }

  passedOn({ pendingFailure }: RecordState): Failure | undefined {
    return pendingFailure?.class === 'cancellation' && !pendingFailure.isWrapped ? cancellation : undefined;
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

  isIdleAt(event: FlowEvent): boolean {
    if (event.kind === 'hold') return !event.from && this.context.noRelations.aliases.has(event.location);
    return event.kind === 'log' && !this.context.standsIn;
  }

  ignores(block: Summary, state: RecordState): boolean {
    if (this.failures.isUntouchedBy(block, state)) return true;
    const { events, reads } = block;
    const read = relationOf(state, reads);
    const isInert = (event: FlowEvent) => {
      if (event.kind !== 'hold')
        return inertKinds.has(event.kind) || (event.kind === 'wait' && !this.failures.isInHand(state));
      // What a later record leaves in a collection tells a commit of that collection that it passes this one.
      const passesOn = read !== undefined && (event.from?.isItem === true || event.from?.facet === 'position');
      // A collection that is made anew for a later record holds this one no more.
      const mayChange = event.replaces || this.context.lasting.has(event.location);
      return !passesOn && !(mayChange && concerns(state, { locations: [event.location] }));
    };
    return reads.length > 0 && read !== 'this' && read !== 'held' && events.every(isInert);
  }

  forget(state: RecordState, isDropped: (location: AbstractLocation) => boolean): RecordState {
    let kept = state;
    for (const { location } of state.locations.all)
      if (isDropped(location) && !this.context.lasting.has(location) && this.aliasesOf(location).every(isDropped))
        kept = relating(kept, location, undefined);
    return kept;
  }

  carries(locations: readonly AbstractLocation[], state: RecordState): boolean {
    // An alias may as well be empty.
    return concerns(state, { locations: locations.filter((each) => !state.locations.aliases.has(each)) });
  }

  private aliasesOf(anchor: AbstractLocation): readonly AbstractLocation[] {
    return aliasesByAnchor(this.context.noRelations.aliases, anchor);
  }

  private hasWork(step: StepOf<'each'>): boolean {
    return summaryOfStep(step).events.some(
      (event) =>
        (event.kind === 'call' || event.kind === 'send' || (event.kind === 'log' && this.context.standsIn)) &&
        hasContent(event.taint),
    );
  }

  nextRound(step: StepOf<'each'>, state: RecordState): RecordState[] {
    const { over, cursor, isByPartition } = step;
    const [whole, current] = [relationOf(state, over), state.locations.get(cursor)];
    if (current)
      return [relating(state, cursor, current === 'this' ? (isByPartition ? 'otherPartition' : 'later') : current)];
    // One entry for each partition: while this record is still being dealt with elsewhere, they are the others'.
    const isElsewhere =
      isByPartition && whole === 'later' && !state.pendingFailure && (state.running.length > 0 || !state.isWorked);
    if (whole !== 'held' && whole !== 'this') return [relating(state, cursor, isElsewhere ? 'otherPartition' : whole)];
    const isTaken = state.buffer && state.offset !== 'moved' && this.hasWork(step);
    if (isTaken) this.seen.workedBuffers.add(state.buffer);
    return [
      state,
      relating(isTaken ? { ...state, buffer: undefined, wasBuffered: true, isOld: false } : state, cursor, 'this'),
    ];
  }

  leaveEach(step: StepOf<'each'>, state: RecordState, how: 'end' | 'jump' | 'throw'): RecordState[] {
    const isAhead = concerns(state, { locations: step.over }) && !state.locations.get(step.cursor);
    if (isAhead && how === 'end') return [];
    const isAbandoned = isAhead && how === 'jump' && !state.isWorked && !state.pendingFailure && this.hasWork(step);
    // A payload that cannot be parsed may be given up, but leaving the loop for it gives up the rest of the batch too.
    const { pendingFailure } = state;
    if (how === 'throw' && pendingFailure && !pendingFailure.skipsOthers && this.hasWork(step)) {
      const failure = pendingFailure.class === 'parse' ? 'work' : pendingFailure.class;
      return this.leaveEach(
        step,
        { ...state, pendingFailure: { ...pendingFailure, class: failure, skipsOthers: true } },
        how,
      );
    }
    // An element may outlive the loop in a variable. Which one is not known, but any of a later batch is later.
    const isLater = state.locations.get(step.cursor) === 'later' && relationOf(state, step.over) === 'later';
    if (isLater) return [state];
    const isLeftEarly = how === 'jump' || (how === 'throw' && !pendingFailure);
    const next = isLeftEarly && this.hasWork(step) ? nextOfBatch(step, state, this.context, this.seen) : undefined;
    const left = relating(isAbandoned ? failing(state, 'abandoned', step) : state, step.cursor, undefined);
    return next ? [left, next] : [left];
  }

  readRacing(step: StepOf<'branch'>, knows: Knowledge, state: RecordState): Race<RecordState> | undefined {
    return this.tasks.readRacing(step, knows, state);
  }

  enterTask(step: StepOf<'start'>, state: RecordState): RecordState {
    return this.tasks.enter(step, state);
  }

  keyOfStarter(step: StepOf<'start'>, state: RecordState): string {
    return this.tasks.keyOfStarter(step, state);
  }

  leaveTask(step: StepOf<'start'>, before: RecordState, after: RecordState): RecordState {
    return this.tasks.leave(step, before, after);
  }

  joined(step: StepOf<'join'>, state: RecordState): Next {
    return this.tasks.join(step, state);
  }
}
