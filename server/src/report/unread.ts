import type { DeclaredHandler } from './declared-handler';
import type { Span } from './span';

/** A file that concerns Kafka, and was not read, or not in full. */
export interface Unread {
  /** Where it names Kafka, or where reading stopped. */
  readonly at: Span;
  /** One sentence. */
  readonly reason: string;
  /** The cause is a syntax error, which an editor already shows, and which comes and goes as one types. */
  readonly isSyntaxError?: boolean;
  /** The start of an entry in `.oncewise.json` that would get its handlers a verdict. */
  readonly entry?: DeclaredHandler;
}

export const unreadLabel = ({ reason }: Unread): string => `Not analysed · ${reason}`;
