import type { Catalogue } from './catalogue';
import type { CheckId, Hazard, IdentityLoss, LinkedSchema, Overview, SchemaFormat } from './format';
import type { Lineage } from './history';
import { canHaveIdentity, type EventShape } from './identity';
import { judge, type Judgement } from './judge';
import { defaultMode, type CompatibilityMode, type SchemaSettings } from './settings';

/** All that the rules and the editor know about one schema. */
export interface SchemaFacts<Schema extends LinkedSchema = LinkedSchema> extends Judgement<Schema>, Overview {
  readonly file: string;
  readonly format: SchemaFormat<Schema>;
  readonly settings: SchemaSettings;
  readonly mode: CompatibilityMode;
  readonly isKey: boolean;
  readonly catalogue: Catalogue<Schema>;
}

/** A file's name without its folder and its extension, of which `.schema.json` is one. */
export const stemOf = (file: string): string =>
  file.slice(file.lastIndexOf('/') + 1).replace(/(?:\.schema(?=\.json$))?\.\w+$/, '');

/** The registry's default subject name, such as `orders-value`, which many teams give the file too. */
export const topicInName = (file: string): string | undefined => /^(.+)-(?:key|value)$/.exec(stemOf(file))?.[1];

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
