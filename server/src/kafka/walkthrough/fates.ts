import { eventsIn, type FlowEvent, type Place } from '../../flow/flow';
import { worstOf, type CrashMark } from '../../report/crash-mark';
import type { Hazard } from '../consumer/hazards';
import type { RecordState, Running } from '../consumer/record-state';
import type { Run } from '../consumer/runs';
import { commitsAtOnce, ofKind, type Move } from '../model/events';
import type { Sightings } from './watching-machine';

/** What becomes of the followed record at one event. A crash strikes during the work, and just after any other event. */

export type Fate = Pick<CrashMark, 'outcome' | 'consequence'>;

export const mayLose: Fate = { outcome: 'mayLose', consequence: 'this record can be lost' };
export const unreadable: Fate = { outcome: 'mayLose', consequence: 'it is dropped as unreadable' };
const lost: Fate = { outcome: 'lost', consequence: 'this record is lost' };
const again = (consequence = 'it is handled again'): Fate => ({ outcome: 'again', consequence });
export const replayed = again('the next start ignores this commit');
const rolledBack = again('it is rolled back and handled again');

/** A stored offset is lost to a crash only if a commit has come in between. */
const lossBy = (mover: Move | undefined): Fate => (mover && commitsAtOnce(mover) ? lost : mayLose);

const lossAt = ({ passing }: Hazard): Fate => lossBy(passing.kind === 'move' ? passing : undefined);

/** The commit for the record before has gone one too far, and so past this one. */
const isOvershot = ({ moves }: Run): boolean => moves.some(({ plus }) => plus > 1);

function duringWork(event: FlowEvent, state: RecordState, run: Run): Fate {
  if (state.offset === 'moved') return lossBy(state.mover);
  if ((state.offset === 'stored' && run.mechanics.autoCommit === 'timer') || isOvershot(run)) return mayLose;
  // The machine runs started work to its end at once, so a commit that overtakes it shows only as a hazard.
  if (run.hazards.some((hazard) => hazard.kind === 'running' && isPartOf(event, hazard.running))) return mayLose;
  const isInTransaction =
    event.kind === 'send' && ofKind([...run.seen.reached], 'transaction').some(({ client }) => client === event.client);
  return isInTransaction ? rolledBack : again();
}

/** Work on a record that waits in a queue or buffer is all part of what was put off. */
const isPartOf = (event: FlowEvent, running: Running): boolean =>
  running.op === 'start' ? eventsIn(running.body).includes(event) : running === event || running.kind === 'hold';

function afterMove(event: Move, states: readonly RecordState[], run: Run): Fate | undefined {
  const hazard = run.hazards.find(
    ({ kind, passing }) =>
      passing === event && (kind !== 'skipped' || states.every(({ pendingFailure }) => pendingFailure)),
  );
  if (event.how === 'transaction') return rolledBack;
  if (hazard) return lossAt(hazard);
  if (event.how === 'store' && run.mechanics.storeThrows) return undefined;
  if (event.plus > 1) return { outcome: 'mayLose', consequence: 'the next record can be lost' };
  // With no hazard on any one path, what is left is a race between threads.
  if (run.mode === 'no-guarantee' && run.hazards.length === 0 && !run.commitsOnHandOver)
    return { outcome: 'mayLose', consequence: 'a record on another thread can be lost' };
  if (event.plus === 0 || run.seen.partialMoves.has(event)) return again('a finished record is handled again');
  if (commitsAtOnce(event)) return { outcome: 'safe', consequence: 'it is done and committed' };
  return run.mechanics.autoCommit === 'off' && event.how === 'store'
    ? again()
    : again('it is handled again, unless committed by then');
}

export function afterPoll(run: Run): Fate {
  return run.commitsOnHandOver || isOvershot(run) ? mayLose : again('it is handed over again');
}

export function crashAt(event: FlowEvent, run: Run, sightings: Sightings): Fate | undefined {
  const states = [...(sightings.states.get(event) ?? [])];
  if (states.length === 0) return undefined;
  if (event.kind === 'move') return afterMove(event, states, run);
  if (event.kind === 'transaction' && event.step === 'commit') {
    const isAtomic = states.some(({ offset }) => offset === 'inTransaction');
    return isAtomic ? { outcome: 'safe', consequence: 'outputs and offset are committed' } : again();
  }
  const isWaiting = run.hazards.some((hazard) => hazard.kind === 'running' && hazard.running === event);
  if (isWaiting) return mayLose;
  const { work, deadLetters } = run.seen;
  const isStep = work.has(event) || deadLetters.has(event) || sightings.failing.has(event);
  return isStep && event.kind !== 'poll' ? worstOf(states.map((state) => duringWork(event, state, run))) : undefined;
}

/** Undefined where no failure of this step is passed over, or dealt with. */
export function aftermathOf(source: Place, run: Run, sightings: Sightings): Fate | undefined {
  const skips = run.seen.skips.filter(({ pendingFailure }) => pendingFailure.source === source);
  const reasons = skips.map(({ pendingFailure }) => run.seen.giveUpOf(pendingFailure));
  const recoveries = sightings.recoveries.get(source);
  if (reasons.includes(undefined)) {
    return recoveries?.has('deadLetter')
      ? { outcome: 'mayLose', consequence: 'it is lost if the dead letter fails too' }
      : { outcome: 'lost', consequence: 'the next commit passes it' };
  }
  if (recoveries?.has('giveUpAtOnce')) return { outcome: 'lost', consequence: 'it is dropped' };
  if (reasons.includes('retries') || recoveries?.has('giveUp'))
    return { outcome: 'mayLose', consequence: 'it is retried, then dropped' };
  if (reasons.includes('unparsable')) return unreadable;
  if (recoveries?.has('deadLetter')) {
    const isRetried = recoveries.size > 1;
    return { outcome: 'safe', consequence: `it ${isRetried ? 'is retried, then ' : ''}goes to the dead letter` };
  }
  if (recoveries?.has('retry')) return again('it is retried');
  return recoveries?.has('rewind') ? again('the consumer seeks back to it') : undefined;
}

export function failureAt(event: FlowEvent, run: Run, sightings: Sightings): Fate | undefined {
  if (!sightings.failing.has(event)) return undefined;
  const aftermath = aftermathOf(event, run, sightings);
  if (aftermath) return aftermath;
  // Nothing is seen to pass it, so the consumer ends, and the record fares as in a crash before this event is done.
  if (event.kind === 'transaction') return rolledBack;
  return crashAt(event, run, sightings);
}
