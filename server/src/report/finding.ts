import type { Edit, Span } from './span';
import type { Mode } from './verdict';

/** Gravest first. */
export const severities = ['error', 'warning', 'info', 'hint'] as const;

export type Severity = (typeof severities)[number];

export interface TraceStep {
  readonly at: Span;
  readonly note: string;
}

export interface Fix {
  readonly title: string;
  readonly edits: readonly Edit[];
  /**
   * `repair` only removes the fault. Any other fix changes what happens on a failure, the throughput or the order. Two
   * kinds are never applied in bulk: `acceptance`, which only states that the fault is meant, and `judgement`, which
   * goes against a choice that the code shows, or changes code that others use.
   */
  readonly kind?: 'repair' | 'acceptance' | 'judgement';
  /** The mode that its title promises. */
  readonly promises?: Mode;
}

export const isSafe = ({ kind }: Fix): boolean => kind === 'repair';

/** All prose is plain text that may quote the user's code; whoever renders it escapes it. */
export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly at: Span;
  /** The poll calls of the consumers that it is about. */
  readonly consumers: readonly Span[];
  readonly trace: readonly TraceStep[];
  /** What goes wrong, in the order that it happens. */
  readonly timeline: readonly string[];
  /** Equal for a rule's findings that have one cause, where their fixes do not show it. */
  readonly cause?: string;
  /** How many calls lie between the loop and `at`. */
  readonly depth?: number;
  /** The git baseline has it too. Only where that was asked. */
  readonly isOld?: boolean;
  /** Best first. */
  readonly fixes: readonly Fix[];
}
