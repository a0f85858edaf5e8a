import { eventRecord, identityLosses, type SchemaFacts } from '../../schemas/facts';
import {
  envelopeFields,
  hasNaturalKey,
  identityField,
  inStyleOf,
  type EventShape,
  type NewField,
} from '../../schemas/identity';
import { strictName, wordsOf } from '../../schemas/names';
import type { SchemaSettings } from '../../schemas/settings';
import { quote } from '../../schemas/wording';
import type { ConsumerSummary } from '../../topics/summary';
import type { Draft, Rule } from '../rule';
import type { ReadSchemaFacts } from './readers';

const orderWords = new Set('sequence seq seqno counter version revision timestamp ts time datetime at'.split(' '));

const lacksIdentity = (event: EventShape, { identity }: SchemaSettings): boolean =>
  !identityField(event.fields, identity) && (identity !== undefined || !hasNaturalKey(event));

const showsOrder = ({ fields }: EventShape): boolean =>
  envelopeFields(fields).some(
    ({ name, holds }) => holds === 'timestamp' || wordsOf(name).some((word) => orderWords.has(word)),
  );

/** Whether its readers could change what this rule says. */
export function dependsOnReaders(facts: SchemaFacts): boolean {
  const event = eventRecord(facts);
  return event !== undefined && (lacksIdentity(event, facts.settings) || !showsOrder(event));
}

function adding(event: EventShape, name: string, type: NewField['type']): Pick<Draft, 'at' | 'fixes'> {
  const addition = strictName.test(name) ? event.add([{ name, type }]) : undefined;
  const fixes = addition
    ? // The field is of no use until a producer fills it.
      [
        {
          title: `Add an optional ${quote(name)}: ${addition.outcome}`,
          edits: addition.edits,
          kind: 'judgement' as const,
        },
      ]
    : [];
  return { at: event.at, fixes };
}

const about = (readers: readonly ConsumerSummary[], does: string): Pick<Draft, 'consumers' | 'trace'> => ({
  consumers: readers.map(({ at }) => at),
  trace: readers.map(({ at, name }) => ({ at, note: `${name} ${does}` })),
});

export const missingIdentityField: Rule<ReadSchemaFacts> = {
  id: 'missing-identity-field',
  severity: 'hint',
  summary: 'An event has no id and no natural key, so a consumer cannot tell a repeat from a new event.',
  remedy: 'Add an event id, or declare the field that is unique to each event as "identity" in .oncewise.json.',
  *check(facts) {
    const record = eventRecord(facts);
    // An identity that was just taken away is reported as that.
    if (!record || identityLosses(facts).length > 0) return;
    const { readers = [], settings } = facts;
    const repeating = readers.filter(({ canRepeat }) => canRepeat === true);
    const losing = readers.filter(({ mode }) => mode === 'at-most-once');
    const needsOnlyOrder = repeating.length === 0 && losing.length > 0 && settings.identity === undefined;

    if (lacksIdentity(record, settings) && !needsOnlyOrder) {
      const name = settings.identity ?? inStyleOf(record, 'event_id');
      const lack =
        settings.identity === undefined
          ? 'has no id or natural key'
          : `lacks its declared identity field ${quote(name)}`;
      const harm = repeating[0]
        ? `${repeating[0].name}, which can see a record twice, cannot recognise a repeat`
        : 'a consumer cannot recognise an event that is published twice';
      yield {
        ...adding(record, name, 'string'),
        ...about(repeating, 'can see a record twice'),
        severity: repeating.length > 0 ? 'info' : 'hint',
        message: `${quote(record.name)} ${lack}, so ${harm}; add ${quote(name)}.`,
      };
    } else if (losing[0] && !showsOrder(record)) {
      const name = inStyleOf(record, 'sequence');
      yield {
        ...adding(record, name, 'long'),
        ...about(losing, 'is at-most-once, so it can lose a record'),
        message: `${quote(record.name)} has no sequence number or timestamp, so ${losing[0].name}, which can lose records, cannot notice a gap; add ${quote(name)}.`,
      };
    }
  },
};
