import type { Producer } from '../../kafka/producer/producer';
import type { Handler } from '../../flow/flow';
import type { Stmt } from '../../ir/ir';
import type { Fix } from '../../report/finding';
import { contains } from '../../report/span';
import { fix, type ApplicationFacts } from '../facts';
import { receiverIn } from '../producers/sends';
import { syntaxOf } from '../../kafka/reactions';
import { consumersOf } from './places';

const firstIn = (stmt: Stmt | undefined): Stmt | undefined => (stmt?.kind === 'block' ? firstIn(stmt.body[0]) : stmt);

/** Aborts a transaction that is an object of its own, and rethrows so that the client delivers the record again. */
export function abortingOwn(facts: ApplicationFacts, producer: Producer, handler: Handler): Fix[] {
  const { attempt, clause } = syntaxOf(handler) ?? {};
  const first = firstIn(clause?.body);
  const nameAt = receiverIn(producer.steps('commit'), handler.callContext);
  const abort = nameAt && producer.configuration.checks.phrases?.abortOwn?.(facts.application.text(nameAt));
  // The clause has to see the transaction, and no clause further out may swallow the failure again.
  const isBegunOutside = producer
    .steps('begin')
    .every(
      (begin) =>
        begin.callContext === handler.callContext &&
        attempt &&
        !contains(attempt.at, begin.at) &&
        !producer.around(begin).some((step) => step.op === 'try' && step.handlers.some((each) => !each.isImplicit)),
    );
  if (!abort || !first || !isBegunOutside) return [];
  const isFed = consumersOf(facts, producer).length > 0;
  return fix(
    facts,
    `Abort the transaction${isFed ? ' and rethrow, which has the record delivered again' : ''}`,
    { to: 'insertBefore', at: first.at, lines: [abort] },
    isFed ? { to: 'rethrow', at: handler.at } : [],
  );
}
