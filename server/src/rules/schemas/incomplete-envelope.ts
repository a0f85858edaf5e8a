import { eventRecord, type SchemaFacts } from '../../schemas/facts';
import { envelopeFields, identityField, inStyleOf } from '../../schemas/identity';
import { lettersOf } from '../../schemas/names';
import { listOf, quote } from '../../schemas/wording';
import type { Rule } from '../rule';

/** `spelling` is matched against a field's name in lower case, without separators. */
const envelope = [
  { part: 'id', name: 'event_id', type: 'string', spelling: /^(event|message)(id|uuid)$/ },
  { part: 'type', name: 'event_type', type: 'string', spelling: /^(event|message)?type$|^event(name|kind)$/ },
  { part: 'version', name: 'schema_version', type: 'int', spelling: /^(schema|event|message|spec)?version$/ },
  {
    part: 'time',
    name: 'occurred_at',
    type: 'timestamp',
    spelling: /^(event)?(time|ts)(ms|utc)?$|timestamp|^(occurred|happened)|edat(utc|ms)?$/,
  },
  { part: 'trace', name: 'trace_id', type: 'string', spelling: /^(trace|tracing|correlation|causation)/ },
] as const;

export const incompleteEnvelope: Rule<SchemaFacts> = {
  id: 'incomplete-envelope',
  severity: 'off',
  summary: 'An event lacks an id, a type, a version, a time or a trace field.',
  remedy: 'Add them as optional fields, which every compatibility mode accepts.',
  *check(facts) {
    const record = eventRecord(facts);
    if (!record) return;
    const names = envelopeFields(record.fields).map((field) => lettersOf(field.name));
    const hasIdentity = identityField(record.fields, facts.settings.identity) !== undefined;
    const missing = envelope.filter(
      ({ part, spelling }) => !(part === 'id' && hasIdentity) && !names.some((name) => spelling.test(name)),
    );
    if (missing.length === 0) return;
    const fields = missing.map(({ name, type }) => ({ name: inStyleOf(record, name), type }));
    const parts = listOf(
      missing.map(({ part }) => part),
      'or',
    );
    const addition = record.add(fields);
    yield {
      at: record.at,
      message: `${quote(record.name)} has no ${parts} field, which consumers need to place and follow an event; complete its envelope.`,
      fixes: addition
        ? [
            {
              title: `Add ${listOf(fields.map(({ name }) => quote(name)))} as optional: ${addition.outcome}`,
              edits: addition.edits,
            },
          ]
        : [],
    };
  },
};
