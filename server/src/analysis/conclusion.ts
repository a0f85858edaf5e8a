import { severities, type Finding } from '../report/finding';
import type { Analysis } from './results';

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** Such as "1 error, 2 warnings"; empty for none. */
export function tallyOf(findings: readonly Finding[]): string {
  const parts = severities.flatMap((severity) => {
    const amount = new Set(findings.filter((finding) => finding.severity === severity)).size;
    return amount === 0 ? [] : severity === 'info' ? `${amount} info` : count(amount, severity);
  });
  return parts.join(', ');
}

/** The last line of a check. */
export function conclusionOf({ checked, verdicts, unanalysed, unread, schemas, findings, problems }: Analysis): string {
  const outcome = [
    count(verdicts.length, 'consumer'),
    ...(unanalysed.length > 0 ? [`${unanalysed.length} not analysed`] : []),
    ...(unread.length > 0 ? [`${count(unread.length, 'file')} not read`] : []),
    ...(schemas.length > 0 ? [count(schemas.length, 'schema')] : []),
    tallyOf(findings) || 'no findings',
  ];
  const caveat = problems.some(({ severity }) => severity === 'error') ? ' The check is incomplete.' : '';
  return `Checked ${count(checked.length, 'file')}: ${outcome.join(', ')}.${caveat}`;
}
