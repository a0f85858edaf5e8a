import { diffLines } from 'diff';
import { fixAll } from '../../analysis/fixing/fix-all';
import type { Trial } from '../../analysis/fixing/trial';
import type { Edit } from '../../report/span';

/** One edit for each run of changed lines, so that the editor keeps its cursor and its folds. */
function editsBetween(file: string, before: string, after: string): Edit[] {
  const edits: Edit[] = [];
  let offset = 0;
  for (const { added, removed, value } of diffLines(before, after)) {
    const end = added ? offset : offset + value.length;
    const last = edits.at(-1);
    if (added && last?.end === offset) edits.splice(-1, 1, { ...last, newText: value });
    else if (added || removed) edits.push({ file, start: offset, end, newText: added ? value : '' });
    offset = end;
  }
  return edits;
}

/** The edits of every safe fix for the findings in one file. */
export async function fixAllEdits(file: string, trial: Trial): Promise<Edit[]> {
  const { edited } = await fixAll([file], trial, { includes: ({ at }) => at.file === file });
  return [...edited].flatMap(([each, text]) => editsBetween(each, trial.read(each, new Map()), text));
}
