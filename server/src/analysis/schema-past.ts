import { History, noLineage, type Lineage } from '../schemas/evolution/history';
import type { Document } from '../schemas/model';
import type { Provenance } from '../schemas/services/schema-report';
import { perObject } from '../support/memo';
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

const historyOf = perObject(async (baseline: Baseline) => new History(await baseline.commitsTouching('.avsc')));

async function lineageAt(baseline: Baseline, document: Document): Promise<Lineage | undefined> {
  // Git holds only the name of a link, so the history is that of the file to which it leads.
  const file = targetOfLink(document.source.file, baseline.root);
  const history = await historyOf(baseline);
  // Git does not see a move until it is staged, nor one that changes half the file, but the type's name shows it.
  const unseenMove = () => history.namesakes(document).find((namesake) => !statOf(namesake));
  return history.lineage(file) ?? history.lineage((await baseline.renames()).get(file) ?? unseenMove() ?? file);
}

/** Sets git searching a long history while other work goes on. A failure is told when a schema's past is asked for. */
export async function readAhead(baselineOf: BaselineLookup, schemaFile: string): Promise<void> {
  const baseline = await baselineOf(schemaFile).catch(() => undefined);
  if (baseline) historyOf(baseline).catch(() => undefined);
}

export const pastInGit =
  (baselineOf: BaselineLookup) =>
  async (document: Document): Promise<Past> => {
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
