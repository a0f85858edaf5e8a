import { stepName } from '../../kafka/consumer/verdict';
import { transactionsOf, type Transactions } from '../../kafka/producer/transactions';
import type { Handler } from '../../flow/flow';
import type { Intent } from '../../report/intent';
import type { Fix } from '../../report/finding';
import { fix, type ApplicationFacts } from '../facts';
import { nameIn } from '../producers/sends';
import type { Rule } from '../rule';
import { step } from '../wording';
import { abortingOwn } from './own-transaction';
import { consumersOf, distinctAt, firstStatementOf, lettingOut, pollsFeeding } from './places';
import { rewindingAt } from './rewinding';

/** Offered where a transaction is open whenever the clause is entered, since an abort throws otherwise. */
function aborting(facts: ApplicationFacts, { producer, log }: Transactions, handler: Handler): Fix[] {
  const phases = log.entered.get(handler) ?? new Set();
  if (phases.has('idle') || phases.has('unknown') || log.committedAfter.has(handler)) return [];
  if (producer.configuration.checks.phrases?.abortOwn) return abortingOwn(facts, producer, handler);
  const name = nameIn(facts, producer, handler.callContext);
  const abort = name && producer.configuration.checks.phrases?.abort?.(name);
  const [consumer] = consumersOf(facts, producer);
  const rewind = consumer ? rewindingAt({ ...facts, consumer }, handler) : [];
  if (!abort || !rewind) return [];

  const first = firstStatementOf(handler);
  const lines = [abort, ...rewind];
  const ending: Intent = first
    ? { to: 'insertBefore', at: first.at, lines }
    : { to: 'endHandler', at: handler.at, lines };
  const final = [
    ...(phases.has('fenced') ? (['fatal'] as const) : []),
    ...(phases.has('undecided') ? (['retriable'] as const) : []),
  ];
  const title = `Abort the transaction${consumer ? ' and rewind' : ''}${final.length > 0 ? ', and let fatal errors out' : ''}`;
  return fix(facts, title, lettingOut(facts, producer, handler, final), ending);
}

export const missingAbort: Rule<ApplicationFacts> = {
  id: 'missing-abort',
  severity: 'warning',
  summary: 'A failure is survived while the transaction is still open.',
  remedy: 'Abort the transaction, and rewind the consumer that feeds it.',
  *check(facts) {
    for (const transactions of transactionsOf(facts.application)) {
      const { producer, log } = transactions;
      const consumers = consumersOf(facts, producer);
      // Where the same transaction goes on to commit, the harm is the record that it passes.
      const skipsRecord = (handler: Handler) =>
        log.committedAfter.has(handler) &&
        consumers.some((consumer) =>
          consumer.hazardsOf('skipped').some(({ pendingFailure }) => pendingFailure.swallowedBy?.at === handler.at),
        );
      const troubles = log.leftOpen.filter(
        ({ class: failure, handler }) =>
          failure !== 'retriable' &&
          failure !== 'cancellation' &&
          (failure === 'abortable' ? !skipsRecord(handler) : !log.committedAfter.has(handler)),
      );
      for (const { handler, source } of distinctAt(troubles, (trouble) => trouble.handler)) {
        yield {
          at: handler.headAt,
          message: `When ${stepName(source)} fails, this carries on with the transaction still open, which holds up its readers and the next transaction; abort it${consumers.length > 0 ? ' and rewind' : ''}.`,
          consumers: pollsFeeding(facts, producer),
          trace: [
            ...producer
              .steps('begin')
              .slice(0, 1)
              .map((begin) => step(begin, 'the transaction is opened here')),
            step(source, 'this can fail'),
          ],
          timeline: [
            `${stepName(source)} fails inside the transaction.`,
            'The failure is caught, and the transaction is neither committed nor aborted.',
            'Readers of committed records wait behind it, and the producer refuses to begin another.',
          ],
          fixes: aborting(facts, transactions, handler),
        };
      }
    }
  },
};
