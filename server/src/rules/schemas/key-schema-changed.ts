import type { SchemaFacts } from '../../schemas/facts';
import type { Rule } from '../rule';

export const keySchemaChanged: Rule<SchemaFacts> = {
  id: 'key-schema-changed',
  severity: 'warning',
  summary: 'A key schema changes in a way that gives it a new id, and so gives every key new bytes.',
  remedy: 'Leave a key schema as it is, docs included, or move to a new topic.',
  *check(facts) {
    if (!facts.isKey || facts.status !== 'changed') return;
    yield {
      at: facts.format.firstEditOf?.(facts) ?? facts.at,
      message:
        'This edit gives the key schema a new id, which is part of the bytes of every key, so the same key can move to another partition and compaction keeps its old records; leave the key as it was.',
      timeline: [
        'The registry gives the edited schema a new id.',
        'The serializer writes that id in front of each key, so the same key has other bytes.',
        'The partitioner hashes the bytes, and may pick another partition: order by key is lost.',
        'Compaction compares the bytes, and never replaces the records under the old key.',
      ],
    };
  },
};
