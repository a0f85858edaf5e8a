import picocolors from 'picocolors';
import { analysePaths } from './analyse-paths';
import { conclude } from './conclude';
import { failingSeverities, gateFailures } from './fail-on';
import { fixPaths, printDiff, type FixOptions } from './fix';
import { formatGithub } from './formats/github';
import { formatJson } from './formats/json';
import { formatMarkdown } from './formats/markdown';
import { formatPretty } from './formats/pretty';
import { formatSarif } from './formats/sarif';
import { exitStatus, UsageError } from './terminal';

export const formats = {
  pretty: formatPretty,
  json: formatJson,
  sarif: formatSarif,
  github: formatGithub,
  markdown: formatMarkdown,
};

export interface CheckOptions extends FixOptions {
  readonly fix?: boolean;
  readonly diff?: boolean;
  readonly format: keyof typeof formats;
  readonly failOn: readonly string[];
}

export async function check(paths: readonly string[], options: CheckOptions): Promise<number> {
  if (options.diff) return printDiff(paths, options);
  if (options.unsafeFixes && !options.fix) throw new UsageError('--unsafe-fixes needs --fix or --diff.');
  const { analysis, places } = await (options.fix ? fixPaths : analysePaths)(paths, {
    ...options,
    marksOld: options.format === 'markdown',
  });
  process.stdout.write(formats[options.format](analysis, places, picocolors));
  const status = conclude(analysis, places, failingSeverities(options.failOn));
  const failures = gateFailures(options.failOn, analysis, places);
  for (const line of failures) process.stderr.write(`${line}\n`);
  return status || (failures.length > 0 ? exitStatus.findings : exitStatus.clean);
}
