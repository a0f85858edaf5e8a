import { diffLines } from 'diff';
import { fixAll, isForBulk } from '../analysis/fixing/fix-all';
import type { Trial } from '../analysis/fixing/trial';
import type { Finding, Fix } from '../report/finding';
import type { Edit } from '../report/span';
import type { Snapshot } from './snapshot';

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

/** Every safe fix for the findings in one file, as one fix. */
export async function fixOfAll(file: string, snapshot: Snapshot, trial: Trial): Promise<Fix[]> {
  const includes = ({ at }: Finding) => at.file === file;
  const isDue = (finding: Finding) => includes(finding) && finding.fixes.some((fix) => isForBulk(fix));
  if (!snapshot.analysis.findings.some(isDue)) return [];
  const { edited } = await fixAll([file], trial, { includes });
  const edits = [...edited].flatMap(([each, text]) =>
    editsBetween(each, snapshot.lines.documentOf(each).getText(), text),
  );
  return edits.length > 0 ? [{ title: 'Apply all safe Oncewise fixes', edits, kind: 'repair' }] : [];
}
