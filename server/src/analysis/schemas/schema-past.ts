import type { SchemaDocument } from '../../schemas/format';
import { formatOf, type FormatFiles } from '../../schemas/formats';
import { noLineage, type Lineage } from '../../schemas/history';
import type { Provenance } from '../../schemas/services/schema-report';
import { addTo } from '../../support/groups';
import { memoizeWeakByKey } from '../../support/memo';
import { targetOfLink } from '../../workspace/disk';
import type { Baseline } from '../../workspace/git/baseline';
import type { BaselineLookup } from '../../workspace/git/baselines';
import { GitError } from '../../workspace/git/run-git';
import { SchemaArchive } from './schema-archive';

/** What a schema is judged against. */
export interface Past {
  readonly lineage: Lineage;
  readonly provenance: Provenance;
}

export const noPast = (cause: string): Past => ({ lineage: noLineage, provenance: { unavailable: cause } });

const archiveOf = memoizeWeakByKey((baseline: Baseline, kind: FormatFiles) => new SchemaArchive(baseline, kind));

/** Sets git searching a long history while other work goes on. A failure is told when a schema's past is asked for. */
export async function readAhead(baselineOf: BaselineLookup, files: readonly string[]): Promise<void> {
  const wanted = new Map<SchemaArchive, Set<string>>();
  for (const file of files) {
    const baseline = await baselineOf(file).catch(() => undefined);
    if (baseline) addTo(wanted, archiveOf(baseline, formatOf(file)), file);
  }
  for (const [archive, group] of wanted) archive.fetch(group).catch(() => undefined);
}

export const pastInGit =
  (baselineOf: BaselineLookup) =>
  async (document: SchemaDocument): Promise<Past> => {
    try {
      const baseline = await baselineOf(document.source.file);
      const { label, isShallow, gap } = baseline.at;
      const { file, text } = document.source;
      // Git holds only the name of a link, so the history is that of the file to which it leads.
      const path = targetOfLink(file, baseline.root);
      // HEAD still shows what an edit changes, but that a file is as it was committed shows nothing.
      if (gap && (await baseline.holds([path], { read: () => text }))) return noPast(gap);
      const lineage = await archiveOf(baseline, formatOf(file)).lineageOf(document, path);
      return { lineage: lineage ?? noLineage, provenance: { against: label, isShallow } };
    } catch (error) {
      if (error instanceof GitError) return noPast(error.message);
      throw error;
    }
  };
