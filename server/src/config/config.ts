import type { AssumedSettings, TopicTraits } from '../analysis/code/code-report';
import type { DeclaredCall } from '../report/declared-call';
import type { DeclaredHandler } from '../report/declared-handler';
import type { Finding, Severity } from '../report/finding';
import type { Problem } from '../report/problem';
import { spanKey, type Span } from '../report/span';
import { rulesById } from '../rules/catalog';
import type { SchemaSettings } from '../schemas/settings';
import { distinctBy } from '../support/groups';

/**
 * One `.oncewise.json` laid over the one that it extends, without wrong entries. Where several entries match a file, the
 * later one wins.
 */
export interface Config {
  /** Undefined for the defaults. */
  readonly file: string | undefined;
  readonly problems: readonly Problem[];
  readonly rules: Readonly<Record<string, Severity | 'off' | undefined>>;
  /** The git ref, and where it is written, which may be in an extended file. */
  readonly against: { readonly ref: string; readonly at: Span } | undefined;
  readonly topics: Readonly<Record<string, TopicTraits>>;
  readonly calls: readonly DeclaredCall[];
  readonly handlers: readonly DeclaredHandler[];
  excludes(file: string): boolean;
  assumedSettings(file: string): AssumedSettings;
  schemaSettings(file: string): SchemaSettings;
  /** Whether an entry of `schemas` matches it. */
  namesSchema(file: string): boolean;
}

export const defaultConfig: Config = {
  file: undefined,
  problems: [],
  rules: {},
  against: undefined,
  topics: {},
  calls: [],
  handlers: [],
  excludes: () => false,
  assumedSettings: () => ({}),
  schemaSettings: () => ({}),
  namesSchema: () => false,
};

/** A fault in a file that several of them extend is listed once. */
export const problemsOf = (configs: readonly Config[]): Problem[] =>
  distinctBy(
    configs.flatMap(({ problems }) => problems),
    ({ at, message }) => `${spanKey(at)} ${message}`,
  );

/** Nothing for a rule that is off. */
export function withConfiguredSeverity(finding: Finding, config: Config): Finding[] {
  const isOffByDefault = rulesById.get(finding.rule)?.severity === 'off';
  const severity = config.rules[finding.rule] ?? (isOffByDefault ? 'off' : finding.severity);
  return severity === 'off' ? [] : [{ ...finding, severity }];
}
