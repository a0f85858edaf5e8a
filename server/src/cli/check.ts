import picocolors from 'picocolors';
import type { Severity } from '../report/finding';
import { analysePaths } from './analyse-paths';
import { conclude } from './conclude';
import { fixPaths, printDiff, type FixOptions } from './fix';
import { formatGithub } from './formats/github';
import { formatJson } from './formats/json';
import { formatPretty } from './formats/pretty';
import { formatSarif } from './formats/sarif';
import { UsageError } from './terminal';

export const formats = { pretty: formatPretty, json: formatJson, sarif: formatSarif, github: formatGithub };

/** The severities that fail a run, for each value of `--fail-on`. */
export const failingSeverities = {
  error: ['error'],
  warning: ['error', 'warning'],
  info: ['error', 'warning', 'info'],
} satisfies Record<string, Severity[]>;

export interface CheckOptions extends FixOptions {
  readonly fix?: boolean;
  readonly diff?: boolean;
  readonly format: keyof typeof formats;
  readonly failOn: keyof typeof failingSeverities;
}

export async function check(paths: readonly string[], options: CheckOptions): Promise<number> {
  if (options.diff) return printDiff(paths, options);
  if (options.unsafeFixes && !options.fix) throw new UsageError('--unsafe-fixes needs --fix or --diff.');
  const { analysis, places } = await (options.fix ? fixPaths : analysePaths)(paths, options);
  process.stdout.write(formats[options.format](analysis, places, picocolors));
  return conclude(analysis, places, failingSeverities[options.failOn]);
}
