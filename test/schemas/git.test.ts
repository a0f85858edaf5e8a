import { existsSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SchemaAnalyser } from '../../server/src/analysis/schemas/schema-analyser';
import { pastInGit } from '../../server/src/analysis/schemas/schema-past';
import { Baselines } from '../../server/src/workspace/git/baselines';
import { FileSet } from '../../server/src/workspace/project';
import { Texts } from '../../server/src/workspace/texts';
import { walk } from '../../server/src/workspace/walk';
import { scratch, writeFiles } from '../workspace/scratch';
import { commit, git, gitRepository } from './git-repository';
import { event, field, optional, record } from './judged';

const [first, second, breaking] = [event(), event(optional('note')), event(optional('note'), field('x'))];
const order = (text: string) => ({ 'order.avsc': text });
const refused = (against: string) => `Refused under BACKWARD · against ${against}`;

const sourcesIn = (folder: string) =>
  new FileSet(new Texts()).assign(walk(folder, { includeTests: true, recursive: true }).files);

async function reportsIn(folder: string, against?: string, baselines = new Baselines()) {
  const sources = sourcesIn(folder);
  const options = { settingsOf: () => ({}), pastOf: pastInGit((file) => baselines.of(file, against)) };
  return (await new SchemaAnalyser(sources).analyse(sources.files(), options)).schemas;
}

const labelIn = async (...args: Parameters<typeof reportsIn>) => (await reportsIn(...args))[0]?.label;

function setEnv(name: string, value: string): void {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

function onBranch(): string {
  const folder = gitRepository(order(first), order(second));
  git(folder, 'switch', '--create', 'feature');
  commit(folder, order(breaking));
  return folder;
}

describe('the baseline', () => {
  test('keeps a break flagged on its branch until it is merged', async () => {
    const [folder, baselines] = [onBranch(), new Baselines()];
    expect(await labelIn(folder, undefined, baselines)).toBe(refused('main'));
    git(folder, 'switch', 'main');
    git(folder, 'merge', '--no-ff', '--message', 'merge', 'feature');
    baselines.refresh();
    expect(await labelIn(folder, undefined, baselines)).toMatch(/^Unchanged from version 3/);
  });

  test('is the merge base, not the tip of the default branch', async () => {
    const folder = onBranch();
    git(folder, 'switch', 'main');
    commit(folder, { ...order(breaking), 'notes.txt': '' });
    git(folder, 'switch', '--detach', 'feature');
    expect(await labelIn(folder)).toBe(refused('main'));
  });

  test("leaves out a merged branch's own steps", async () => {
    const folder = onBranch();
    commit(folder, order(event(optional('x'))));
    git(folder, 'switch', 'main');
    git(folder, 'merge', '--no-ff', '--message', 'merge', 'feature');
    expect((await reportsIn(folder))[0]?.versions).toHaveLength(3);
  });

  test("follows the remote's default branch, whatever its name", async () => {
    const [origin, clone] = [gitRepository(order(first)), scratch()];
    git(origin, 'branch', '--move', 'develop');
    git(clone, 'clone', origin, '.');
    commit(clone, order(breaking));
    expect(await labelIn(clone)).toBe(refused('origin/develop'));
  });

  test.each([
    ['the default branch is develop', ['--origin', 'origin'], 'origin/develop'],
    ['the remote is upstream', ['--origin', 'upstream'], 'upstream/develop'],
  ])('is found where %s', async (_, flags, label) => {
    const [source, clone] = [onBranch(), scratch()];
    git(source, 'branch', '--move', 'main', 'develop');
    git(source, 'switch', 'develop');
    git(clone, 'clone', ...flags, '--branch', 'feature', source, '.');
    expect(await labelIn(clone)).toBe(refused(label));
  });

  test('is the branch that the current one tracks, or that the pull request is for', async () => {
    const folder = onBranch();
    git(folder, 'branch', 'release', 'main');
    git(folder, 'branch', 'staging', 'main');
    git(folder, 'branch', '--set-upstream-to', 'release');
    expect(await labelIn(folder)).toBe(refused('release'));
    setEnv('GITHUB_BASE_REF', 'staging');
    expect(await labelIn(folder)).toBe(refused('staging'));
    setEnv('GITHUB_BASE_REF', 'absent');
    expect(await labelIn(folder)).toMatch(/not checked · the target branch absent has not been fetched/);
  });

  test('is said to be missing in a clone of one branch', async () => {
    const clone = scratch();
    git(clone, 'clone', '--single-branch', onBranch(), '.');
    expect(await labelIn(clone)).toMatch(/not checked · no default branch was found/);
  });

  test.skipIf(process.platform === 'win32')('of a link is that of its target', async () => {
    const folder = onBranch();
    symlinkSync('order.avsc', `${folder}/a-link.avsc`);
    expect(await labelIn(folder)).toBe(refused('main'));
  });

  test('is HEAD where there is no default branch', async () => {
    const folder = gitRepository(order(first));
    git(folder, 'branch', '--move', 'work');
    writeFiles(folder, order(breaking));
    expect(await labelIn(folder)).toBe(refused('HEAD'));
  });

  test('is found from a worktree, and from a hook that exports another GIT_DIR', async () => {
    const tree = `${scratch()}/tree`;
    git(onBranch(), 'worktree', 'add', '--detach', tree);
    setEnv('GIT_DIR', `${gitRepository()}/.git`);
    expect(await labelIn(tree)).toBe(refused('main'));
  });

  test('can be named', async () => {
    expect(await reportsIn(onBranch(), 'main~1')).toMatchObject([
      { label: refused('main~1'), versions: { length: 1 } },
    ]);
  });
});

describe('says plainly that', () => {
  const unchecked = (cause: string) => `Compatibility not checked · ${cause}`;

  test('there is no repository', async () =>
    expect(await labelIn(scratch(order(first)))).toBe(unchecked('not in a git repository')));

  test('there is no commit', async () => {
    const folder = gitRepository();
    writeFiles(folder, order(first));
    expect(await labelIn(folder)).toBe(unchecked('the repository has no commit yet'));
  });

  test('git is missing', async () => {
    const folder = gitRepository(order(first));
    setEnv('PATH', scratch());
    expect(await labelIn(folder)).toBe(unchecked('git is not installed'));
  });

  test('the clone is shallow', async () => {
    const clone = scratch();
    git(clone, 'clone', '--depth', '1', pathToFileURL(onBranch()).href, '.');
    expect(await labelIn(clone)).toMatch(/not checked · this clone is shallow/);
  });

  test('a ref does not exist, even one that looks like an option', async () => {
    const folder = onBranch();
    for (const ref of ['release', '--output=written', 'main..feature', 'main:order.avsc']) {
      expect(await labelIn(folder, ref)).toBe(unchecked(`git has no branch, tag or commit "${ref}"`));
    }
    expect(git(folder, 'status', '--short')).toBe('');
  });

  test('the workspace is not trusted, and runs no git until it is', async () => {
    const [folder, trace, baselines] = [onBranch(), `${scratch()}/trace`, new Baselines({ isTrusted: false })];
    setEnv('GIT_TRACE', trace);
    expect(await labelIn(folder, undefined, baselines)).toBe(unchecked('git is not run in an untrusted workspace'));
    expect(existsSync(trace)).toBe(false);
    baselines.trust();
    expect(await labelIn(folder, undefined, baselines)).toBe(refused('main'));
  });
});

describe('a renamed file keeps its history', () => {
  const moved = 'sales é/the order.avsc';

  test.each(['committed', 'staged', 'unstaged'])('when the move is %s', async (state) => {
    const folder = gitRepository(order(first), { ...order(second), 'sales é/notes.txt': '' });
    renameSync(`${folder}/order.avsc`, `${folder}/${moved}`);
    if (state === 'staged') git(folder, 'add', '--all');
    if (state === 'committed') commit(folder);
    // Git follows the file even though its type is renamed; an unstaged move has only the type's name to go by.
    writeFiles(folder, { [moved]: state === 'unstaged' ? breaking : breaking.replace('OrderPlaced', 'Sale') });
    expect(await reportsIn(folder)).toMatchObject([{ label: refused('main'), versions: { length: 2 } }]);
  });

  test('when it was rewritten in the same commit', async () => {
    const folder = gitRepository(order(first));
    rmSync(`${folder}/order.avsc`);
    commit(folder, { [moved]: JSON.stringify(JSON.parse(second)) });
    expect((await reportsIn(folder))[0]?.versions).toHaveLength(2);
  });

  test('but a copy is new', async () => {
    const folder = gitRepository(order(first));
    writeFiles(folder, { 'copy.avsc': breaking });
    expect(await labelIn(folder)).toMatch(/^New schema/);
  });
});

test('a byte order mark or CRLF changes nothing, in the past or on disk', async () => {
  const windows = `\uFEFF${first.replaceAll('\n', '\r\n')}`;
  const folder = gitRepository(order(windows), order(first));
  writeFiles(folder, order(windows));
  expect(await reportsIn(folder)).toMatchObject([{ status: 'unchanged', versions: { length: 1 }, skipped: [] }]);
});

test('1,000 schemas with history take a handful of processes', async () => {
  const all = (fields: object[]) =>
    Object.fromEntries(
      Array.from({ length: 1000 }, (_, index) => [`${index}.avsc`, record(fields, { name: `E${index}` })]),
    );
  const [folder, trace] = [gitRepository(all([]), all([optional('a')])), `${scratch()}/trace`];
  writeFiles(folder, { ...all([field('b', 'int')]), 'new-1.avsc': first, 'new-2.avsc': first });
  setEnv('GIT_TRACE', trace);
  const reports = await reportsIn(folder);
  expect(reports.filter(({ versions, accepted }) => versions.length === 2 && !accepted.BACKWARD)).toHaveLength(1000);
  expect(readFileSync(trace, 'utf8').match(/built-in: git/g)?.length).toBeLessThanOrEqual(7);
});

test('the baseline gives any file as it was', async () => {
  const folder = gitRepository({ 'Same.cs': 'same\n', 'Edited.cs': 'old\n', 'Gone.cs': 'gone\n' });
  rmSync(`${folder}/Gone.cs`);
  writeFiles(folder, { 'Edited.cs': 'new\n', 'Added.cs': 'added\n' });
  const past = await (await new Baselines().of(`${folder}/Same.cs`, undefined)).sources(sourcesIn(folder));
  expect(past.files().map((file) => past.read(file))).toEqual(['old\n', 'gone\n', 'same\n']);
  expect(past.read(`${folder}/Added.cs`)).toBeUndefined();
});
