import type { Node } from 'web-tree-sitter';
import type { Expr, ExprOf, Stmt, TypeRef } from '../../ir/ir';
import type { Span } from '../../report/span';
import { constant, plainFunction } from '../ir-builders';
import { spanOf } from '../syntax';

/** What lowering knows at one point of a file, and the small pieces of IR that it builds there. */

export interface Source {
  readonly file: string;
  /** Stands for the file's package, as an import path would. */
  readonly folder: string;
  /** Import paths by the name that the file uses. */
  readonly imports: ReadonlyMap<string, string>;
}

/** What a function does to the structs in its variables, by their names. */
export interface Changes {
  /** Where it last assigns a field. */
  readonly lastWrites: ReadonlyMap<string, number>;
  readonly addressed: ReadonlySet<string>;
}

export interface FunctionScope {
  readonly changes?: Changes;
  readonly results: readonly TypeRef[];
  readonly resultNames: readonly string[];
  /** Deferred calls that stand in a nested block, each with the flag that says whether it was reached. */
  readonly deferred: { readonly flag: string; readonly call: Stmt }[];
  /** A deferred function can still change its results, so a `return` only leaves its statements. */
  readonly returnsLate: boolean;
}

interface Variable {
  /** Its name in the IR, where a frame has one variable of each name; `this` for the receiver. */
  readonly name: string;
  readonly type?: TypeRef;
}

export class Scope {
  private readonly variables = new Map<string, Variable>();

  constructor(
    readonly source: Source,
    readonly fn?: FunctionScope,
    private readonly outer?: Scope,
  ) {}

  inner(fn = this.fn): Scope {
    return new Scope(this.source, fn, this);
  }

  at(node: Node): Span {
    return spanOf(this.source.file, node);
  }

  find(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.outer?.find(name);
  }

  declaresHere(name: string): boolean {
    return this.variables.has(name);
  }

  /** A variable that hides another gets a name of its own. */
  declare(node: Node, type?: TypeRef): string {
    const { text } = node;
    const hides = this.find(text) !== undefined || (this.fn !== undefined && this.source.imports.has(text));
    return this.bind(text, hides ? `${text} ${node.startIndex}` : text, type);
  }

  bind(written: string, name: string, type?: TypeRef): string {
    this.variables.set(written, { name, type });
    return name;
  }
}

/** Operations of the language itself. Each lowers to a call on this literal, which `builtins.ts` evaluates. */
export const BUILTIN = 'built-in';

export type Builtin =
  | 'append'
  | 'applyEach'
  | 'as'
  | 'close'
  | 'contains'
  | 'copied'
  | 'copiedField'
  | 'copiedResult'
  | 'copyOf'
  | 'emptied'
  | 'filled'
  | 'go'
  | 'hasFlag'
  | 'isError'
  | 'isReady'
  | 'isType'
  | 'keyOf'
  | 'keys'
  | 'length'
  | 'receive'
  | 'refuse'
  | 'send'
  | 'stored'
  | 'values'
  | 'zero';

export function builtin(name: Builtin, at: Span, args: readonly Expr[], type?: TypeRef): ExprOf<'call'> {
  const callee: Expr = { kind: 'member', at, target: constant(BUILTIN, at), name, typeArgs: type && [type] };
  return { kind: 'call', at, callee, args: args.map((value) => ({ value })) };
}

/** Several results, as the members `0`, `1` and so on of one object. */
export const tupleOf = (parts: readonly Expr[], at: Span): Expr => ({
  kind: 'record',
  at,
  entries: parts.map((value, index) => ({ at: value.at, key: constant(String(index), value.at), value })),
});

export function anonymous(at: Span, body: Stmt, names: readonly string[] = [], returns?: TypeRef): Expr {
  const params = names.map((name) => ({ at, name }));
  return { kind: 'function', at, fn: { ...plainFunction('', params, at, () => body), returns } };
}

/** `&x` is `x`, in a wrapper by which a callee that fills it knows that it may. */
export const addressOf = (value: Expr, at: Span): Expr => ({ kind: 'sequence', at, parts: [value] });
export const addressed = (expr: Expr | undefined): Expr | undefined =>
  expr?.kind === 'sequence' && expr.parts.length === 1 ? expr.parts[0] : undefined;
