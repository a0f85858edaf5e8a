import { count } from '../../analysis/conclusion';
import type { Analysis } from '../../analysis/results';
import { causeOf, statOf, writeText } from '../../workspace/disk';
import { shippedText } from '../../workspace/installation';
import { folderOf, resolvePath } from '../../workspace/paths';
import { analysePaths, type PathOptions } from '../analyse-paths';
import { conclude } from '../conclude';
import { formatProblem } from '../formats/pretty';
import { drawMap } from '../map';
import { printable, UsageError } from '../terminal';
import { auditOf, type Audit } from './audit';
import { csvOf } from './csv';
import { pageOf } from './page';

/** Services of different repositories may have the same name, and would share a box in the map. */
function withQualifiedServices(analysis: Analysis, { repositories, repositoryOf }: Audit): Analysis {
  if (repositories.length < 2) return analysis;
  const summaries = analysis.summaries.map((summary) => {
    const names = new Set([repositoryOf(summary.files[0] ?? summary.folder), summary.service].filter(Boolean));
    return { ...summary, service: [...names].join('/') };
  });
  return { ...analysis, summaries };
}

export const reportFormats = {
  html: async (audit: Audit, analysis: Analysis) =>
    pageOf(audit, {
      svg: await drawMap(withQualifiedServices(analysis, audit), 'svg'),
      style: shippedText('report.css'),
      script: shippedText('report.js'),
      date: new Date(),
    }),
  csv: (audit: Audit) => Promise.resolve(csvOf(audit)),
};

export interface ReportOptions extends PathOptions {
  readonly format?: keyof typeof reportFormats;
  readonly output?: string;
}

const cannotWrite = (output: string, cause: string) => new UsageError(`Cannot write "${output}": ${cause}.`);

function save(text: string, output: string): void {
  try {
    writeText(resolvePath(output), text);
  } catch (error) {
    throw cannotWrite(output, causeOf(error));
  }
}

export async function writeReport(paths: readonly string[], options: ReportOptions): Promise<number> {
  const { output, format = /\.csv$/i.test(output ?? '') ? 'csv' : 'html' } = options;
  // A scan can take minutes, so the usual mistake is caught ahead of it.
  if (output !== undefined && !statOf(folderOf(resolvePath(output)))?.isDirectory())
    throw cannotWrite(output, 'its folder does not exist');
  const wishes = { mapsTopics: format === 'html' };
  const { analysis, places } = await analysePaths(paths, { ...options, needsNoBaseline: true }, wishes);
  const audit = auditOf(analysis, places);
  const text = await reportFormats[format](audit, analysis);
  if (output === undefined) process.stdout.write(text);
  else {
    save(text, output);
    process.stderr.write(`Wrote ${count(audit.rows.length, 'consumer')} to ${printable(output)}.\n`);
  }
  // The table has no place for these.
  for (const { at, reason } of format === 'csv' ? analysis.unread : [])
    process.stderr.write(formatProblem({ at, severity: 'warning', message: `Not read: ${reason}` }, places));
  return conclude({ ...analysis, schemas: [] }, places, []);
}
