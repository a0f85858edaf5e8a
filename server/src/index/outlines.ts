import { isDeepStrictEqual } from 'node:util';
import type { Modules, Outline } from '../engine/dialect';

/** For each kind of name in an outline, the files that have each name. */
export type Hints = Record<keyof Outline, ReadonlyMap<string, readonly string[]>>;

const known = new WeakMap<readonly string[], { readonly outlines: readonly Outline[]; readonly hints: Hints }>();

function filesByName(kind: keyof Outline, files: readonly string[], outlines: readonly Outline[]) {
  const byName = new Map<string, string[]>();
  files.forEach((file, place) => {
    for (const name of outlines[place]?.[kind] ?? []) {
      const holders = byName.get(name);
      if (!holders) byName.set(name, [file]);
      else if (holders.at(-1) !== file) holders.push(file);
    }
  });
  return byName;
}

/** Few edits change an outline, so the answer for a list of files is kept. */
export function hintsIn(files: readonly string[], modules: Modules): Hints {
  const [last, outlines] = [known.get(files), files.map((file) => modules.outline(file))];
  const isSame = (outline: Outline, place: number) =>
    outline === outlines[place] || isDeepStrictEqual(outline, outlines[place]);
  const hints = last?.outlines.every(isSame)
    ? last.hints
    : {
        types: filesByName('types', files, outlines),
        bases: filesByName('bases', files, outlines),
        extensions: filesByName('extensions', files, outlines),
      };
  known.set(files, { outlines, hints });
  return hints;
}
