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

/** One for each cause. `compared` is a file whose findings were to be compared with the baseline's, if any were. */
export async function baselineProblems(
  schemas: readonly SchemaReport[],
  compared: string | undefined,
  baselineOf: BaselineLookup,
  severity: Problem['severity'],
): Promise<Problem[]> {
  const problems = new Map<string, Problem>();
  for (const file of [...schemas.map((schema) => schema.file), ...(compared === undefined ? [] : [compared])]) {
    const gap = await gapAt(file, baselineOf, file === compared);
    if (gap !== undefined && !problems.has(gap))
      problems.set(gap, {
        ...wholeFileError(file, `Nothing that is committed was compared with a baseline: ${gap}.`),
        severity,
      });
  }
  return [...problems.values()];
}
