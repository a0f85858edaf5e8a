import type { Node } from 'web-tree-sitter';
import type { Expr, Stmt, TypeRef } from '../../ir/ir';
import type { Span } from '../../report/span';
import { spanOf } from '../syntax';
import type { Source } from './source';

/** Something that `return` can leave. */
export interface Exit {
  /** The function's or the lambda's own span. Absent for the body of `repeat`, which is lowered to a loop. */
  readonly at?: Span;
  readonly label?: string;
  /** A `return` without a label leaves it. */
  readonly isFunction?: boolean;
}

/** What lowering has to know of the code around a node. */
export interface Scope {
  readonly source: Source;
  /** Outermost first. */
  readonly exits: readonly Exit[];
  /** The types that an `is` has proved of variables. */
  readonly smartCasts?: ReadonlyMap<string, TypeRef>;
  /** A lambda around it may have declared `it`. */
  readonly hasIt?: boolean;
  /** In an accessor, the name under which `field` is kept. */
  readonly backingField?: string;
}

/** What becomes of the value of an `if`, a `when`, a `try` or a lambda. Undefined where it is thrown away. */
export type Sink = ((value: Expr) => Stmt) | undefined;

export const spanIn = ({ source }: Scope, node: Node): Span => spanOf(source.file, node);

export const inFunction = (scope: Scope, at: Span, label?: string): Scope => ({
  ...scope,
  exits: [...scope.exits, { at, label, isFunction: true }],
});

export const returning: Sink = (value) => ({ kind: 'return', at: value.at, value });
