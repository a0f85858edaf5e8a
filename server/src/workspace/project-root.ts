import { homedir, tmpdir } from 'node:os';
import { namesIn, statOf } from './disk';
import { configFileName } from './file-kinds';
import { isBuildFile, isTestFolder } from './layout';
import { childOf, foldersUpFrom, isWithin, nameOf, resolvePath } from './paths';

/** The home and temporary folders, and those above them, hold unrelated things and are never a project. */
function isCommonGround(folder: string): boolean {
  return [homedir(), tmpdir(), '/tmp'].some((common) => isWithin(folder, resolvePath(common)));
}

const marksProject = (folder: string): boolean =>
  namesIn(folder).some((name) => name === configFileName || isBuildFile(name));

const isReadme = (name: string): boolean => /^readme(?:\.|$)/i.test(name);
const isOfRepository = (name: string): boolean => /^(?:\.git|licen[cs]e)/i.test(name);

/** A repository that was unpacked or copied has lost its `.git`, but still has a README and a `.gitignore` or a licence. */
function looksLikeRepository(folder: string): boolean {
  const names = namesIn(folder);
  return names.some(isReadme) && names.some(isOfRepository);
}

/** Nothing in it says that its folders belong together, as with `~/downloads`. */
const isBare = (folder: string): boolean =>
  !marksProject(folder) &&
  !namesIn(folder).some((name) => isReadme(name) || isOfRepository(name) || /compose/.test(name));

/**
 * The top of the project that holds `folder`: the nearest git work tree, else the outermost folder that has a build
 * file or is one of `workingFolders`. Repositories that only lie side by side in a working folder stay apart.
 */
export function projectRootOf(folder: string, workingFolders: readonly string[]): string | undefined {
  const candidates = foldersUpFrom(folder)
    .slice(0, -1)
    .filter((candidate) => !isCommonGround(candidate));
  const workTree = candidates.find((candidate) => statOf(childOf(candidate, '.git')));
  if (workTree !== undefined) return workTree;
  const place = candidates.findLastIndex((candidate) => workingFolders.includes(candidate) || marksProject(candidate));
  const [outermost, below] = [candidates[place], candidates[place - 1]];
  const liesApart = outermost !== undefined && below !== undefined && isBare(outermost) && looksLikeRepository(below);
  return liesApart ? below : outermost;
}

/** What else a file in `folder` needs, where a scan left that folder out: its own sub-project, else its tests. */
export function surroundingsOf(folder: string, scanned: ReadonlySet<string>): string | undefined {
  const upwards = foldersUpFrom(folder);
  const skipped = upwards.slice(
    0,
    upwards.findIndex((candidate) => scanned.has(candidate)),
  );
  return skipped.find(marksProject) ?? skipped.findLast((candidate) => isTestFolder(nameOf(candidate))) ?? skipped[0];
}
