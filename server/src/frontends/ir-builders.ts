import type { Node } from 'web-tree-sitter';
import type { BinaryOperator, Expr, ExprOf, FunctionDecl, Parameter, Primitive, Stmt } from '../ir/ir';
import type { Span } from '../report/span';
import { once } from '../support/memo';
import { spanOf } from './syntax';

/** The pieces of IR that every front end builds. */

export const named = (name: string, at: Span): Expr => ({ kind: 'name', at, name });
export const constant = (value: Primitive, at: Span): Expr => ({ kind: 'literal', at, value });
export const declared = (name: string, value: Expr, at: Span): Expr => ({ kind: 'declare', at, name, value });
export const memberOf = (target: Expr, name: string, at: Span): Expr => ({ kind: 'member', at, target, name });
/** `a?.b` and `a?.[b]` */
export const asOptional = (read: Expr): Expr =>
  read.kind === 'member' || read.kind === 'index' ? { ...read, isOptional: true } : read;
export const asStatement = (value: Expr): Stmt => ({ kind: 'expression', at: value.at, value });
export const block = (body: readonly Stmt[], at: Span): Stmt => ({ kind: 'block', at, body });

/** An expression that half-typed code leaves out, placed at a node near it. */
export function missing(file: string, near: Node | undefined): Expr {
  return { kind: 'unknown', at: near ? spanOf(file, near) : { file, start: 0, end: 0 }, parts: [] };
}

/** `++` or `--`. */
export function stepped(target: Expr, isUp: boolean, at: Span, isPostfix = false): Expr {
  return { kind: 'assign', at, target, operator: isUp ? '+' : '-', value: constant(1, at), isPostfix };
}

export function callOn(target: Expr, name: string, at: Span, values: readonly Expr[] = []): ExprOf<'call'> {
  return { kind: 'call', at, callee: memberOf(target, name, at), args: values.map((value) => ({ value })) };
}

/** `this.name = name`, by which a constructor or a setter keeps a parameter. */
export function keptInField({ name, at }: Parameter): Expr {
  return { kind: 'assign', at, target: memberOf({ kind: 'this', at }, name, at), value: named(name, at) };
}

export function plainFunction(name: string, params: readonly Parameter[], at: Span, body: () => Stmt): FunctionDecl {
  return { at, name, params, typeParams: [], isAsync: false, isStatic: false, body: once(body) };
}

/** The statements at the top level of a file. */
export function mainFunction(at: Span, body: () => Stmt, params: readonly Parameter[] = []): FunctionDecl {
  return { ...plainFunction('', params, at, body), isStatic: true };
}

export interface Case {
  /** Absent on the default. */
  readonly test?: Expr;
  readonly then: Stmt;
}

/** The cases of a switch as one `if` with its `else` branches, or as nothing if there are none. */
export function chainOf(cases: readonly Case[]): Stmt[] {
  const chain = cases.reduceRight(
    (otherwise: Stmt | undefined, { test, then }): Stmt | undefined =>
      test ? { kind: 'if', at: then.at, test, then, otherwise } : otherwise,
    cases.find(({ test }) => !test)?.then,
  );
  return chain ? [chain] : [];
}

/** The test of a case with these labels. The default has no test, and neither has a case that shares its body. */
export function anyLabel([first, ...others]: readonly (Expr | undefined)[]): Expr | undefined {
  return others.reduce(
    (left, right) => left && right && { kind: 'binary', at: right.at, operator: 'or', left, right },
    first,
  );
}

const sharedOperators = ['??', '==', '!=', '<', '<=', '>', '>=', '+', '-', '*'] as const;

/** Reads operator tokens, given those that only this language has. */
export function operatorsWith(own: Readonly<Record<string, BinaryOperator>> = {}): (token?: string) => BinaryOperator {
  const operators = new Map<string | undefined, BinaryOperator>([
    ...sharedOperators.map((each) => [each, each] as const),
    ...Object.entries<BinaryOperator>({ '&&': 'and', '||': 'or', ...own }),
  ]);
  return (token) => operators.get(token) ?? 'other';
}
