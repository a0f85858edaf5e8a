import { count, tallyOf } from '../../analysis/conclusion';
import type { Analysis } from '../../analysis/results';
import type { ConsumerChange } from '../../report/consumer-change';
import { severities, type Finding } from '../../report/finding';
import type { Span } from '../../report/span';
import { modes } from '../../report/verdict';
import { eventNameOf, type SchemaReport } from '../../schemas/services/schema-report';
import { signs } from '../../topics/picture/graph';
import { standingOf } from '../../topics/topic-map';
import type { Places } from '../places';
import { printable } from '../terminal';
import { notJudgedIn } from './not-judged';

/** A summary for a pull request: what has changed against the baseline, and little else. */

/** GitHub takes a comment of 65,536 characters. */
const MAX_ROWS = 30;

/**
 * Makes a name show as written in the middle of a line. GitHub finds mentions, issue numbers, addresses and emoji after it
 * has removed the escapes, so those are broken with a space that has no width.
 */
const text = (plain: string): string =>
  printable(plain)
    .replace(/[\\`*[\]<>|~&$]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&')
    .replace(/@(?=\w)|#(?=\d)|:(?=\/\/|[\w+-]+:)|www(?=\.)/gi, '$&&#8203;');

function where(at: Span, places: Places): string {
  const { file, line } = places.of(at);
  return at.end === 0 ? text(file) : `${text(file)}:${line}`;
}

function section(title: string, rows: readonly string[], head: readonly string[] = []): string[] {
  if (rows.length === 0) return [];
  const rest = rows.length > MAX_ROWS ? [`And ${rows.length - MAX_ROWS} more, which \`oncewise check\` lists.`] : [];
  return [`### ${title}`, [...head, ...rows.slice(0, MAX_ROWS)].join('\n'), ...rest];
}

const row = (...cells: string[]): string => `| ${cells.join(' | ')} |`;

const headOf = (subject: string): string[] => [row(subject, 'Before', 'After'), row('---', '---', '---')];

function consumerRow({ at, name, service, topics, before, after }: ConsumerChange, places: Places): string {
  const verdict = (standing: ConsumerChange['after']) =>
    standing && `${signs[standingOf(standing)]} ${text(standing.label)}`;
  const subject = `${text(name)} in ${text(service)}${topics.length > 0 ? `, on ${text(topics.join(', '))}` : ''}`;
  const place = where(after ? at : { ...at, end: 0 }, places);
  return row(`${subject} (${place})`, verdict(before) ?? 'New', verdict(after) ?? 'Removed');
}

const worstFirst = (a: ConsumerChange, b: ConsumerChange): number => {
  const rank = ({ after }: ConsumerChange) => (after ? modes.indexOf(after.mode) : modes.length);
  return rank(a) - rank(b);
};

function hasChanged({ file, status, provenance }: SchemaReport, fresh: readonly Finding[]): boolean {
  if ('unavailable' in provenance || status === 'unchanged') return false;
  return status !== 'invalid' || fresh.some(({ at }) => at.file === file);
}

function schemaRow(report: SchemaReport, places: Places): string {
  const { at, previous, label, accepted, mode } = report;
  const name = [places.of(at).file, eventNameOf(report) ?? []].flat().join(': ');
  const after = `${accepted[mode] ? signs.keeps : signs.loses} ${text(label)}`;
  return row(text(name), previous ? `Version ${previous.number}` : 'New', after);
}

const findingItem = ({ severity, rule, at, message }: Finding, places: Places): string =>
  `- **${severity}** \`${rule}\` at ${where(at, places)}: ${text(message)}`;

function headline({ against, changes, problems }: Analysis, schemas: number, fresh: readonly Finding[]): string {
  const changed = [
    ...(changes.length > 0 ? [count(changes.length, 'consumer')] : []),
    ...(schemas > 0 ? [count(schemas, 'schema')] : []),
  ];
  const findings = fresh.length > 0 ? `New findings: ${tallyOf(fresh)}.` : 'There are no new findings.';
  const caveat = problems.some(({ severity }) => severity === 'error') ? '**The check is incomplete.** ' : '';
  if (against === undefined) return `${caveat}Nothing was compared with a baseline. ${findings}`;
  return `${caveat}${changed.join(' and ') || 'No verdict or schema'} changed against ${text(against)}. ${findings}`;
}

export function formatMarkdown(analysis: Analysis, here: Places): string {
  const places = here.forHost(analysis.checked);
  const fresh = severities.flatMap((grade) =>
    analysis.findings.filter(({ isOld, severity }) => !isOld && severity === grade),
  );
  const old = analysis.findings.filter(({ isOld }) => isOld);
  const schemas = analysis.schemas.filter((report) => hasChanged(report, fresh));
  const unseen = [...analysis.problems, ...notJudgedIn(analysis)];
  const blocks = [
    '## Oncewise',
    headline(analysis, schemas.length, fresh),
    ...section(
      'Consumers',
      analysis.changes.toSorted(worstFirst).map((change) => consumerRow(change, places)),
      headOf('Consumer'),
    ),
    ...section(
      'Schemas',
      schemas.map((report) => schemaRow(report, places)),
      headOf('Schema'),
    ),
    ...section(
      'New findings',
      fresh.map((finding) => findingItem(finding, places)),
    ),
    ...(old.length > 0 ? [`Not listed, because the baseline has them too: ${tallyOf(old)}.`] : []),
    ...section(
      'Not read',
      unseen.map(({ at, message }) => `- In ${where(at, places)}: ${text(message)}`),
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}
