import type { Span } from './span';
import type { Verdict } from './verdict';

type Standing = Pick<Verdict, 'mode' | 'label' | 'canLose'>;

/** A consumer that is new, gone, or judged otherwise than at the git baseline. */
export interface ConsumerChange {
  /** For one that is gone, only the file holds. */
  readonly at: Span;
  readonly name: string;
  readonly service: string;
  readonly topics: readonly string[];
  readonly before: Standing | undefined;
  readonly after: Standing | undefined;
}
