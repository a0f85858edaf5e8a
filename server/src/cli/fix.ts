import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { count } from '../analysis/conclusion';
import { fixAll, type AppliedFix, type BulkResult } from '../analysis/fixing/fix-all';
import { Trial } from '../analysis/fixing/trial';
import { wholeFileError, type Problem } from '../report/problem';
import { causeOf } from '../workspace/disk';
import { Lines } from '../workspace/lines';
import { relativePath } from '../workspace/paths';
import { prepareRewrite, startsWithByteOrderMark } from '../workspace/rewrite';
import { setUp, withPlaces, type Checked, type PathOptions, type Setup } from './analyse-paths';
import { conclude } from './conclude';
import { Places } from './places';
import { exitStatus, printable } from './terminal';

/** `check --fix` and `check --diff`. */

export interface FixOptions extends PathOptions {
  readonly unsafeFixes?: boolean;
}

async function fixInMemory(paths: readonly string[], options: FixOptions) {
  const setup = await setUp(paths, options);
  const trial = Trial.in(setup.workspace, setup.options);
  return { setup, trial, result: await fixAll(setup.targets, trial, { takesUnsafe: options.unsafeFixes }) };
}

function summaryOf(verb: string, applied: readonly AppliedFix[], { workingFolder }: Setup): string {
  const lineOf = ({ rule, title, files }: AppliedFix) =>
    printable(`  ${files.map((file) => relativePath(workingFolder, file)).join(', ')}: ${rule}: ${title}`);
  const heading = `${verb} ${count(applied.length, 'finding')}${applied.length > 0 ? ':' : '.'}`;
  return `${[heading, ...applied.map(lineOf)].join('\n')}\n`;
}

/** The files that some fix edits together. Half of such a fix can do harm, so they are written all or none. */
function groupsOf(applied: readonly AppliedFix[]): string[][] {
  return applied.reduce<string[][]>((groups, { files }) => {
    const joined = groups.filter((group) => group.some((file) => files.includes(file)));
    return [...groups.filter((group) => !joined.includes(group)), [...new Set([...joined.flat(), ...files])]];
  }, []);
}

function save({ edited, applied }: BulkResult, { workspace }: Setup) {
  const [written, problems] = [new Map<string, string>(), new Array<Problem>()];
  const refuse = (file: string, cause: string) => problems.push(wholeFileError(file, `Not fixed: ${cause}.`));
  for (const group of groupsOf(applied)) {
    const planned = group.map((file) => {
      const text = edited.get(file) ?? '';
      return { file, text, rewrite: prepareRewrite(file, workspace.texts.read(file) ?? '', text) };
    });
    let isBlocked = planned.some(({ rewrite }) => 'cause' in rewrite);
    for (const { file, text, rewrite } of planned) {
      try {
        if ('cause' in rewrite) refuse(file, rewrite.cause);
        else if (isBlocked) refuse(file, 'its fix also edits a file that could not be written');
        else {
          rewrite.write();
          written.set(file, text);
        }
      } catch (error) {
        isBlocked = true;
        refuse(file, causeOf(error));
      }
    }
  }
  return { written, problems };
}

/** Writes the fixes, and gives what is left. */
export async function fixPaths(paths: readonly string[], options: FixOptions): Promise<Checked> {
  const { setup, trial, result } = await fixInMemory(paths, options);
  const { written, problems } = save(result, setup);
  const done = result.applied.filter(({ files }) => files.every((file) => written.has(file)));
  process.stderr.write(summaryOf('Fixed', done, setup));
  const left = problems.length === 0 ? result.analysis : await trial.analyse(setup.targets, written);
  const texts = { read: (file: string) => trial.read(file, written) };
  return withPlaces({ ...left, problems: [...left.problems, ...problems] }, texts, setup.workingFolder);
}

/** Prints the fixes as a patch that `git apply` takes, and gives the exit status. */
export async function printDiff(paths: readonly string[], options: FixOptions): Promise<number> {
  const { setup, trial, result } = await fixInMemory(paths, options);
  const { workspace, workingFolder } = setup;
  for (const file of [...result.edited.keys()].sort()) {
    const [name, mark] = [relativePath(workingFolder, file), startsWithByteOrderMark(file) ? '\uFEFF' : ''];
    const [before, after] = [mark + (workspace.texts.read(file) ?? ''), mark + trial.read(file, result.edited)];
    const layout = { context: 3, headerOptions: FILE_HEADERS_ONLY };
    process.stdout.write(createTwoFilesPatch(`a/${name}`, `b/${name}`, before, after, undefined, undefined, layout));
  }
  process.stderr.write(summaryOf('Would fix', result.applied, setup));
  const places = new Places(new Lines({ read: (file) => trial.read(file, result.edited) }), workingFolder);
  return conclude(result.analysis, places, []) || (result.edited.size > 0 ? exitStatus.findings : exitStatus.clean);
}
