import type { Strand } from '../../program/entries';
import { actsIn, isRepeating, type Act, type Trail } from '../../program/flow';
import { perObject } from '../../support/memo';
import type { Evaluated } from '../application';
import { isClientAct, ofKind } from '../model/acts';
import { Explorer } from '../paths/explorer';
import { sliceOf } from '../paths/slice';
import { producersOf, type Producer } from './producer';
import { TransactionLog, TransactionMachine, type Phase } from './transaction-machine';

/** A transactional producer, with what every path through its code has shown. */
export interface Transactions {
  readonly producer: Producer;
  readonly log: TransactionLog;
}

/** A callback, or a loop on another thread, runs at a time that the flow does not show. */
function isUnordered(producer: Producer, act: Act): boolean {
  const first = producer.steps('init')[0] ?? producer.opening ?? producer.steps()[0];
  const callbacks = [...producer.application.actsOf.keys()].flatMap(({ blueprint: { parts } }) =>
    [parts.onAssigned, parts.onRevoked].flatMap((call) => call?.at ?? []),
  );
  const isCallback = (trail: Trail) =>
    (trail.fn?.name === '' || (trail.at !== undefined && callbacks.includes(trail.at))) &&
    !first?.trail.chain.includes(trail);
  const apart = producer.around(act).filter((step) => !first || !producer.around(first).includes(step));
  const thread = apart.findIndex((step) => step.op === 'start');
  return act.trail.chain.some(isCallback) || (thread >= 0 && apart.slice(thread).some(isRepeating));
}

/** What is sure of the producer as it is built, and as a strand that does not build it begins. */
function phasesIn(producer: Producer, strand: Strand): { built: Phase; entered: Phase } {
  const inits = producer.steps('init');
  const needsInit = producer.namesOf('init').length > 0;
  const isInitElsewhere = producer.mayHide('init') || inits.some((init) => producer.strandOf(init) !== strand);
  const built = !needsInit ? 'idle' : isInitElsewhere ? 'unknown' : 'new';
  // A referenced project's entry point may never run in this application, or not with this producer.
  if (strand.fn && !producer.application.index.application.owns(strand.fn.at.file))
    return { built, entered: 'unknown' };
  if (built === 'new' && inits.length === 0) return { built, entered: built };
  return {
    built,
    entered:
      producer.steps('begin').length === 0 && inits.length === 0 && !producer.mayHide('begin') ? built : 'unknown',
  };
}

/** Closing a consumer runs its revoke handler. */
function abortsOnClose(producer: Producer, { flow }: Strand): boolean {
  const closings = ofKind(actsIn(flow), 'close').map(({ at }) => at);
  return producer.steps('abort').some(({ trail }) => trail.chain.some(({ at }) => at && closings.includes(at)));
}

function follow(producer: Producer): TransactionLog {
  const log = new TransactionLog();
  const matters = (act: Act) =>
    isClientAct(act)
      ? producer.owns(act.client) || act.kind === 'poll'
      : act.kind === 'call' || act.kind === 'parse' || act.kind === 'stop';
  for (const strand of new Set(producer.acts.flatMap((act) => producer.strandOf(act) ?? []))) {
    const { built, entered } = phasesIn(producer, strand);
    const machine = new TransactionMachine(producer, log, built, (act) => isUnordered(producer, act));
    const explorer = new Explorer(sliceOf(strand.flow, matters), machine, { failures: producer.application.failures });
    const endings = explorer.explore({ phase: entered });
    if (explorer.hasGivenUp) return new TransactionLog();
    // A caller that is told of the failure may abort, where the application has another way to.
    const mayAbortLater =
      producer.steps('abort').some((abort) => producer.strandOf(abort) !== strand) ||
      abortsOnClose(producer, strand) ||
      producer.unseenCalls('abort').length > 0;
    for (const { state, failure } of endings) if (!failure && !mayAbortLater) machine.abandon(state);
  }
  return log;
}

export const transactionsOf = perObject((application: Evaluated): readonly Transactions[] =>
  producersOf(application)
    .filter((producer) => producer.isTransactional)
    .map((producer) => ({ producer, log: follow(producer) })),
);
