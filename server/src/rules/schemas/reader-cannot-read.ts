import { spanKey } from '../../report/span';
import { baseOf } from '../../schemas/facts';
import type { LinkedSchema } from '../../schemas/format';
import type { Break } from '../../schemas/judge';
import type { Rule } from '../rule';
import type { ReadSchemaFacts } from './readers';

export const readerCannotRead: Rule<ReadSchemaFacts> = {
  id: 'reader-cannot-read',
  severity: 'error',
  summary:
    "Another service's own copy of the schema could read the baseline's records, and cannot read this version's.",
  remedy: 'Keep writing what that service needs, or change its copy and deploy it first.',
  *check(facts) {
    const { format, schema, copies = [] } = facts;
    const base = baseOf(facts);
    if (!base) return;
    for (const { schema: copy, service, consumers } of copies) {
      // The copy stands to this version as an old consumer's schema does.
      const failuresWith = (writer: LinkedSchema) =>
        format
          .mismatchesOf({ before: copy, after: writer }, 'forward')
          .filter(({ effect }) => effect === 'refused' || effect === 'unnoticed');
      const failures = failuresWith(base).length > 0 ? [] : failuresWith(schema);
      for (const failure of failures) {
        const { at, reason, key } = failure.explain();
        const isSameFault = (it: Break) =>
          it.version === facts.previous &&
          it.direction === 'forward' &&
          it.explain().key === key &&
          spanKey(it.explain().at) === spanKey(at);
        yield {
          at,
          message: `Consumers in ${service} read with their own copy of this schema and cannot read new records, because ${reason}; change their copy and deploy it first.`,
          consumers: consumers.map((consumer) => consumer.at),
          trace: [
            { at: format.overviewOf(copy).at, note: `the copy in ${service}` },
            ...consumers.map((consumer) => ({ at: consumer.at, note: `${consumer.name} reads the topic with it` })),
          ],
          fixes: facts.breaks.find(isSameFault)?.fixes(facts) ?? [],
        };
      }
    }
  },
};
