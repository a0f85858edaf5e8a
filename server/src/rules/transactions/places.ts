import type { Consumer } from '../../kafka/consumer/consumer';
import type { Producer } from '../../kafka/producer/producer';
import { syntaxOf } from '../../kafka/reactions';
import type { FailureClass } from '../../engine/failures';
import type { Handler, Place } from '../../flow/flow';
import type { Intent } from '../../report/intent';
import type { Stmt } from '../../ir/ir';
import { spanKey, type Span } from '../../report/span';
import type { ApplicationFacts } from '../facts';

/** What the rules about a producer's transactions share. */

/** The consumers whose records this producer's transactions are for. */
export function consumersOf({ consumers }: ApplicationFacts, producer: Producer): Consumer[] {
  return consumers.filter(({ loop, head }) =>
    producer.steps().some((event) => loop.around.get(event)?.some((step) => !head || step === head) ?? false),
  );
}

export const pollsFeeding = (facts: ApplicationFacts, producer: Producer): Span[] =>
  consumersOf(facts, producer).map(({ poll }) => poll.at);

/** One of each that stand at one place in the source. */
export const distinctAt = <Item>(items: readonly Item[], placeOf: (item: Item) => Pick<Place, 'at'>): Item[] => [
  ...new Map(items.toReversed().map((item) => [spanKey(placeOf(item).at), item])).values(),
];

/** Narrows a catch clause, so that these failures pass it. */
export function lettingOut(
  { application }: ApplicationFacts,
  producer: Producer,
  handler: Handler,
  failures: readonly FailureClass[],
): Intent[] | undefined {
  if (failures.length === 0) return [];
  const { types, name, filter } = syntaxOf(handler)?.clause ?? {};
  const { phrases } = producer.configuration.checks;
  const first = firstStatementOf(handler);
  if (phrases?.rethrow && name && first)
    return [
      {
        to: 'insertBefore',
        at: first.at,
        lines: phrases.rethrow(name, types?.length === 1 ? types[0]?.name : undefined, failures),
      },
    ];
  const head = { type: types?.[0]?.name, name, filter: filter && application.text(filter.at) };
  const text = types && types.length <= 1 && phrases?.catchAllBut?.(head, failures);
  return text ? [{ to: 'replace', at: handler.headAt, text }] : undefined;
}

export function firstStatementOf(handler: Handler): Stmt | undefined {
  const body = syntaxOf(handler)?.clause.body;
  return body?.kind === 'block' ? body.body[0] : body;
}
