import { visitSteps, type FlowEvent, type Place } from '../../flow/flow';
import { optionsOf, type Value } from '../../engine/values';
import { occasions, type Occasion } from '../../report/verdict';
import { distinctBy } from '../../support/groups';
import type { Consumer } from './consumer';
import { isLostWithBadPayload, type Hazard, type HazardOf } from './hazards';
import { failingWork, mainWork, stepName, type Subject } from './work-names';

/** When a losing consumer loses a record. */

export interface Loss {
  readonly on: Occasion;
  /** It completes "loses a record …". */
  readonly when: string;
}

const onCrash: Loss = { on: 'crash', when: 'on a crash' };
const atShutdown: Loss = { on: 'shutdown', when: 'at shutdown' };
const inRebalance: Loss = { on: 'rebalance', when: 'in a rebalance' };
const whenFull: Loss = { on: 'failure', when: 'when its queue is full' };

const whenFails = (name: string): Loss => ({ on: 'failure', when: `when ${name} fails` });

/** The same name as in the finding on this failure. */
export function failedStep(hazard: HazardOf<'skipped'>, subject: Subject): string {
  const { source, firstCaughtBy, swallowedBy, isDeadline } = hazard.pendingFailure;
  return isLostWithBadPayload(hazard) || isDeadline
    ? stepName(source)
    : failingWork(subject, source, firstCaughtBy ?? swallowedBy).name;
}

function asksForShutdown(value: Value): boolean {
  return optionsOf(value).some((option) => {
    if (option.kind !== 'test') return false;
    const { condition } = option;
    if (condition.is === 'not') return asksForShutdown(condition.of);
    return 'left' in condition ? [condition.left, condition.right].some(asksForShutdown) : condition.is === 'cancelled';
  });
}

function lossOfAbandoned(source: Place, { loop }: Consumer): Loss {
  const batch = [...loop.around.keys()].filter((step) => step.op === 'each').find((step) => step === source);
  if (!batch)
    return 'lacksPermit' in source ? { on: 'failure', when: `when ${stepName(source)} gives no permit` } : whenFull;
  const tests: Value[] = [];
  visitSteps(batch.body, (step) => step.op === 'branch' && tests.push(step.test));
  return tests.some(asksForShutdown) ? atShutdown : { on: 'failure', when: 'when it leaves a batch early' };
}

/** Once the offset has moved, a failure of the work is as final as a crash, unless a dead letter takes the record. */
function lossesAheadOfWork(events: readonly FlowEvent[], subject: Subject): Loss[] {
  const { seen, logsAreWork } = subject.consumer.run;
  const work = seen.deadLetters.size > 0 || logsAreWork ? undefined : mainWork(subject, events);
  return work ? [onCrash, whenFails(work.name)] : [onCrash];
}

function lossesOfHazard(hazard: Hazard, subject: Subject): Loss[] {
  const { consumer } = subject;
  switch (hazard.kind) {
    case 'early':
      return lossesAheadOfWork([...(consumer.run.seen.workAfter.get(hazard.passing) ?? [hazard.work])], subject);
    case 'running': {
      const { running, isNormalPath } = hazard;
      const isInside = (event: FlowEvent) => event === running || consumer.loop.around.get(event)?.includes(running);
      return lossesAheadOfWork(isNormalPath ? consumer.work.filter(isInside) : [], subject);
    }
    case 'unfinished':
      return [hazard.passing.kind === 'move' && hazard.passing.isInRebalance ? inRebalance : atShutdown];
    case 'skipped':
      if (hazard.pendingFailure.class === 'abandoned') return [lossOfAbandoned(hazard.pendingFailure.source, consumer)];
      if (isLostWithBadPayload(hazard)) return [{ on: 'failure', when: 'when another of its batch cannot be parsed' }];
      if (hazard.pendingFailure.isDeadline)
        return [{ on: 'failure', when: `when ${failedStep(hazard, subject)} times out` }];
      return [hazard.pendingFailure.class === 'cancellation' ? atShutdown : whenFails(failedStep(hazard, subject))];
  }
}

/** One for each occasion. Only for a consumer whose mode is a losing one. */
export function lossesOf(subject: Subject): Loss[] {
  const { run, loop } = subject.consumer;
  const found = [
    ...(run.commitsOnHandOver ? [onCrash] : []),
    ...run.hazards.flatMap((hazard) => lossesOfHazard(hazard, subject)),
    ...(loop.readers.some((reader) => reader.missesRecords) ? [whenFull] : []),
  ];
  // What remains is an offset that is too far ahead, or threads that race: both show at a restart.
  const losses = found.length > 0 ? found : [onCrash];
  return distinctBy(losses, ({ on }) => on).sort((a, b) => occasions.indexOf(a.on) - occasions.indexOf(b.on));
}
