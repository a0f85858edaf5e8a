import type { Finding } from '../../report/finding';
import type { ApplicationSummary, ConsumerSummary } from '../../topics/summary';

/** One application as it is, and as it was at the git baseline. */
export interface Comparison {
  readonly now: ApplicationSummary;
  readonly before: Pick<ApplicationSummary, 'consumers' | 'contracts'>;
  /** The baseline's name, such as "main". */
  readonly against: string;
}

/** What a rule about a change is given. */
export interface HistoryFacts extends Comparison {
  /** What the rules on code have found. */
  readonly findings: readonly Finding[];
  /** Whether this consumer's verdict is among those reported. */
  isShown(this: void, consumer: ConsumerSummary): boolean;
}

/** Topics that the code does not show may be any. */
export const mayShareTopic = (one: readonly string[], other: readonly string[]): boolean =>
  one.length === 0 || other.length === 0 || one.some((topic) => other.includes(topic));
