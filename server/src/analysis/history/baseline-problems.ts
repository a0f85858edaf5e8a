import { wholeFileError, type Problem } from '../../report/problem';
import type { SchemaReport } from '../../schemas/services/schema-report';
import type { BaselineLookup } from '../../workspace/git/baselines';
import { UnknownRefError } from '../../workspace/git/find-commit';
import { GitError, NoHistoryError } from '../../workspace/git/run-git';

/** A run that compared nothing must not pass for one that found no change. */

async function gapAt(file: string, baselineOf: BaselineLookup, needsHistory: boolean): Promise<string | undefined> {
  try {
    return (await baselineOf(file)).at.gap;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    // A ref that does not exist has a message of its own.
    return error instanceof UnknownRefError || (error instanceof NoHistoryError && !needsHistory)
      ? undefined
      : error.message;
  }
}

/** Undefined where there is none. */
export async function nameOfBaseline(file: string, baselineOf: BaselineLookup): Promise<string | undefined> {
  try {
    return (await baselineOf(file)).at.label;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    return undefined;
  }
}

interface Compared {
  readonly schemas: readonly SchemaReport[];
  /** A file whose findings were to be compared with the baseline's, if any were. */
  readonly compared: string | undefined;
  /** A file that has a consumer, if any has. */
  readonly consumer: string | undefined;
}

/** One for each cause. */
export async function baselineProblems(
  { schemas, compared, consumer }: Compared,
  baselineOf: BaselineLookup,
  severity: Problem['severity'],
): Promise<Problem[]> {
  const problems = new Map<string, Problem>();
  async function note(file: string, grade: Problem['severity']): Promise<void> {
    const gap = await gapAt(file, baselineOf, file === compared);
    if (gap === undefined || problems.has(gap)) return;
    const message = `Nothing that is committed was compared with a baseline: ${gap}.`;
    problems.set(gap, { ...wholeFileError(file, message), severity: grade });
  }
  for (const { file } of schemas) await note(file, severity);
  if (compared !== undefined) await note(compared, severity);
  // A verdict stands without its past. But where a baseline is required, a weakened guarantee is expected to show.
  if (consumer !== undefined && severity === 'error') await note(consumer, 'warning');
  return [...problems.values()];
}
