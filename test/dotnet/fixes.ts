import type { CodeReport } from '../../server/src/analysis/code/code-report';
import type { Finding } from '../../server/src/report/finding';
import { applyFix, type Files } from '../support/analyse';

export interface Fixed {
  readonly title: string;
  readonly files: Files;
}

const resultsOf = (files: Files, fixes: Finding['fixes']): Fixed[] =>
  fixes.map((fix) => ({ title: fix.title, files: applyFix(files, fix) }));

/** The files after each quick-fix of the rule's first finding, best first. */
export const afterFixesOf = (rule: string | undefined, files: Files, { findings }: CodeReport): Fixed[] =>
  resultsOf(files, findings.find((finding) => finding.rule === rule)?.fixes ?? []);

/** The files after each quick-fix and each refactoring on offer. */
export const afterEveryEdit = (files: Files, { findings, verdicts }: CodeReport): Fixed[] =>
  resultsOf(files, [
    ...findings.flatMap(({ fixes }) => fixes),
    ...verdicts.flatMap(({ refactorings }) => refactorings ?? []),
  ]);
