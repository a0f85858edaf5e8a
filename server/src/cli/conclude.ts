import type { Analysis } from '../analysis/results';
import { count } from '../analysis/conclusion';
import type { Severity } from '../report/finding';
import { wholeFileError, type Problem } from '../report/problem';
import type { SchemaReport } from '../schemas/services/schema-report';
import { groupBy } from '../support/groups';
import { formatProblem } from './formats/pretty';
import type { Places } from './places';
import { exitStatus } from './terminal';

/** What could not be seen of the schemas' past. A cause that many files share is told once. */
function caveatsOf({ schemas, problems }: Analysis): Problem[] {
  const isTold = ({ provenance }: SchemaReport) =>
    'unavailable' in provenance && problems.some(({ message }) => message.includes(provenance.unavailable));
  const caveats = schemas
    .filter((schema) => !isTold(schema))
    .flatMap(({ file, caveats: messages }) => messages.map((message) => ({ file, message })));
  return [...groupBy(caveats, ({ message }) => message)].map(([message, [{ file }, ...others]]) => {
    const rest = others.length > 0 ? ` The same goes for ${count(others.length, 'other schema')}.` : '';
    return { ...wholeFileError(file, message + rest), severity: 'warning' };
  });
}

/** Prints what went wrong with the run itself, and gives the exit status. */
export function conclude(analysis: Analysis, places: Places, failing: readonly Severity[]): number {
  for (const problem of [...analysis.problems, ...caveatsOf(analysis)])
    process.stderr.write(formatProblem(problem, places));
  if (analysis.problems.some(({ severity }) => severity === 'error')) return exitStatus.couldNotRun;
  return analysis.findings.some(({ severity }) => failing.includes(severity)) ? exitStatus.findings : exitStatus.clean;
}
