import type { SchemaFacts } from '../schemas/facts';
import type { SchemaSettings } from '../schemas/settings';
import { folderOf, foldersUpFrom, isWithin, nameOf } from '../workspace/paths';
import { topicsOfSchema } from './schema-topics';
import type { ApplicationSummary, ConsumerSummary } from './summary';

/** A service that reads a schema's topic with a copy of its own. */
export interface CopyKeeper {
  readonly service: string;
  /** Empty where only the configuration ties the copy to the topic. */
  readonly consumers: readonly ConsumerSummary[];
}

/** The outermost folder that holds one file and not the other. Services part there, whatever their layout. */
const branchOf = (file: string, other: string): string | undefined =>
  foldersUpFrom(folderOf(file)).findLast((folder) => !isWithin(folder, other));

/** The code beside a file, or in the service that its folder is named after, as with `schemas/billing`. */
function codeOf(branch: string | undefined, summaries: readonly ApplicationSummary[]) {
  const isNamed = ({ service }: ApplicationSummary) => branch !== undefined && service === nameOf(branch);
  const own = summaries.filter((it) => branch !== undefined && (isNamed(it) || isWithin(branch, it.folder)));
  const isHere = (summary: ApplicationSummary, { at }: { at: { file: string } }) =>
    own.includes(summary) || (branch !== undefined && isWithin(branch, at.file));
  const readers = summaries.flatMap((summary) =>
    summary.consumers
      .filter((it) => isHere(summary, it))
      .map((consumer) => ({ consumer, service: own.includes(summary) ? summary.service : '' })),
  );
  const sends = summaries.flatMap((summary) =>
    summary.producers.flatMap((it) => it.sends).filter((it) => isHere(summary, it)),
  );
  return { readers, sends };
}

/**
 * Who reads this schema's records with the copy in `copyFile`. Nobody where the schema is itself only a reader's
 * copy: a consumer that drops a field which it does not need breaks no producer.
 */
export function keeperOfCopy(
  facts: SchemaFacts,
  copyFile: string,
  copySettings: SchemaSettings,
  summaries: readonly ApplicationSummary[],
): CopyKeeper | undefined {
  const [declared, copyDeclared] = [facts.settings.topic, copySettings.topic];
  const branch = branchOf(copyFile, facts.file);
  if (branch === undefined || (declared && copyDeclared && declared !== copyDeclared)) return undefined;
  const [here, there] = [codeOf(branchOf(facts.file, copyFile), summaries), codeOf(branch, summaries)];
  const known = copyDeclared ? [copyDeclared] : topicsOfSchema(facts, summaries);
  const mayCarry = (topics: readonly string[], wanted: readonly string[]) =>
    topics.length === 0 || wanted.length === 0 || topics.some((topic) => wanted.includes(topic));
  const sends = here.sends.filter(({ topic }) => mayCarry(topic === undefined ? [] : [topic], known));
  if (sends.length === 0 && here.readers.length > 0) return undefined;

  const written = sends.every(({ topic }) => topic !== undefined) ? sends.flatMap(({ topic }) => topic ?? []) : [];
  const readers = there.readers.filter(({ consumer }) =>
    mayCarry(consumer.topics, written.length > 0 ? written : known),
  );
  const [first] = readers;
  if (first) return { service: first.service || nameOf(branch), consumers: readers.map(({ consumer }) => consumer) };
  // Its code may be in a language that is not analysed. Then the user's word that both are on one topic has to do.
  const hasCode = there.readers.length + there.sends.length > 0;
  return !hasCode && declared !== undefined && declared === copyDeclared
    ? { service: nameOf(branch), consumers: [] }
    : undefined;
}
