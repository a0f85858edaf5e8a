import type { Span } from './span';

/** A source comment that starts with `oncewise`, taken from the syntax tree so that strings never count. */
export interface DirectiveComment {
  readonly at: Span;
  /** Without the comment's delimiters, trimmed. */
  readonly text: string;
  /** The statement or declaration that it stands above. */
  readonly below?: Span;
}
