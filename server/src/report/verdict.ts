import type { CrashMark } from './crash-mark';
import type { DeclaredHandler } from './declared-handler';
import type { Fix, TraceStep } from './finding';
import type { Span } from './span';

/** Worst first, which is the order in which a lens picks among a loop's instances. */
export const modes = [
  'at-most-once',
  'no-guarantee',
  'unknown',
  'untracked',
  'at-least-once',
  'effectively-once',
] as const;

export type Mode = (typeof modes)[number];

export const isGuarantee = (mode: Mode): boolean => mode === 'at-least-once' || mode === 'effectively-once';

export const isLosing = (mode: Mode): boolean => mode === 'at-most-once' || mode === 'no-guarantee';

/** When a record can be lost. */
export const occasions = ['crash', 'failure', 'shutdown', 'rebalance'] as const;

export type Occasion = (typeof occasions)[number];

/** Something that hides a consumer's mode. */
export interface Doubt extends TraceStep {
  /** The outside call, by its qualified name, where an entry of `calls` would settle it. */
  readonly call?: { readonly name: string; readonly question: 'callback' | 'wait' };
}

export interface DecidingSetting {
  /** As this client's users spell it. */
  readonly name: string;
  /** Undefined where the code does not show it. */
  readonly value: string | undefined;
  readonly source: Span | 'default' | 'assumed' | 'unseen';
}

/** One consumer under one configuration. A loop that is configured in several ways has several, at the same span. */
export interface Verdict {
  /** The client's own consume, poll, fetch or run call, or the listener annotation. */
  readonly at: Span;
  /** Where the lens goes: the head of the loop, else `at`. */
  readonly lensAt: Span;
  readonly client: string;
  readonly mode: Mode;
  /** The mode that a comment declares. */
  readonly declared?: Mode;
  /** Its mode at the git baseline, where that differs, with the baseline's name. */
  readonly was?: { readonly mode: Mode; readonly against: string };
  readonly canLose: boolean | null;
  readonly canRepeat: boolean | null;
  readonly drops: readonly string[];
  /** Empty unless it can lose. */
  readonly losesOn: readonly Occasion[];
  /** Why the mode is unknown. Empty for any other mode. */
  readonly doubts: readonly Doubt[];
  /** The outside calls on which a safe mode relies. */
  readonly trusted: readonly TraceStep[];
  /** The lens text, such as "No guarantee · loses a record when PutAsync fails". */
  readonly label: string;
  readonly reason: string;
  readonly topics: readonly string[];
  readonly group: string | null;
  readonly instance: string | null;
  readonly settings: readonly DecidingSetting[];
  /** Environment variables that nothing sets, and whose defaults in the code give it a setting, a topic or its group. */
  readonly overridable?: readonly string[];
  /** How many calls and sends work on a record. A fix must not make them fewer. */
  readonly workSites?: number;
  /** Offered anywhere inside `loop`. */
  readonly refactorings?: readonly Fix[];
  readonly loop: Span;
  /** Only where its walk-through was asked for. */
  readonly marks?: readonly CrashMark[];
}

/** A consumer written with a framework that Oncewise does not model; its lens says "not analysed". */
export interface UnanalysedConsumer {
  readonly at: Span;
  readonly framework: string;
  /** The start of an entry in `.oncewise.json` that would get it a verdict. */
  readonly entry?: DeclaredHandler;
}

/** What a delivery setting or an offset call does, for the hover on it. */
export interface Explanation {
  readonly at: Span;
  readonly title: string;
  readonly text: string;
  /** A setting's default in this client. */
  readonly defaultValue?: string;
}

/** Names a guarantee that is gone: "No guarantee · loses a record on a crash · was at-least-once on main". */
export const labelWithPast = ({ label, mode, was }: Verdict): string =>
  was && isGuarantee(was.mode) && mode !== 'effectively-once' ? `${label} · was ${was.mode} on ${was.against}` : label;

export const unanalysedLabel = (framework: string): string => `${framework} consumer · not analysed`;
