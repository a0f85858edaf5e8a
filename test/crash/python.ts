import { readFileSync } from 'node:fs';
import { snippetsOf } from '../snippets/snippets';
import type { Subject } from './csharp';

const file = (name: string, rule?: string): Subject => ({
  name: `${name}.py`,
  body: readFileSync(new URL(`python/${name}.py`, import.meta.url), 'utf8'),
  rule,
  symptom: rule ? 'loses records' : undefined,
});

// The mock cannot show effectively-once, and Debian has no aiokafka.
const snippets = (client: string): Subject[] =>
  snippetsOf('python')
    .filter(({ body }) => body.includes(`from ${client} import`) && !body.includes('Producer'))
    // The programs that commit first stand for these.
    .filter(({ prefix }) => prefix !== 'kafka-at-most-once')
    .map(({ prefix, body }) => ({ name: `\`${prefix}\` for ${client}`, body }));

export const pythonSubjects: readonly Subject[] = [
  file('confluent-defaults', 'auto-offset-store'),
  file('confluent-commit-first', 'commit-before-handler'),
  file('confluent-swallows', 'failure-skips-record'),
  ...snippets('confluent_kafka'),
  file('kafka-close-in-finally', 'close-commits-unprocessed'),
  file('kafka-commit-first', 'commit-before-handler'),
  file('kafka-swallows', 'failure-skips-record'),
  file('kafka-auto-commit'),
  ...snippets('kafka'),
];
