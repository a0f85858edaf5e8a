import type { SchemaDocument, SchemaFormat } from '../../schemas/format';
import type { FormatFiles } from '../../schemas/formats';
import { History, type Lineage } from '../../schemas/history';
import { groupBy } from '../../support/groups';
import { memoizeWeak, memoizeWeakByKey } from '../../support/memo';
import { statOf } from '../../workspace/disk';
import type { Baseline, Commit } from '../../workspace/git/baseline';

/**
 * What git holds of one format's files. A repository has far more JSON and Protobuf than it has schemas, so of those
 * formats only the texts of the files that are judged are fetched, and of the files that these lead to.
 */
export class SchemaArchive {
  private readonly wanted = new Set<string>();
  private readonly sought = new Set<string>();
  private readonly log: Promise<Commit[]>;
  private fetched: { readonly count: number; readonly history: Promise<History> } | undefined;

  constructor(
    private readonly baseline: Baseline,
    private readonly kind: FormatFiles,
  ) {
    this.log = baseline.commitsTouching(kind.extensions);
  }

  /** Files that are wanted together are fetched in one process. */
  async fetch(files: Iterable<string>): Promise<History> {
    const [format, commits] = await Promise.all([this.kind.load(), this.log]);
    if (format.keyOfFile) for (const file of files) this.want(file, commits);
    if (this.fetched?.count !== this.wanted.size) {
      this.fetched = { count: this.wanted.size, history: this.historyOf(format, commits) };
    }
    return this.fetched.history;
  }

  async lineageOf(subject: SchemaDocument, file: string): Promise<Lineage | undefined> {
    for (;;) {
      const [history, lineage] = await this.search(subject, file);
      const files = await this.filesUnder(history.takeWanted());
      if (files.length === 0 || (await this.fetch(files)) === history) return lineage;
    }
  }

  private async search(subject: SchemaDocument, file: string): Promise<[History, Lineage | undefined]> {
    const own = await this.fetch([file]);
    const lineage = own.lineage(subject, file);
    if (lineage) return [own, lineage];
    // Git does not see a move until it is staged, nor one that changes half the file, but the type's name shows it.
    const renamed = (await this.baseline.renames()).get(file);
    const history = await this.fetch(renamed ? [renamed] : await this.vanishedFor(file));
    const former = renamed ?? history.namesakes(subject).find((namesake) => !statOf(namesake));
    return [history, former === undefined ? undefined : history.lineage(subject, former)];
  }

  /** The files that the baseline has and the disk no longer. The disk is asked once for each new file. */
  private async vanishedFor(file: string): Promise<readonly string[]> {
    if (!(await this.kind.load()).keyOfFile || this.sought.has(file)) return [];
    this.sought.add(file);
    return lastFilesOf(await this.log).filter((it) => !this.wanted.has(it) && !statOf(it));
  }

  private async filesUnder(keys: readonly string[]): Promise<string[]> {
    const [format, commits] = await Promise.all([this.kind.load(), this.log]);
    return format.keyOfFile ? keys.flatMap((key) => filesByKey(commits, format).get(key) ?? []) : [];
  }

  private want(file: string, commits: readonly Commit[]): void {
    const pending = [file];
    for (const next of pending) {
      if (this.wanted.has(next) || !forerunnersIn(commits).has(next)) continue;
      this.wanted.add(next);
      for (const forerunner of forerunnersIn(commits).get(next) ?? []) pending.push(forerunner);
    }
  }

  private async historyOf(format: SchemaFormat, commits: readonly Commit[]): Promise<History> {
    const steps = commits.map(({ label, changes }) => ({
      label,
      changes: format.keyOfFile ? changes.filter(({ file }) => this.wanted.has(file)) : changes,
    }));
    const texts = await this.baseline.textsOf(
      steps.flatMap(({ changes }) => changes.flatMap(({ blob }) => blob ?? [])),
    );
    const withText = ({ file, blob, renamedFrom }: Commit['changes'][number]) => ({
      file,
      renamedFrom,
      text: blob && texts.get(blob),
    });
    return new History(
      format,
      steps.map(({ label, changes }) => ({ label, changes: changes.map(withText) })),
    );
  }
}

/** Every file of the log, with those that it was renamed from, and those that were deleted as it appeared. */
const forerunnersIn = memoizeWeak((commits: readonly Commit[]) => {
  const forerunners = new Map<string, readonly string[]>();
  for (const { changes } of commits) {
    const deleted = changes.flatMap(({ file, blob }) => (blob ? [] : file));
    for (const { file, renamedFrom } of changes) {
      const known = forerunners.get(file);
      forerunners.set(file, renamedFrom ? [...(known ?? []), renamedFrom] : (known ?? deleted));
    }
  }
  return forerunners;
});

const filesByKey = memoizeWeakByKey((commits: readonly Commit[], format: SchemaFormat) =>
  groupBy(forerunnersIn(commits).keys(), (file) => format.keyOfFile?.(file)),
);

const lastFilesOf = memoizeWeak((commits: readonly Commit[]): string[] => {
  const files = new Set<string>();
  for (const { file, blob, renamedFrom = '' } of commits.flatMap(({ changes }) => changes)) {
    files.delete(renamedFrom);
    if (blob) files.add(file);
    else files.delete(file);
  }
  return [...files];
});
