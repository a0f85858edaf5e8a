import type { CodeLens } from 'vscode-languageserver';
import { groupInstances, summaryOf } from '../analysis/instances';
import { unreadLabel } from '../report/unread';
import { unanalysedLabel } from '../report/verdict';
import type { LessonLinks } from './lesson-links';
import { walkThroughCommand } from './protocol';
import type { Snapshot } from './snapshot';

const tooltip = 'Show or hide what a crash does at each step';

export function lensesIn(file: string, snapshot: Snapshot, links: LessonLinks, walksThrough = false): CodeLens[] {
  const { analysis, lines } = snapshot;
  const consumers = groupInstances(analysis.verdicts).filter(([worst]) => worst.lensAt.file === file);
  const unanalysed = analysis.unanalysed.filter(({ at }) => at.file === file);
  // Beside a verdict, a lens for each passing syntax error would only make the text jump.
  const unread = analysis.unread.filter(
    ({ at, isSyntaxError }) => at.file === file && !(isSyntaxError && consumers.length > 0),
  );
  return [
    ...consumers.map((instances) => {
      const [{ lensAt, mode }] = instances;
      const [title, range] = [summaryOf(instances), lines.rangeOf({ ...lensAt, end: lensAt.start })];
      const command = walksThrough
        ? { title, tooltip, command: walkThroughCommand, arguments: [snapshot.uriOf(file), range.start] }
        : links.command(title, links.lesson.forMode(mode), file);
      return { range, command };
    }),
    ...unanalysed.map(({ at, framework }) => ({
      range: lines.rangeOf({ ...at, end: at.start }),
      command: links.command(unanalysedLabel(framework)),
    })),
    ...unread.map((each) => ({
      range: lines.rangeOf({ ...each.at, end: each.at.start }),
      command: links.command(unreadLabel(each)),
    })),
  ];
}
