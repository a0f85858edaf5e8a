import { groupBy } from '../support/groups';
import type { Edit, Span } from './span';

/** Whole texts, by file. */
export type EditedTexts = ReadonlyMap<string, string>;

/** Edits at one offset keep their order. */
const inOrder = (edits: readonly Edit[]): Edit[] => edits.toSorted((a, b) => a.start - b.start);

export function applyEdits(text: string, edits: readonly Edit[]): string {
  return inOrder(edits).reduceRight(
    (edited, { start, end, newText }) => edited.slice(0, start) + newText + edited.slice(end),
    text,
  );
}

/** The new text of each file that the edits touch. */
export function textsAfter(edits: readonly Edit[], read: (file: string) => string): EditedTexts {
  const byFile = [...groupBy(edits, ({ file }) => file)];
  return new Map(byFile.map(([file, inFile]) => [file, applyEdits(read(file), inFile)]));
}

/** Where a span lies after the edits. It grows to cover an edit that replaces a part of it. */
export function spanAfter({ file, start, end }: Span, edits: readonly Edit[]): Span {
  const own = edits.filter((edit) => edit.file === file);
  const growthOf = (some: readonly Edit[]) =>
    some.reduce((sum, edit) => sum + edit.newText.length - (edit.end - edit.start), 0);
  const around = (offset: number) => own.find((edit) => edit.start < offset && offset < edit.end);
  const [from, to] = [around(start)?.start ?? start, around(end)?.end ?? end];
  return {
    file,
    start: from + growthOf(own.filter((edit) => edit.end <= from)),
    end: to + growthOf(own.filter((edit) => edit.start < to || edit.end <= from)),
  };
}

export const overlap = (a: Span, b: Span): boolean => a.file === b.file && a.start < b.end && b.start < a.end;

/** Where the edits have put their new text. */
export const insertionsOf = (edits: readonly Edit[]): Span[] =>
  edits.map((edit) => {
    const others = edits.filter((other) => other !== edit);
    const { start } = spanAfter(edit, others);
    return { file: edit.file, start, end: start + edit.newText.length };
  });

/** The same change as insertions, where the new text only adds to the old, as in `await CALL`. */
export function narrowed(edit: Edit, old: string): Edit[] {
  const { start, end, newText } = edit;
  // In `_ = CALL`, the call stays too.
  const lead = /^\w+ *= */.exec(old)?.[0].length ?? 0;
  const from = [0, lead].find((skipped) => skipped < old.length && newText.includes(old.slice(skipped)));
  if (from === undefined) return [edit];
  const offset = newText.indexOf(old.slice(from));
  return [
    { ...edit, end: start + from, newText: newText.slice(0, offset) },
    { ...edit, start: end, newText: newText.slice(offset + old.length - from) },
  ].filter((each) => each.newText !== '' || each.start < each.end);
}
