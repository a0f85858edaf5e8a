import { statOf } from '../workspace/disk';
import { childOf, folderOf, isWithin } from '../workspace/paths';
import { projectRootOf } from '../workspace/project-root';

/** The top of the git work tree that holds a folder. */
export function repositoryOf(folder: string): string | undefined {
  const root = projectRootOf(folder, []);
  return root !== undefined && statOf(childOf(root, '.git')) ? root : undefined;
}

/** A code host resolves paths from the top of the repository, wherever the command was run. */
export function rootForHost(files: readonly string[], workingFolder: string): string {
  const candidates = [workingFolder, ...files.slice(0, 1).map(folderOf)].flatMap((each) => repositoryOf(each) ?? []);
  return candidates.find((root) => files.every((file) => isWithin(root, file))) ?? workingFolder;
}
