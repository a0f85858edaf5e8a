import type { ParsedFiles } from '../../frontends/parsed-files';
import { compactionsInCode } from '../../topics/compaction/admin-calls';
import { compactionsInFile } from '../../topics/compaction/deployment-files';
import { applicationId } from '../../topics/summarise';
import type { Compaction } from '../../topics/summary';
import { isDeploymentFile } from '../../workspace/file-kinds';
import type { Sources } from '../../workspace/sources';
import { haveSameFiles, keyOf, type Job } from './job';
import { indexOf } from './evaluate-job';
import { Reading } from './reading';

interface Answer {
  readonly compactions: readonly Compaction[];
}

/** The topics that the workspace creates as compacted. An answer is kept until what it came from changes. */
export class Compactions {
  private readonly byFile = new Map<string, Answer & { readonly text: string }>();
  private readonly byJob = new Map<string, Answer & { readonly job: Job; readonly reading: Reading }>();

  constructor(
    private readonly sources: Sources,
    private readonly parsed: ParsedFiles,
  ) {}

  /** In manifests and scripts. */
  deployed(excludes?: (file: string) => boolean): Compaction[] {
    return this.sources.files().flatMap((file) => {
      if (!isDeploymentFile(file) || excludes?.(file)) return [];
      const [text, last] = [this.sources.read(file) ?? '', this.byFile.get(file)];
      const entry = last?.text === text ? last : { text, compactions: compactionsInFile(file, text) };
      this.byFile.set(file, entry);
      return entry.compactions;
    });
  }

  /** In an application's admin calls. */
  createdBy({ language, application, surroundings }: Job): readonly Compaction[] {
    const job = { language, application, surroundings };
    const last = this.byJob.get(keyOf(job));
    if (last && haveSameFiles(last.job, job) && last.reading.edited().length === 0) return last.compactions;
    const reading = new Reading(this.parsed, application.files);
    const creator = applicationId(application);
    const compactions = compactionsInCode(indexOf(job, reading), language.dialect).map((each) => ({
      ...each,
      creator,
    }));
    this.byJob.set(keyOf(job), { job, reading, compactions });
    return compactions;
  }
}
