import { targetBranchOf } from './target-branch';
import { askGit, GitError, NoHistoryError } from './run-git';

/** The user named a baseline that cannot be used, which is their mistake rather than a state of the repository. */
export class UnknownRefError extends GitError {}

export interface BaselineCommit {
  readonly commit: string;
  /** What the user knows it as. */
  readonly label: string;
  readonly isShallow: boolean;
  /** It is only HEAD, so what has been committed is compared with nothing. This says why, and how to mend that. */
  readonly gap?: string;
}

const commitOf = (root: string, ref: string): Promise<string> =>
  askGit(root, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`]);

/** `against`; else the merge base of HEAD and the branch that it is meant for; else HEAD. */
export async function findBaselineCommit(root: string, against: string | undefined): Promise<BaselineCommit> {
  const isShallow = (await askGit(root, ['rev-parse', '--is-shallow-repository'])) === 'true';
  if (against !== undefined) {
    // No ref starts with a dash, and git would take one that does for an option.
    const commit = /^-|\0/.test(against) ? '' : await commitOf(root, against).catch(() => '');
    if (/^[\da-f]+$/.test(commit)) return { commit, label: against, isShallow };
    const advice = isShallow ? '; this clone is shallow, so fetch it first' : '';
    throw new UnknownRefError(`git has no branch, tag or commit "${against}"${advice}`);
  }

  const [head, target] = await Promise.all([commitOf(root, 'HEAD'), targetBranchOf(root)]);
  if (!head) throw new NoHistoryError('the repository has no commit yet');
  const onlyHead = (gap: string | undefined) => ({ commit: head, label: 'HEAD', isShallow, gap });
  const cutOff = onlyHead('this clone is shallow; run "git fetch --unshallow", or check out with fetch-depth: 0');
  if (!('ref' in target)) return isShallow ? cutOff : onlyHead(target.gap);
  const label = target.ref.replace(/^refs\/(heads|remotes)\//, '');
  const base = await askGit(root, ['merge-base', head, target.ref]);
  // A clone of depth 1 has nothing before HEAD, whatever its branch is called.
  const isCutOff = isShallow && (!base || (base === head && !(await commitOf(root, 'HEAD^'))));
  if (isCutOff) return cutOff;
  return base
    ? { commit: base, label, isShallow }
    : onlyHead(`this branch shares no commit with ${label}; name a baseline with --against`);
}
