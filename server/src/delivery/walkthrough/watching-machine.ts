import type { Act, Place } from '../../program/flow';
import { addTo } from '../../support/groups';
import { idOf } from '../../support/ids';
import type { Observations } from '../consumer/observations';
import { RecordMachine } from '../consumer/record-machine';
import { concerns, detailsOf, keyOf, type RecordState } from '../consumer/record-state';
import type { Scene } from '../consumer/scene';
import type { Details, Transition } from '../paths/machine';

export type Recovery = 'retry' | 'rewind' | 'deadLetter' | 'giveUp' | 'giveUpAtOnce';

/** The states in which the followed record meets each act, and what the code does about each failure. */
export class Sightings {
  readonly states = new Map<Act, Set<RecordState>>();
  readonly failing = new Set<Place>();
  readonly recoveries = new Map<Place, Set<Recovery>>();
}

/** The record machine, which also writes down where it has been. */
export class WatchingMachine extends RecordMachine {
  /** The verdict lets one failing call stand for all, but each needs a mark of its own. */
  override readonly key = (state: RecordState): string =>
    state.setback ? `${keyOf(state)}/${idOf(state.setback.source)}` : keyOf(state);
  override readonly details = (state: RecordState): Details =>
    new Map([...detailsOf(state), ['failed', state.setback?.source]]);

  constructor(
    scene: Scene,
    private readonly observations: Observations,
    private readonly sightings: Sightings,
  ) {
    super(scene, observations);
  }

  override act(act: Act, state: RecordState, isStopping: boolean): Transition<RecordState>[] {
    const next = super.act(act, state, isStopping);
    const { states, failing, recoveries } = this.sightings;
    const isAboutRecord = !('taint' in act) || concerns(state, act.taint);
    if (state.isFollowed && isAboutRecord) addTo(states, act, state);
    if (next.some(({ state: after, raises }) => raises && after.setback?.source === act)) failing.add(act);

    const isMended = next.some(({ state: after }) => !after.setback || after.isRewound !== state.isRewound);
    const recovery = state.setback && (isMended || act.kind === 'giveUp') && this.recoveryBy(act);
    if (recovery) addTo(recoveries, state.setback.source, recovery);
    return next;
  }

  private recoveryBy(act: Act): Recovery | undefined {
    if (act.kind === 'giveUp') return act.attempts === 1 ? 'giveUpAtOnce' : 'giveUp';
    if (act.kind === 'seek') return 'rewind';
    if (this.observations.deadLetters.has(act)) return 'deadLetter';
    return this.observations.work.has(act) ? 'retry' : undefined;
  }
}
