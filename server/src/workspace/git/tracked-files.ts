import { childOf } from '../paths';
import { GitError, runGitNow } from './run-git';
import { workTreeOf } from './work-tree';

/** The files below a folder that are committed although an ignore rule matches them. None where git cannot say. */
export function trackedButIgnoredIn(folder: string): string[] {
  if (workTreeOf(folder) === undefined) return [];
  try {
    const listing = runGitNow(folder, [
      'ls-files',
      '-z',
      '--cached',
      '--ignored',
      '--exclude-per-directory=.gitignore',
    ]);
    return listing
      .toString()
      .split('\0')
      .filter(Boolean)
      .map((path) => childOf(folder, path));
  } catch (error) {
    if (error instanceof GitError) return [];
    throw error;
  }
}
