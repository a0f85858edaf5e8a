import { sourceKindOf } from '../../frontends/catalog';
import type { ApplicationSummary } from '../../topics/summary';
import type { Baseline } from '../../workspace/git/baseline';
import type { BaselineLookup } from '../../workspace/git/baselines';
import { isWithin } from '../../workspace/paths';
import type { Sources } from '../../workspace/sources';

/** What it takes to compare an application with its past. */
export interface Past {
  /** The project as it is now. */
  readonly sources: Sources;
  readonly baselineOf: BaselineLookup;
  /** Analyses some files of the project as it was. */
  summariesOf(past: Sources, files: readonly string[]): Promise<readonly ApplicationSummary[]>;
}

/** A library may lie in a submodule, so the application's own file decides. */
export const baselineOfApplication = ({ files, folder }: ApplicationSummary, past: Past): Promise<Baseline> =>
  past.baselineOf(files.find((file) => isWithin(folder, file)) ?? folder);

/** The application as it was: itself if nothing that it is made of has changed, and undefined if it is new. */
export async function formerSummary(
  now: ApplicationSummary,
  baseline: Baseline,
  past: Past,
): Promise<ApplicationSummary | undefined> {
  const { sources } = past;
  // Loose files have no folder of their own.
  const gone = now.folder ? await baseline.goneFrom(now.folder, sources) : [];
  if (gone.length === 0 && (await baseline.holds([...now.files, ...(now.consulted ?? [])], sources))) return now;

  const [earlier, renames] = await Promise.all([baseline.sources(sources), baseline.renames()]);
  const formerPath = (file: string) => renames.get(file) ?? file;
  const former = new Set(now.files.map(formerPath));
  // A library's files would lead to all the other applications that use it.
  const own = new Set(now.files.filter((file) => isWithin(now.folder, file)).map(formerPath));
  const kept = earlier.files().filter((file) => own.has(file));
  const leads = [kept.filter(sourceKindOf), gone.filter(sourceKindOf), kept].find((files) => files.length > 0);
  const candidates = leads ? await past.summariesOf(earlier, leads) : [];
  const likeness = ({ files, folder }: ApplicationSummary) =>
    files.filter((file) => former.has(file)).length + Number(folder === now.folder) / 2;
  // One that shares no file, and lies elsewhere, is another application.
  return candidates.filter((each) => likeness(each) > 0).toSorted((a, b) => likeness(b) - likeness(a))[0];
}
