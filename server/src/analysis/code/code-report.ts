import type { DeclaredCall } from '../../report/declared-call';
import type { DeclaredHandler } from '../../report/declared-handler';
import type { DirectiveComment } from '../../report/directive';
import type { Finding } from '../../report/finding';
import type { Unread } from '../../report/unread';
import type { Explanation, UnanalysedConsumer, Verdict } from '../../report/verdict';
import type { ApplicationSummary, Compaction } from '../../topics/summary';

export type AssumedSettings = Readonly<Record<string, string | number | boolean>>;

export interface TopicTraits {
  readonly compacted?: boolean;
  readonly transactional?: boolean;
}

export interface CodeOptions {
  /** Settings that only the deployment knows, for the clients in this file. */
  assumedSettings(file: string): AssumedSettings;
  /** What the user says of the outside code that this file calls. */
  declaredCalls?(this: void, file: string): readonly DeclaredCall[];
  /** What the user says of the wrappers that call handlers in this file's application. */
  declaredHandlers?(this: void, file: string): readonly DeclaredHandler[];
  readonly topics: Readonly<Record<string, TopicTraits>>;
  /** Whether the verdicts in this file get their crash marks. */
  walksThrough?(this: void, file: string): boolean | undefined;
  /** Verdicts offer refactorings, and trees and IR stay in memory, so that the next edit costs less. */
  readonly isForEditor?: boolean;
  /** For a target, the id of the application that evaluates all its Kafka code in this run. */
  homeOf?(this: void, file: string): string | undefined;
  /** Files that say nothing about the topics of others. */
  excludes?(this: void, file: string): boolean;
  /** Whether the report lists every compacted topic, and not only those that a rule asked about. */
  readonly mapsTopics?: boolean;
  /** Called before each of the targets' applications is analysed. */
  onProgress?(this: void, done: number, total: number): void;
  /** Asked often while those are evaluated. Once it is true, the analysis throws an `Interruption`. */
  isObsolete?(this: void): boolean;
}

/** Covers the clients that the target files take part in, so it may speak of other files too. */
export interface CodeReport {
  readonly verdicts: readonly Verdict[];
  readonly unanalysed: readonly UnanalysedConsumer[];
  readonly unread: readonly Unread[];
  /** Before suppression comments and configured severities. */
  readonly findings: readonly Finding[];
  readonly explanations: readonly Explanation[];
  readonly comments: readonly DirectiveComment[];
  readonly summaries: readonly ApplicationSummary[];
  /** Empty unless the topics were asked for. */
  readonly compactions: readonly Compaction[];
  /** Files that could not be analysed in full, each with the cause. */
  readonly failures: readonly { readonly file: string; readonly cause: string }[];
}
