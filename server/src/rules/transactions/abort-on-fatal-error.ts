import { stepName } from '../../kafka/consumer/verdict';
import type { Producer } from '../../kafka/producer/producer';
import type { TransactionLog } from '../../kafka/producer/transaction-machine';
import { transactionsOf } from '../../kafka/producer/transactions';
import { eventsIn, sideBySide } from '../../flow/flow';
import { lastName, nodesIn } from '../../ir/walk';
import { fix, type ApplicationFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';
import { syntaxOf } from '../../kafka/reactions';
import { distinctAt, lettingOut, pollsFeeding } from './places';

type WrongAbort = TransactionLog['wrongAborts'][number];

/** Ahead of the abort, the code picks out fatal errors in a way that paths cannot follow, as by their codes. */
function isToldApart(producer: Producer, { handler, abort, class: failure }: WrongAbort): boolean {
  const [, { start }] = sideBySide(handler, abort);
  const clauses = syntaxOf(handler)?.attempt.catches ?? [];
  const nodes = clauses.flatMap((clause) => [...nodesIn(clause.filter), ...nodesIn(clause.body)]);
  const { fatalSigns } = producer.configuration.checks;
  return (
    failure === 'fatal' &&
    nodes.some((node) => node.at.start < start && node.kind !== 'call' && fatalSigns?.test(lastName(node) ?? ''))
  );
}

/** The abort has a catch of its own, so its failure hides nothing. */
const isGuarded = (producer: Producer, { handler, abort }: WrongAbort): boolean =>
  producer
    .around(abort)
    .some(
      (each) =>
        each.op === 'try' &&
        each.handlers.some(({ at }) => at !== handler.at) &&
        eventsIn(each.body).includes(abort) &&
        !eventsIn(each.body).some((event) => event.kind === 'transaction' && event.step === 'commit'),
    );

export const abortOnFatalError: Rule<ApplicationFacts> = {
  id: 'abort-on-fatal-error',
  severity: 'warning',
  summary: 'A catch around the commit also aborts after fencing, or after a commit of unknown outcome.',
  remedy: 'Let those errors out first.',
  *check(facts) {
    for (const { producer, log } of transactionsOf(facts.application)) {
      const wrong = log.wrongAborts.filter((each) => !isToldApart(producer, each) && !isGuarded(producer, each));
      for (const { handler, abort, source } of distinctAt(wrong, (each) => each.handler)) {
        const failures = [
          ...new Set(wrong.flatMap((each) => (each.handler.at === handler.at ? each.class : []))),
        ].sort();
        const when = failures.map((failure) =>
          failure === 'fatal' ? 'the producer is fenced' : `${stepName(source)} has timed out`,
        );
        yield {
          at: handler.headAt,
          message: `This also calls ${stepName(abort)} after ${when.join(' or ')}, when the abort itself throws and hides the cause; let that error out first.`,
          consumers: pollsFeeding(facts, producer),
          trace: [step(source, 'this can fail in a way that no abort mends'), step(abort, 'this then throws too')],
          timeline: [
            failures.includes('fatal')
              ? `Another producer takes the transactional id, and ${stepName(source)} fails for good.`
              : `${stepName(source)} times out, with its outcome unknown.`,
            `The catch calls ${stepName(abort)}, which the client refuses.`,
            'The rest of the catch is skipped, and the first error is lost.',
          ],
          fixes: fix(
            facts,
            'Let the errors that no abort mends out, which stops the producer',
            lettingOut(facts, producer, handler, failures),
          ),
        };
      }
    }
  },
};
