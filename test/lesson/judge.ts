import type { CodeReport } from '../../server/src/analysis/code/code-report';
import { analyse, type Files } from '../support/analyse';
import type { Language } from './languages';

/** The report on a wrapped program. An analysis that gave up would pass for clean, so it throws. */
export async function judge(language: Language, program: Files): Promise<CodeReport> {
  const report = await analyse({ ...language.given, ...program });
  if (report.failures.length > 0) throw new Error(`Not analysed: ${JSON.stringify(report.failures)}`);
  return report;
}

export const rulesIn = (report: CodeReport): string[] => report.findings.map(({ rule }) => rule);

export const modesIn = (report: CodeReport): string[] => report.verdicts.map(({ mode }) => mode);

export const errorsAndWarnings = (report: CodeReport): string[] =>
  report.findings
    .filter(({ severity }) => severity === 'error' || severity === 'warning')
    .map(({ rule, message }) => `${rule}: ${message}`);
