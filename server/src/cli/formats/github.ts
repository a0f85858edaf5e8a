import type { Analysis } from '../../analysis/results';
import type { Finding, Severity } from '../../report/finding';
import type { Places } from '../places';
import { printable } from '../terminal';
import { notJudgedIn } from './not-judged';

const commands: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'notice', hint: 'notice' };

const escapeData = (text: string): string => printable(text.replace(/[%\r\n]/g, encodeURIComponent));

const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent);

function annotation(
  { severity, at, message }: Pick<Finding, 'severity' | 'at' | 'message'>,
  title: string,
  places: Places,
): string {
  const { file, line, column, endLine, endColumn } = places.of(at);
  // GitHub takes columns only within one line.
  const properties = { file, line, endLine, ...(line === endLine && { col: column, endColumn }), title };
  const list = Object.entries(properties).map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  return `::${commands[severity]} ${list.join(',')}::${escapeData(message)}\n`;
}

/** Workflow commands, which GitHub Actions shows as annotations on a pull request. */
export function formatGithub(analysis: Analysis, here: Places): string {
  const { findings, problems, checked } = analysis;
  const places = here.forHost(checked);
  const withTrace = (finding: Finding): Finding => ({
    ...finding,
    message: [finding.message, ...finding.trace.map(({ at, note }) => `${places.label(at)}: ${note}`)].join('\n'),
  });
  return [
    ...findings.map((finding) => annotation(withTrace(finding), `oncewise ${finding.rule}`, places)),
    ...problems.map((problem) => annotation(problem, 'oncewise', places)),
    ...notJudgedIn(analysis).map((each) => annotation({ ...each, severity: 'info' }, `oncewise ${each.kind}`, places)),
  ].join('');
}
