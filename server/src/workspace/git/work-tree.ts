import { statOf } from '../disk';
import { childOf, foldersUpFrom } from '../paths';

/** The top of the git work tree that holds a folder. It is told from the disk, which spares starting git where there is none. */
export const workTreeOf = (folder: string): string | undefined =>
  foldersUpFrom(folder).find((candidate) => statOf(childOf(candidate, '.git')));
