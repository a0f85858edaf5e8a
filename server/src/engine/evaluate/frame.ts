import type { Cell } from '../cells';
import type { CallContext } from '../../flow/flow';
import type { FunctionDecl, TypeDecl } from '../../ir/ir';
import { hasContent, taintOf } from '../taint';
import type { Obj, TypeArguments, Value } from '../values';

export interface JumpTarget {
  readonly isOfJumps?: boolean;
  readonly name?: string;
  readonly exit: object;
  /** Absent on a `switch`. */
  readonly next?: object;
}

/** What a call has that decides which other code it reaches. */
export interface Activation {
  readonly fn: FunctionDecl;
  readonly self?: Obj;
  readonly callbacks: readonly FunctionDecl[];
  /** A closure's variables. */
  readonly captured?: Frame;
  /** The link of a chain that it has picked by its index, as in `steps[i](record, () => run(i + 1))`. */
  link?: Value;
}

/** One activation of a function. */
export interface Frame {
  readonly file: string;
  readonly fn?: FunctionDecl;
  readonly owner?: TypeDecl;
  readonly self?: Obj;
  readonly typeArgs: TypeArguments;
  readonly callContext: CallContext;
  readonly variables: Map<string, Cell>;
  /** The frame whose variables a nested function sees. */
  readonly captured?: Frame;
  readonly result: Cell;
  readonly targets: JumpTarget[];
  /** How many frames lie between it and the nearest one that is wanted, or on a record's way. */
  readonly distance: number;
  /** Some of its file did not parse. */
  readonly hasUnparsed: boolean;
  readonly onYield?: (value: Value) => void;
  /** Where a function that retries by calling itself jumps to. */
  nextAttempt?: object;
  /** How many catch clauses are being evaluated. */
  catching: number;
  /** Counts the returns seen so far, since code after one may not run. */
  returns: number;
}

export function variableOf(frame: Frame | undefined, name: string): Cell | undefined {
  return frame && (frame.variables.get(name) ?? variableOf(frame.captured, name));
}

export const holdsRecord = ({ variables }: Frame): boolean =>
  [...variables.values()].some(({ lastValue }) => hasContent(taintOf(lastValue)));
