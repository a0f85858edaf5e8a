import type { SchemaDocument } from '../schemas/format';
import { formatOf, type FormatFiles } from '../schemas/formats';
import { History, noLineage, type Lineage } from '../schemas/history';
import type { Provenance } from '../schemas/services/schema-report';
import { perPair } from '../support/memo';
import { statOf, targetOfLink } from '../workspace/disk';
import type { Baseline } from '../workspace/git/baseline';
import type { BaselineLookup } from '../workspace/git/baselines';
import { GitError } from '../workspace/git/run-git';

/** What a schema is judged against. */
export interface Past {
  readonly lineage: Lineage;
  readonly provenance: Provenance;
}

export const noPast = (cause: string): Past => ({ lineage: noLineage, provenance: { unavailable: cause } });

const historyOf = perPair(async (baseline: Baseline, kind: FormatFiles) => {
  const [commits, format] = await Promise.all([baseline.commitsTouching('.avsc'), kind.load()]);
  return new History(format, commits);
});

async function lineageAt(baseline: Baseline, subject: SchemaDocument): Promise<Lineage | undefined> {
  // Git holds only the name of a link, so the history is that of the file to which it leads.
  const file = targetOfLink(subject.source.file, baseline.root);
  const history = await historyOf(baseline, formatOf(file));
  // Git does not see a move until it is staged, nor one that changes half the file, but the type's name shows it.
  const unseenMove = () => history.namesakes(subject).find((namesake) => !statOf(namesake));
  return (
    history.lineage(subject, file) ??
    history.lineage(subject, (await baseline.renames()).get(file) ?? unseenMove() ?? file)
  );
}

/** Sets git searching a long history while other work goes on. A failure is told when a schema's past is asked for. */
export async function readAhead(baselineOf: BaselineLookup, schemaFile: string): Promise<void> {
  const baseline = await baselineOf(schemaFile).catch(() => undefined);
  if (baseline) historyOf(baseline, formatOf(schemaFile)).catch(() => undefined);
}

export const pastInGit =
  (baselineOf: BaselineLookup) =>
  async (document: SchemaDocument): Promise<Past> => {
    try {
      const baseline = await baselineOf(document.source.file);
      const { label, isShallow, gap } = baseline.at;
      const { file, text } = document.source;
      // HEAD still shows what an edit changes, but that a file is as it was committed shows nothing.
      if (gap && (await baseline.holds([targetOfLink(file, baseline.root)], { read: () => text }))) return noPast(gap);
      return { lineage: (await lineageAt(baseline, document)) ?? noLineage, provenance: { against: label, isShallow } };
    } catch (error) {
      if (error instanceof GitError) return noPast(error.message);
      throw error;
    }
  };
