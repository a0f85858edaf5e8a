import { execFile, execFileSync } from 'node:child_process';

/** Git could not answer. The message is a clause for the user. */
export class GitError extends Error {}

/** There is no repository, or no commit, so nothing earlier exists that could have been compared. */
export class NoHistoryError extends GitError {}

/** A hook exports these for its own repository and folder. */
const inheritedPlaces = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|\w+_PATHSPECS)$/;

/** No program from the repository's configuration is run, and a partial clone fetches nothing. */
const settings = ['core.fsmonitor=false', 'protocol.allow=never', 'log.follow=false', 'log.diffMerges=separate'];

const argumentsOf = (command: readonly string[]): string[] => [...settings.flatMap((it) => ['-c', it]), ...command];

function optionsFor(cwd: string) {
  const inherited = Object.entries(process.env).filter(([name]) => !inheritedPlaces.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    GIT_OPTIONAL_LOCKS: '0',
    // Its complaints are told apart by their English words.
    LC_ALL: 'C',
    GIT_NO_LAZY_FETCH: '1',
    // Windows would otherwise prefer a git.exe that lies in the repository.
    NoDefaultCurrentDirectoryInExePath: '1',
  };
  return { cwd, env, encoding: 'buffer', maxBuffer: 1 << 30, windowsHide: true } as const;
}

function failure(error: unknown, stderr: string): GitError {
  if (error instanceof Error && 'code' in error && error.code === 'ENOENT') return new GitError('git is not installed');
  const complaint = /^(?:fatal|error): (.*?)\.?$/m.exec(stderr)?.[1] ?? String(error);
  const remedy = complaint.includes('dubious ownership') ? '; add it to safe.directory in your git configuration' : '';
  const Failure = complaint.startsWith('not a git repository') ? NoHistoryError : GitError;
  return new Failure(`git failed: ${complaint}${remedy}`);
}

/** The output of a command. It is empty where git answers "there is none", by exit status 1 and no complaint. */
export function runGit(root: string, command: readonly string[], input = ''): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const child = execFile('git', argumentsOf(command), optionsFor(root), (error, stdout, stderr) => {
      const complaint = stderr.toString();
      if (!error || (error.code === 1 && !/^(fatal|error):/m.test(complaint))) resolve(stdout);
      else reject(failure(error, complaint));
    });
    // If git ends before it has read its input, the callback has the cause.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

export const askGit = async (root: string, command: readonly string[]): Promise<string> =>
  (await runGit(root, command)).toString().trim();

export function runGitNow(root: string, command: readonly string[]): Buffer {
  try {
    return execFileSync('git', argumentsOf(command), { ...optionsFor(root), stdio: ['ignore', 'pipe', 'pipe'] });
  } catch (error) {
    throw failure(error, error instanceof Error && 'stderr' in error ? String(error.stderr) : '');
  }
}
