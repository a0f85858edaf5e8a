import type { Colors } from 'picocolors/types';
import type { Analysis } from '../../analysis/results';
import { conclusionOf } from '../../analysis/conclusion';
import { isSafe, severities, type Finding, type Severity } from '../../report/finding';
import type { Problem } from '../../report/problem';
import { labelWithPast, unanalysedLabel, type Verdict } from '../../report/verdict';
import { eventNameOf, modeVerdicts, type SchemaReport } from '../../schemas/services/schema-report';
import { rolloutAdvice } from '../../schemas/wording';
import type { Places } from '../places';
import { printable } from '../terminal';
import { codeFrame } from './code-frame';

const colourOf = { error: 'red', warning: 'yellow', info: 'blue', hint: 'gray' } as const satisfies Record<
  Severity,
  keyof Colors
>;

function findingLines({ rule, severity, message, at, trace, fixes }: Finding, places: Places, colours: Colors) {
  const paint = colours[colourOf[severity]];
  const { line, code, carets } = codeFrame(at, places.quoted);
  const gutter = ' '.repeat(String(line).length);
  return [
    `${colours.bold(printable(places.label(at)))} ${paint(`${severity} ${rule}`)}`,
    `  ${printable(message)}`,
    `  ${colours.dim(`${line} |`)} ${code}`,
    `  ${colours.dim(`${gutter} |`)} ${paint(carets)}`,
    ...trace.map((step) => `  ${colours.dim(printable(places.label(step.at)))} ${printable(step.note)}`),
    ...fixes.map(
      (fix) => `  ${isSafe(fix) ? colours.green('fix:') : colours.yellow('fix (unsafe):')} ${printable(fix.title)}`,
    ),
  ];
}

function verdictLines(verdict: Verdict, places: Places, colours: Colors) {
  const { at, instance, reason, canLose, doubts } = verdict;
  const paint = canLose === null ? colours.yellow : canLose ? colours.red : colours.green;
  return [
    `  ${printable(places.label(at))} ${paint(printable(labelWithPast(verdict)))}${instance ? ` (${printable(instance)})` : ''}`,
    ...(doubts.length > 0
      ? doubts.map((doubt) => `    ${colours.dim(printable(places.label(doubt.at)))} ${printable(doubt.note)}`)
      : [`    ${colours.dim(printable(reason))}`]),
  ];
}

const titleOf = (report: SchemaReport): string => [eventNameOf(report) ?? [], report.label].flat().join(': ');

function schemaLine(report: SchemaReport, places: Places, colours: Colors): string {
  const { at, accepted, mode, caveats } = report;
  const paint = !accepted[mode] ? colours.red : caveats.length > 0 ? colours.yellow : colours.green;
  return `  ${printable(places.of(at).file)} ${paint(printable(titleOf(report)))}`;
}

function modeLines(report: SchemaReport, colours: Colors): string[] {
  const verdicts = modeVerdicts(report);
  const width = Math.max(...verdicts.map(({ mode }) => mode.length));
  return verdicts.map(({ mode, verdict, promise, refusal }) => {
    const paint = verdict === 'accepted' ? colours.green : colours.red;
    return `  ${mode.padEnd(width)}  ${paint(verdict.padEnd('accepted'.length))}  ${colours.dim(printable(refusal ?? promise))}`;
  });
}

const joinParagraphs = (paragraphs: readonly string[][]): string =>
  `${paragraphs.map((lines) => lines.join('\n')).join('\n\n')}\n`;

export const formatComparison = ({ findings, schemas }: Analysis, places: Places, colours: Colors): string =>
  joinParagraphs([
    ...findings.map((finding) => findingLines(finding, places, colours)),
    ...schemas.flatMap((report) => [
      [colours.bold(printable(titleOf(report))), ...modeLines(report, colours)],
      [`Rollout: ${rolloutAdvice[report.rollout]}.`],
    ]),
  ]);

export function formatPretty(analysis: Analysis, places: Places, colours: Colors): string {
  const { findings, verdicts, unanalysed } = analysis;
  const consumers = [
    ...verdicts.flatMap((verdict) => verdictLines(verdict, places, colours)),
    ...unanalysed.map(({ at, framework }) => printable(`  ${places.label(at)} ${unanalysedLabel(framework)}`)),
  ];
  const schemas = analysis.schemas.map((report) => schemaLine(report, places, colours));
  const unread = analysis.unread.map(({ at, reason }) => printable(`  ${places.label(at)} ${reason}`));
  const [gravest] = severities.flatMap((grade) => findings.filter(({ severity }) => severity === grade));
  const paragraphs = [
    ...findings.map((finding) => findingLines(finding, places, colours)),
    ...(consumers.length > 0 ? [[colours.bold('Consumers'), ...consumers]] : []),
    ...(unread.length > 0 ? [[colours.bold('Not read'), ...unread]] : []),
    ...(schemas.length > 0 ? [[colours.bold('Schemas'), ...schemas]] : []),
    [conclusionOf(analysis), ...(gravest ? [`To learn more: oncewise explain ${gravest.rule}`] : [])],
  ];
  return joinParagraphs(paragraphs);
}

export const formatProblem = ({ at, severity, message }: Problem, places: Places): string =>
  `${printable(`${places.label(at)}: ${severity}: ${message}`)}\n`;
