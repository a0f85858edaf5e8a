import type { Hazard } from '../../format';
import { valueOf } from '../../json';
import { spanOf } from '../../source';
import { newUnit, type Quantity } from '../../units';
import { quote } from '../../wording';
import { distortionOf } from '../evolution/meaning';
import type { AvroFacts } from '../facts';
import { logicalTypeOf } from '../logical-types';
import { anchorOf, isNumeric, valueBranchesOf, type Field, type Schema } from '../model';
import { hasValidDefault } from '../reading/defaults';
import { describeDefault } from '../wording';
import { placeOfChange } from './own-changes';

export const changedMeanings = (facts: AvroFacts): Hazard[] => [
  ...reinterpreted(facts),
  ...newDefaults(facts),
  ...newUnits(facts),
];

function* reinterpreted(facts: AvroFacts): Iterable<Hazard> {
  for (const change of facts.changes.values) {
    const { before, after, field } = change;
    const at = placeOfChange(facts, change, anchorOf(field?.after.source === after.source ? field.after : after));
    if (!at) continue;
    const distortion =
      distortionOf(before, after) ?? (facts.rollout === 'producers-first' && distortionOf(after, before));
    if (distortion) {
      const subject = field ? quote(field.after.name) : 'this schema';
      yield {
        at,
        message: `The registry accepts this change to ${subject}, yet ${distortion}; add a new field instead.`,
      };
    } else if (before.kind === 'enum' && after.kind === 'enum') {
      if (before.default === undefined || after.default === undefined || before.default === after.default) continue;
      const message = `A symbol that ${quote(after.name)} does not know reads as ${quote(after.default)} in new consumers and as ${quote(before.default)} in old ones; keep the old default.`;
      yield { at, message };
    }
  }
}

function* newDefaults(facts: AvroFacts): Iterable<Hazard> {
  const { schema, previous } = facts;
  for (const change of facts.changes.fields) {
    if (change.kind !== 'kept' || !previous) continue;
    const { before, after } = change;
    if (!before.default || !after.default) continue;
    if (valueOf(before.source, before.default) === valueOf(after.source, after.default)) continue;
    if (!hasValidDefault(previous.schema, before) || !hasValidDefault(schema, after)) continue;
    const at = placeOfChange(facts, change, spanOf(after.source, after.default));
    const message = `A record without ${quote(after.name)} reads as ${describeDefault(after)} in new consumers and as ${describeDefault(before)} in old ones; keep the old default.`;
    if (at) yield { at, message };
  }
}

function quantityOf(schema: Schema, field: Field): Quantity {
  const [type] = valueBranchesOf(schema, field.type);
  const logicalType = type && logicalTypeOf(type);
  const plain = type && !logicalType && isNumeric(type) ? (type.kind === 'int' ? 'count' : 'number') : undefined;
  const holds = logicalType?.endsWith('decimal') ? 'decimal' : type?.kind === 'string' ? 'text' : plain;
  return { name: field.name, at: anchorOf(field), holds };
}

function* newUnits(facts: AvroFacts): Iterable<Hazard> {
  const { schema, previous } = facts;
  for (const { kind, after, record } of facts.changes.fields) {
    if (kind !== 'added' || !previous) continue;
    const hazard = newUnit(quantityOf(schema, after), () => ({
      before: record.before.fields.map((field) => quantityOf(previous.schema, field)),
      after: record.after.fields.map((field) => quantityOf(schema, field)),
    }));
    const at = hazard && placeOfChange(facts, record, hazard.at);
    if (at) yield { ...hazard, at };
  }
}
