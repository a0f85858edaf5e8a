import type { Node } from 'web-tree-sitter';
import type { Expr, Primitive, Stmt, TypeDecl } from '../../ir/ir';
import { block, constant, memberOf, named } from '../ir-builders';
import { spanOf } from '../syntax';

/** What lowering knows of the function, class body or module around a node. */
export interface Scope {
  readonly file: string;
  readonly owner?: TypeDecl;
  /** The names under which a method has its object and its class. */
  readonly self?: string;
  readonly cls?: string;
  /** That class is any one of the subclasses, as in `__init_subclass__`. */
  readonly isOfSubclass?: boolean;
  /** In a class body: the attributes that a bare name can mean. */
  readonly attributes?: ReadonlySet<string>;
  /** It gives variables their first values: a module's top level, or a constructor. */
  readonly isSetup?: boolean;
  /** Names that it assigns, and those among them that are an outer scope's. */
  readonly assigned: Set<string>;
  readonly outer: Set<string>;
  /** The module's variables that its functions assign. */
  readonly rebound: ReadonlySet<string>;
  /** Where the functions begin that the module declares. Any other `def` is an assignment. */
  readonly fixedFunctions: ReadonlySet<number>;
  /** The flag that a `break` sets, where the innermost loop has an `else`. */
  readonly breakFlag?: string;
}

/** Steps that Python takes without a call in the source. No identifier can spell these names. */
export const implicitCalls = {
  truth: 'truth of',
  elements: 'elements of',
  context: 'context of',
  dict: 'dict of',
  definition: 'definition of',
  calledClass: 'class of',
  lazy: 'kept lazily',
  head: 'head of',
} as const;

/** Methods by which comprehensions are lowered. */
export const comprehensionRoles = ['map', 'flatMap', 'filter', 'toMap'] as const;
export const comprehensionMethod = (role: (typeof comprehensionRoles)[number]): string => `for-${role}`;

/** Builds IR that stands at one node. */
export function builderAt(scope: Scope, node: Node) {
  const at = spanOf(scope.file, node);
  const call = (callee: Expr, args: readonly Expr[]): Expr => ({
    kind: 'call',
    at: { ...at },
    callee,
    args: args.map((value) => ({ value })),
    isImplicit: true,
  });
  const name = (text: string) => named(text, at);
  const member = (target: Expr, text: string) => memberOf(target, text, at);
  return {
    at,
    name,
    member,
    literal: (value: Primitive) => constant(value, at),
    unknown: (...parts: Expr[]): Expr => ({ kind: 'unknown', at, parts }),
    assign: (target: Expr, value: Expr): Expr => ({ kind: 'assign', at, target, value }),
    call: (callee: string, ...args: Expr[]) => call(name(callee), args),
    method: (target: Expr, method: string, ...args: Expr[]) => call(member(target, method), args),
    run: (value: Expr): Stmt => ({ kind: 'expression', at, value }),
    block: (...body: Stmt[]) => block(body, at),
    /** A variable that the source does not have. */
    temporary: (purpose: string): string => {
      const text = `${purpose} ${at.start} ${at.end}`;
      scope.assigned.add(text);
      return text;
    },
  };
}

/** The last name of `a`, `a.b`, `a.b(…)` or `a.b[…]`. */
export function lastNameOf(node: Node | null | undefined): string | undefined {
  switch (node?.type) {
    case 'identifier':
      return node.text;
    case 'attribute':
      return node.childForFieldName('attribute')?.text;
    case 'call':
    case 'subscript':
    case 'decorator':
      return lastNameOf(node.firstNamedChild);
    default:
      return undefined;
  }
}
