import type { FlowEvent, Place } from '../../flow/flow';
import { addTo } from '../../support/groups';
import { idOf } from '../../support/ids';
import type { Observations } from '../consumer/observations';
import { RecordMachine } from '../consumer/record-machine';
import { concerns, detailsOf, keyOf, type RecordState } from '../consumer/record-state';
import type { MachineContext } from '../consumer/machine-context';
import type { Details, Transition } from '../../flow/paths/machine';

export type Recovery = 'retry' | 'rewind' | 'deadLetter' | 'giveUp' | 'giveUpAtOnce';

/** The states in which the followed record meets each event, and what the code does about each failure. */
export class Sightings {
  readonly states = new Map<FlowEvent, Set<RecordState>>();
  readonly failing = new Set<Place>();
  readonly recoveries = new Map<Place, Set<Recovery>>();
}

/** The record machine, which also writes down where it has been. */
export class WatchingMachine extends RecordMachine {
  /** The verdict lets one failing call stand for all, but each needs a mark of its own. */
  override readonly key = (state: RecordState): string =>
    state.pendingFailure ? `${keyOf(state)}/${idOf(state.pendingFailure.source)}` : keyOf(state);
  override readonly details = (state: RecordState): Details =>
    new Map([...detailsOf(state), ['failed', state.pendingFailure?.source]]);

  constructor(
    context: MachineContext,
    private readonly observations: Observations,
    private readonly sightings: Sightings,
  ) {
    super(context, observations);
  }

  override event(event: FlowEvent, state: RecordState, isStopping: boolean): Transition<RecordState>[] {
    const next = super.event(event, state, isStopping);
    const { states, failing, recoveries } = this.sightings;
    const isAboutRecord = !('taint' in event) || concerns(state, event.taint);
    if (state.isFollowed && isAboutRecord) addTo(states, event, state);
    if (next.some(({ state: after, raises }) => raises && after.pendingFailure?.source === event)) failing.add(event);

    const isMended = next.some(({ state: after }) => !after.pendingFailure || after.isRewound !== state.isRewound);
    const recovery = state.pendingFailure && (isMended || event.kind === 'giveUp') && this.recoveryBy(event);
    if (recovery) addTo(recoveries, state.pendingFailure.source, recovery);
    return next;
  }

  private recoveryBy(event: FlowEvent): Recovery | undefined {
    if (event.kind === 'giveUp') return event.attempts === 1 ? 'giveUpAtOnce' : 'giveUp';
    if (event.kind === 'seek') return 'rewind';
    if (this.observations.deadLetters.has(event)) return 'deadLetter';
    return this.observations.work.has(event) ? 'retry' : undefined;
  }
}
