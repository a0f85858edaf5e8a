import type { CodeLens } from 'vscode-languageserver';
import { contains, type Span } from '../report/span';
import { modeVerdicts, type SchemaReport } from '../schemas/services/schema-report';
import { escapeMarkdown, paragraphs } from './markdown';
import { schemaActionsCommand } from './protocol';
import type { Snapshot } from './snapshot';

const marks = { accepted: '✓', refused: '✗', 'not checked': '?' };

export function schemaLens(report: SchemaReport, snapshot: Snapshot, isClickable: boolean): CodeLens {
  const modes = modeVerdicts(report).map(({ mode, verdict }) => `${marks[verdict]} ${mode}: ${verdict}`);
  return {
    range: snapshot.lines.rangeOf({ ...report.extent, end: report.extent.start }),
    command: {
      title: report.label,
      tooltip: [...modes, ...report.caveats].join('\n'),
      command: isClickable ? schemaActionsCommand : '',
      arguments: [snapshot.uriOf(report.file)],
    },
  };
}

/** An editor cuts a hover short, so the table has one line a mode, and each reason follows it once. */
function modesText(report: SchemaReport): string {
  const verdicts = modeVerdicts(report);
  const row = (cells: readonly string[]) => `| ${cells.join('&emsp; | ')} |`;
  const rows = verdicts.map(({ mode, verdict, promise }) => {
    const name = mode === report.mode ? `**${escapeMarkdown(mode)}**` : escapeMarkdown(mode);
    return row([name, `${marks[verdict]} ${verdict}`, promise]);
  });
  const reasons = new Set(verdicts.flatMap(({ refusal }) => (refusal ? `${marks.refused} ${refusal}.` : [])));
  return paragraphs(
    [row(['Mode', 'Verdict', 'Promise']), '| :-- | :-- | :-- |', ...rows].join('\n'),
    ...[...reasons, ...report.caveats].map(escapeMarkdown),
  );
}

/** The seven modes on the schema's name, and on a changed field what each reader gets. */
export function schemaHover(report: SchemaReport, point: Span): string[] {
  const story = report.format.fieldStoryAt(report, point.start);
  if (!story) return contains(report.at, point) ? [modesText(report)] : [];
  const outcomes = [
    `- A **new** consumer, given an old record, ${escapeMarkdown(story.newReader)}`,
    `- An **old** consumer, given a new record, ${escapeMarkdown(story.oldReader)}`,
  ];
  return [paragraphs(`**${escapeMarkdown(story.title)}**`, outcomes.join('\n'))];
}
