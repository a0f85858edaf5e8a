import { isRepeating, mapSteps, type Flow, type Step } from '../../flow/flow';
import { memoizeWeak } from '../../support/memo';
import { isClientEvent } from '../model/events';

/**
 * An entry point may set up a whole service and start a dozen consumers. This leaves out what cannot bear on one of
 * them, ahead of slicing, so that each costs no more than it would alone.
 */

export interface Whereabouts {
  /** The steps that hold one of its polls. */
  readonly polling: ReadonlySet<Step>;
  /** Those that hold a call on its client, or a use of its records. */
  readonly own: ReadonlySet<Step>;
  /** Those that hold a poll of any consumer. */
  readonly anyPolling: ReadonlySet<Step>;
}

/** With no record in hand yet, a failure or a wait changes nothing. Flags and clients still count later. */
const beforeAnyRecord = memoizeWeak((step: Step): Flow =>
  mapSteps([step], (inner) => {
    const counts =
      inner.op === 'event' ? isClientEvent(inner) || inner.kind === 'hold' : inner.op === 'set' || inner.op === 'jump';
    return counts ? [inner] : [];
  }),
);

export function ownFlow(flow: Flow, whereabouts: Whereabouts, isAhead = true): Flow {
  const { polling, own, anyPolling } = whereabouts;
  const first = isAhead ? flow.findIndex((step) => polling.has(step)) : -1;
  return flow.flatMap((step, place): Flow => {
    if (!own.has(step) && anyPolling.has(step) && step.op === 'start') return [];
    if (!own.has(step) && place < first) return beforeAnyRecord(step);
    if (!anyPolling.has(step)) return [step];
    const cut = (inner: Flow) => ownFlow(inner, whereabouts, place === first && !isRepeating(step));
    if (step.op === 'branch') return [{ ...step, then: cut(step.then), otherwise: cut(step.otherwise) }];
    if (step.op === 'either') return [{ ...step, options: step.options.map(cut) }];
    return 'body' in step ? [{ ...step, body: cut(step.body) }] : [step];
  });
}
