import type { AssumedSettings, TopicTraits } from '../analysis/code/code-report';
import type { DeclaredCall } from '../report/declared-call';
import type { Finding, Severity } from '../report/finding';
import type { Problem } from '../report/problem';
import { rulesById } from '../rules/catalog';
import type { SchemaSettings } from '../schemas/settings';

/** One `.oncewise.json`, without its wrong entries. Where several entries match a file, the later one wins. */
export interface Config {
  /** Undefined for the defaults. */
  readonly file: string | undefined;
  readonly problems: readonly Problem[];
  readonly rules: Readonly<Record<string, Severity | 'off' | undefined>>;
  readonly against: string | undefined;
  readonly topics: Readonly<Record<string, TopicTraits>>;
  readonly calls: readonly DeclaredCall[];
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
  excludes: () => false,
  assumedSettings: () => ({}),
  schemaSettings: () => ({}),
  namesSchema: () => false,
};

/** Nothing for a rule that is off. */
export function withConfiguredSeverity(finding: Finding, config: Config): Finding[] {
  const isOffByDefault = rulesById.get(finding.rule)?.severity === 'off';
  const severity = config.rules[finding.rule] ?? (isOffByDefault ? 'off' : finding.severity);
  return severity === 'off' ? [] : [{ ...finding, severity }];
}
