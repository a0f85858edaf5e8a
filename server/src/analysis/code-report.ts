import type { DirectiveComment } from '../report/directive';
import type { Finding } from '../report/finding';
import type { Explanation, UnanalysedConsumer, Verdict } from '../report/verdict';
import type { ApplicationSummary } from '../topics/summary';

export type AssumedSettings = Readonly<Record<string, string | number | boolean>>;

export interface TopicTraits {
  readonly compacted?: boolean;
  readonly transactional?: boolean;
}

export interface CodeOptions {
  /** Settings that only the deployment knows, for the clients in this file. */
  assumedSettings(file: string): AssumedSettings;
  readonly topics: Readonly<Record<string, TopicTraits>>;
  /** Whether the verdicts in this file get their crash marks. */
  walksThrough?(this: void, file: string): boolean | undefined;
  /** Whether verdicts offer refactorings, for which they keep their whole evaluation in memory. */
  readonly refactors?: boolean;
  /** Whether a file is a target, and the application that owns it is analysed in the same run. */
  isJudgedAtHome?(this: void, file: string): boolean | undefined;
  /** Files that say nothing about the topics of others. */
  excludes?(this: void, file: string): boolean;
  /** What is known of the other applications. With it, none of them is analysed for the targets' sake. */
  readonly elsewhere?: readonly ApplicationSummary[];
  /** How many programs to analyse again that, last time, only repeated what others say of a library. Else all. */
  readonly maxEchoes?: number;
  /** Called before each of the targets' applications is analysed. */
  onProgress?(this: void, done: number, total: number): void;
}

/** Covers the clients that the target files take part in, so it may speak of other files too. */
export interface CodeReport {
  readonly verdicts: readonly Verdict[];
  readonly unanalysed: readonly UnanalysedConsumer[];
  /** Before suppression comments and configured severities. */
  readonly findings: readonly Finding[];
  readonly explanations: readonly Explanation[];
  readonly comments: readonly DirectiveComment[];
  readonly summaries: readonly ApplicationSummary[];
  /** Some programs were left for later; see `maxEchoes`. */
  readonly isProvisional: boolean;
  /** Files that could not be analysed in full, each with the cause. */
  readonly failures: readonly { readonly file: string; readonly cause: string }[];
}
