import type { Catalogue } from './catalogue';
import { stemOf, topicInName } from './file-names';
import type { CheckId, Hazard, IdentityLoss, LinkedSchema, Overview, SchemaFormat } from './format';
import type { Lineage } from './history';
import { canHaveIdentity, type EventShape } from './identity';
import { judge, type Judgement } from './judge';
import { defaultMode, type CompatibilityMode, type SchemaSettings } from './settings';
import type { Pair } from './source';

/** All that the rules and the editor know about one schema. */
export interface SchemaFacts<Schema extends LinkedSchema = LinkedSchema> extends Judgement<Schema>, Overview {
  readonly file: string;
  readonly format: SchemaFormat<Schema>;
  readonly settings: SchemaSettings;
  readonly mode: CompatibilityMode;
  readonly isKey: boolean;
  readonly catalogue: Catalogue<Schema>;
  /** Those of `typeNames` that a client is seen to send or read. */
  readonly sentTypes?: readonly string[];
}

export function gatherFacts<Schema extends LinkedSchema>(
  document: Schema['document'],
  lineage: Lineage<Schema>,
  settings: SchemaSettings,
  catalogue: Catalogue<Schema>,
): SchemaFacts<Schema> {
  const { file } = document.source;
  const { format } = catalogue;
  const schema = catalogue.link(document);
  return {
    ...judge(format, schema, lineage),
    ...format.overviewOf(schema),
    file,
    format,
    settings,
    catalogue,
    mode: settings.compatibility ?? defaultMode,
    isKey: settings.role ? settings.role === 'key' : /(-key|Key)$/.test(stemOf(file)),
  };
}

/** A new version that the registry takes. */
export const isAcceptedChange = (facts: SchemaFacts): boolean =>
  facts.status === 'changed' && facts.accepted[facts.mode];

export const hazardsOf = (rule: CheckId, facts: SchemaFacts): Iterable<Hazard> => facts.format.hazardsOf(rule, facts);

/** The top-level record, unless it is a key or only a part of other schemas. */
export function eventRecord(facts: SchemaFacts): EventShape | undefined {
  const { settings, status, isKey, file } = facts;
  const event = isKey || status === 'invalid' ? undefined : facts.format.eventOf(facts);
  if (event?.at.file !== file) return undefined;
  const isOnTopic = settings.topic !== undefined || settings.role === 'value' || topicInName(file) !== undefined;
  return isOnTopic || !event.isShared() ? event : undefined;
}

/** The previous version, where this one differs from it and the two can be laid side by side. */
export function baseOf<Schema extends LinkedSchema>({
  status,
  previous,
  format,
}: SchemaFacts<Schema>): Schema | undefined {
  return (status === 'changed' || status === 'reverted') && previous?.format === format ? previous.schema : undefined;
}

export const identityLosses = (facts: SchemaFacts): readonly IdentityLoss[] =>
  facts.status === 'changed' && canHaveIdentity(facts) ? facts.format.identityLossesOf(facts) : [];

/** Going back to an older version's type or name could break the versions since. */
export const canUndo = ({ versions }: SchemaFacts, { before }: Pair<LinkedSchema>): boolean =>
  versions.at(-1)?.schema === before;

export type ChecksAgainstBase<Schema extends LinkedSchema> = Partial<
  Record<CheckId, (facts: SchemaFacts<Schema>, base: Schema) => Iterable<Hazard>>
>;

/** For a format whose problems are all `schema-invalid`, and whose other checks all need the previous version. */
export const checksAgainstBase =
  <Schema extends LinkedSchema>(checks: ChecksAgainstBase<Schema>) =>
  (rule: CheckId, facts: SchemaFacts<Schema>): Iterable<Hazard> => {
    if (rule === 'schema-invalid') return facts.problems;
    const base = baseOf(facts);
    return (base && checks[rule]?.(facts, base)) ?? [];
  };
