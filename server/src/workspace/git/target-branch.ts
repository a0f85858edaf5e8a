import { askGit } from './run-git';

/** The branch into which the checked-out work is to be merged. */

/** Without `ref` there is none. `gap` then says why and what to do, unless the repository has no other branch to have. */
type Target = { readonly ref: string } | { readonly gap?: string };

/** A pull request's target on GitHub, GitLab, Azure, Bitbucket, Jenkins and Buildkite. */
const targetVariables = [
  'GITHUB_BASE_REF',
  'CI_MERGE_REQUEST_TARGET_BRANCH_NAME',
  'SYSTEM_PULLREQUEST_TARGETBRANCH',
  'BITBUCKET_PR_DESTINATION_BRANCH',
  'CHANGE_TARGET',
  'BUILDKITE_PULL_REQUEST_BASE_BRANCH',
];
const defaultVariables = ['CI_DEFAULT_BRANCH', 'BUILDKITE_PIPELINE_DEFAULT_BRANCH'];
const usualNames = ['main', 'master', 'trunk', 'develop', 'development', 'dev'];

const branchIn = (variables: readonly string[]): string | undefined =>
  variables
    .map((name) => process.env[name])
    .find(Boolean)
    ?.replace(/^refs\/heads\//, '');

const nameOfBranch = (ref: string): string => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, '');

async function refsOf(root: string) {
  const format = '--format=%(refname) %(symref) %(upstream) %(HEAD)';
  const listing = await askGit(root, ['for-each-ref', format, 'refs/heads', 'refs/remotes']);
  return listing.split('\n').map((line) => {
    const [ref = '', pointsTo = '', upstream = '', mark] = line.split(' ');
    return { ref, pointsTo, upstream, isCurrent: mark === '*' };
  });
}

export async function targetBranchOf(root: string): Promise<Target> {
  const refs = await refsOf(root);
  const current = refs.find(({ isCurrent }) => isCurrent);
  const exists = (wanted: string) => refs.some(({ ref }) => ref === wanted);
  const listed = refs.flatMap(({ ref }) => /^refs\/remotes\/([^/]+)/.exec(ref)?.[1] ?? []);
  const remotes = [...new Set(['origin', 'upstream', ...listed])].filter((remote) => listed.includes(remote));
  const places = [...remotes.map((remote) => `refs/remotes/${remote}`), 'refs/heads'];
  const named = (...names: string[]) => places.flatMap((place) => names.map((name) => `${place}/${name}`)).find(exists);

  const requested = branchIn(targetVariables);
  if (requested !== undefined) {
    // GitLab fetches no target branch, and gives the merge base itself.
    const base = /^[\da-f]{40,64}$/.exec(process.env.CI_MERGE_REQUEST_DIFF_BASE_SHA ?? '')?.[0];
    const ref =
      named(requested) ?? (base && (await askGit(root, ['rev-parse', '--verify', '--quiet', `${base}^{commit}`])));
    return ref
      ? { ref }
      : { gap: `the target branch ${requested} has not been fetched; fetch it, or check out with fetch-depth: 0` };
  }

  // `git switch -c feature origin/release` tracks the branch that it started from, until it is pushed under its own name.
  const tracked =
    current?.upstream && nameOfBranch(current.upstream) !== nameOfBranch(current.ref) ? current.upstream : '';
  const branches = new Set(refs.filter(({ pointsTo }) => !pointsTo).map(({ ref }) => nameOfBranch(ref)));
  // In a clone of one branch, the remote's HEAD is that branch, default or not.
  const heads =
    branches.size > 1
      ? remotes.map((remote) => refs.find(({ ref }) => ref === `refs/remotes/${remote}/HEAD`)?.pointsTo)
      : [];
  const ref = [
    tracked,
    named(branchIn(defaultVariables) ?? ''),
    ...heads,
    named(...usualNames.slice(0, 3)),
    named(...usualNames),
  ].find((each) => each && exists(each));
  if (ref) return { ref };
  const isOnlyBranch = remotes.length === 0 && branches.size === 1 && current !== undefined;
  return isOnlyBranch ? {} : { gap: 'no default branch was found; fetch it, or name a baseline with --against' };
}
