import picomatch from 'picomatch';
import { getOrInsert } from '../support/memo';
import { readContent, statOf } from './disk';
import { childOf, folderOf, foldersUpFrom, pathBelow } from './paths';

/** Who owns a file, by the CODEOWNERS file of GitHub or GitLab. */

/** The first that exists is used. */
const homes = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS'];

/** GitLab's `[Payments] @team`, `^[Optional]` and `[Payments][2]`. */
const sectionHead = /^\^?\[([^\]]+)\](?:\[\d+\])?(?=\s|$)/;

/** As in `.gitignore`, but for `folder/*`, which leaves out the folders below. */
function matcherOf(pattern: string): (path: string) => boolean {
  const bare = pattern
    .replace(/^\/|\/$/g, '')
    .replace(/\\?([^\w*?/.-])/gu, (_, sign: string) => (/[()[\]{}!+@|^$]/.test(sign) ? `\\${sign}` : sign));
  const glob = /\/./.test(pattern) ? bare : `**/${bare || '*'}`;
  const globs = [...(pattern.endsWith('/') && bare ? [] : [glob]), ...(pattern.endsWith('/*') ? [] : [`${glob}/**`])];
  return picomatch(globs, { dot: true, nonegate: true });
}

/** Gives the owners of a path below the repository's root. In each section, the last line that matches wins. */
export function parseCodeOwners(text: string): (path: string) => string[] {
  const sections = new Map<string, { matches: (path: string) => boolean; owners: readonly string[] }[]>();
  let section = { name: '', owners: new Array<string>() };
  for (const line of text.split(/\r?\n/).map((each) => each.replace(/(?:^|(?<!\\)\s)#.*/, '').trim())) {
    const [head = '', name] = sectionHead.exec(line) ?? [];
    const words = line.slice(head.length).match(/(?:\\.|\S)+/g) ?? [];
    const [pattern, ...owners] = words;
    if (name !== undefined) section = { name: name.toLowerCase(), owners: words };
    else if (pattern !== undefined) {
      const rule = pattern.startsWith('!')
        ? { matches: matcherOf(pattern.slice(1)), owners: [] }
        : { matches: matcherOf(pattern), owners: owners.length > 0 ? owners : section.owners };
      getOrInsert(sections, section.name, () => []).push(rule);
    }
  }
  return (path) => [
    ...new Set([...sections.values()].flatMap((rules) => rules.findLast(({ matches }) => matches(path))?.owners ?? [])),
  ];
}

function codeOwnersIn(root: string): ((file: string) => string[]) | undefined {
  const content = homes.map((home) => readContent(childOf(root, home))).find((each) => 'text' in each);
  const ownersOf = content && parseCodeOwners(content.text);
  return ownersOf && ((file) => ownersOf(pathBelow(root, file)));
}

/** Only the top of a git work tree counts. Outside git, the nearest folder that has the file does. */
export function findCodeOwners(): (file: string) => string[] {
  const byRoot = new Map<string, ReturnType<typeof codeOwnersIn>>();
  const lookUp = (folder: string) => getOrInsert(byRoot, folder, codeOwnersIn);
  return (file) => {
    const folders = foldersUpFrom(folderOf(file));
    const root = folders.find((folder) => statOf(childOf(folder, '.git'))) ?? folders.find(lookUp);
    return (root === undefined ? undefined : lookUp(root)?.(file)) ?? [];
  };
}
