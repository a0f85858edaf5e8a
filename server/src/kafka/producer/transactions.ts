import type { EntryFlow } from '../../engine/entries';
import { eventsIn, isRepeating, type FlowEvent, type CallContext } from '../../flow/flow';
import { memoizeWeak } from '../../support/memo';
import type { Evaluated } from '../application';
import { isClientEvent, ofKind } from '../model/events';
import { Explorer } from '../../flow/paths/explorer';
import { sliceOf } from '../../flow/paths/slice';
import { producersOf, type Producer } from './producer';
import { TransactionLog, TransactionMachine, type Phase } from './transaction-machine';

/** A transactional producer, with what every path through its code has shown. */
export interface Transactions {
  readonly producer: Producer;
  readonly log: TransactionLog;
}

/** A callback, or a loop on another thread, runs at a time that the flow does not show. */
function isUnordered(producer: Producer, event: FlowEvent): boolean {
  const first = producer.steps('init')[0] ?? producer.opening ?? producer.steps()[0];
  const callbacks = [...producer.application.eventsOf.keys()].flatMap(({ origin: { parts } }) =>
    [parts.onAssigned, parts.onRevoked].flatMap((call) => call?.at ?? []),
  );
  const isCallback = (callContext: CallContext) =>
    (callContext.fn?.name === '' || (callContext.at !== undefined && callbacks.includes(callContext.at))) &&
    !first?.callContext.chain.includes(callContext);
  const apart = producer.around(event).filter((step) => !first || !producer.around(first).includes(step));
  const thread = apart.findIndex((step) => step.op === 'start');
  return event.callContext.chain.some(isCallback) || (thread >= 0 && apart.slice(thread).some(isRepeating));
}

/** What is sure of the producer as it is built, and as an entry flow that does not build it begins. */
function phasesIn(producer: Producer, entryFlow: EntryFlow): { built: Phase; entered: Phase } {
  const inits = producer.steps('init');
  const needsInit = producer.namesOf('init').length > 0;
  const isInitElsewhere = producer.mayHide('init') || inits.some((init) => producer.entryFlowOf(init) !== entryFlow);
  const built = !needsInit ? 'idle' : isInitElsewhere ? 'unknown' : 'new';
  // A referenced project's entry point may never run in this application, or not with this producer.
  if (entryFlow.fn && !producer.application.index.application.owns(entryFlow.fn.at.file))
    return { built, entered: 'unknown' };
  if (built === 'new' && inits.length === 0) return { built, entered: built };
  return {
    built,
    entered:
      producer.steps('begin').length === 0 && inits.length === 0 && !producer.mayHide('begin') ? built : 'unknown',
  };
}

/** Closing a consumer runs its revoke handler. */
function abortsOnClose(producer: Producer, { flow }: EntryFlow): boolean {
  const closings = ofKind(eventsIn(flow), 'close').map(({ at }) => at);
  return producer
    .steps('abort')
    .some(({ callContext }) => callContext.chain.some(({ at }) => at && closings.includes(at)));
}

function follow(producer: Producer): TransactionLog {
  const log = new TransactionLog();
  const matters = (event: FlowEvent) =>
    isClientEvent(event)
      ? producer.owns(event.client) || event.kind === 'poll'
      : event.kind === 'call' || event.kind === 'parse' || event.kind === 'stop';
  for (const entryFlow of new Set(producer.events.flatMap((event) => producer.entryFlowOf(event) ?? []))) {
    const { built, entered } = phasesIn(producer, entryFlow);
    const machine = new TransactionMachine(producer, log, built, (event) => isUnordered(producer, event));
    const explorer = new Explorer(sliceOf(entryFlow.flow, matters), machine, {
      failures: producer.application.failures,
    });
    const endings = explorer.explore({ phase: entered });
    if (explorer.hasGivenUp) return new TransactionLog();
    // A caller that is told of the failure may abort, where the application has another way to.
    const mayAbortLater =
      producer.steps('abort').some((abort) => producer.entryFlowOf(abort) !== entryFlow) ||
      abortsOnClose(producer, entryFlow) ||
      producer.unseenCalls('abort').length > 0;
    for (const { state, failure } of endings) if (!failure && !mayAbortLater) machine.abandon(state);
  }
  return log;
}

export const transactionsOf = memoizeWeak((application: Evaluated): readonly Transactions[] =>
  producersOf(application)
    .filter((producer) => producer.isTransactional)
    .map((producer) => ({ producer, log: follow(producer) })),
);
