import type { Span } from '../report/span';

/**
 * The intermediate representation (IR): the one form to which every front end lowers its syntax trees.
 *
 * It is a tree of declarations, statements and expressions, with the sugar gone: `using var c = Open();` is a declaration
 * and a `try` with a `finally`. Names are not resolved, and nothing in it knows Kafka. A function's `body` is lowered when
 * it is first called for. A module is valid until its file's text changes. `oncewise debug ir FILE:LINE` prints a function.
 */

export interface TypeRef {
  /** Without its namespace. */
  readonly name: string;
  readonly args: readonly TypeRef[];
  readonly qualifier?: string;
  /** The module or package from which the file imports it. */
  readonly from?: string;
  readonly isNullable?: boolean;
  /** It is a base class that a call of this name gives. */
  readonly isComputed?: boolean;
  /** What a tuple type calls its parts. */
  readonly partNames?: readonly (string | undefined)[];
}

export type Primitive = string | number | boolean | null;

export interface Argument {
  readonly value: Expr;
  readonly name?: string;
  readonly nameAt?: Span;
  /** The callee assigns to it. */
  readonly isOut?: boolean;
  /** The callee reads it, and may assign to it. */
  readonly isRef?: boolean;
  /** Its elements are the arguments. */
  readonly isSpread?: boolean;
  /** Its entries are named arguments. */
  readonly isNamedSpread?: boolean;
  /** A lambda after the brackets, which goes to the last parameter. */
  readonly isTrailing?: boolean;
}

/** One part of an initializer: a member or keyed entry if it has a key, else an element. */
export interface Entry {
  readonly at: Span;
  readonly key?: Expr;
  readonly value: Expr;
  readonly isSpread?: boolean;
}

export type BinaryOperator = 'and' | 'or' | '??' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | 'other';

export type Expr = { readonly at: Span } & (
  | { readonly kind: 'literal'; readonly value: Primitive }
  | { readonly kind: 'name'; readonly name: string; readonly typeArgs?: readonly TypeRef[] }
  /** The label picks one of several receivers, as in Kotlin's `this@Worker`. */
  | { readonly kind: 'this' | 'base'; readonly label?: string }
  /** With `isOptional`, a null target gives null, as in `a?.b`. */
  | {
      readonly kind: 'member';
      readonly target: Expr;
      readonly name: string;
      readonly typeArgs?: readonly TypeRef[];
      readonly isOptional?: boolean;
    }
  | { readonly kind: 'index'; readonly target: Expr; readonly key: Expr; readonly isOptional?: boolean }
  | {
      readonly kind: 'call';
      /** If its callee cannot be seen, it gives a task, even though nothing waits for it here. */
      readonly isTask?: boolean;
      readonly callee: Expr;
      readonly args: readonly Argument[];
      readonly isImplicit?: boolean;
      /** How many results the caller takes, where a call can give several. */
      readonly results?: number;
      /** It takes the last of them as an error. */
      readonly takesFailure?: boolean;
    }
  | {
      /** With no type, it takes the one that its place expects; `from` is an object to copy first. */
      readonly kind: 'new';
      /** Where types are values: the one to build. `type` is then only how the code spells it. */
      readonly callee?: Expr;
      readonly type?: TypeRef;
      readonly args: readonly Argument[];
      readonly entries: readonly Entry[];
      readonly from?: Expr;
    }
  | { readonly kind: 'list' | 'record'; readonly entries: readonly Entry[] }
  | { readonly kind: 'text'; readonly parts: readonly Expr[] }
  | { readonly kind: 'function'; readonly fn: FunctionDecl; readonly overloads?: readonly FunctionDecl[] }
  | { readonly kind: 'await' | 'not'; readonly value: Expr }
  | { readonly kind: 'binary'; readonly operator: BinaryOperator; readonly left: Expr; readonly right: Expr }
  | { readonly kind: 'conditional'; readonly test: Expr; readonly then: Expr; readonly otherwise: Expr }
  | {
      readonly kind: 'assign';
      readonly target: Expr;
      readonly value: Expr;
      readonly operator?: BinaryOperator;
      /** It gives the value from before, as `n++` does. */
      readonly isPostfix?: boolean;
    }
  | { readonly kind: 'declare'; readonly name: string; readonly type?: TypeRef; readonly value?: Expr }
  | { readonly kind: 'cast' | 'is'; readonly value: Expr; readonly type: TypeRef }
  | { readonly kind: 'import'; readonly from: string }
  | { readonly kind: 'type'; readonly type: TypeRef }
  | { readonly kind: 'throw'; readonly value?: Expr }
  /** Evaluates to its last part. */
  | { readonly kind: 'sequence'; readonly parts: readonly Expr[] }
  /** Statements where a value is expected, such as a `try` or a `continue`. `value` is evaluated after them. */
  | { readonly kind: 'statements'; readonly body: Stmt; readonly value?: Expr }
  /** Its parts are evaluated, and the result derives from them. One that `isUnlowered` may do anything, and is a doubt. */
  | { readonly kind: 'unknown'; readonly parts: readonly Expr[]; readonly isUnlowered?: boolean }
);

export type ExprOf<Kind extends Expr['kind']> = Expr & { readonly kind: Kind };

export interface CatchClause {
  readonly at: Span;
  /** Without its body. */
  readonly headAt: Span;
  /** Empty for a clause that catches everything. */
  readonly types: readonly TypeRef[];
  readonly name?: string;
  readonly filter?: Expr;
  readonly body: Stmt;
}

export type Stmt = { readonly at: Span } & (
  | { readonly kind: 'expression'; readonly value: Expr }
  /** A `switch` is a block that `break` leaves. */
  | {
      readonly kind: 'block';
      readonly body: readonly Stmt[];
      readonly isBreakable?: boolean;
      /** Only a `break` with this label leaves it. */
      readonly label?: string;
    }
  | {
      readonly kind: 'if';
      readonly test: Expr;
      readonly then: Stmt;
      readonly otherwise?: Stmt;
      /** Names it, where the build picks one side for good, as `#if` does. Only what the sides agree on is known. */
      readonly guess?: string;
    }
  | {
      readonly kind: 'loop';
      readonly test?: Expr;
      readonly testsLast?: boolean;
      readonly step?: readonly Expr[];
      readonly body: Stmt;
      readonly label?: string;
      /** It is made of jumps to its label, so a bare `break` or `continue` means a loop further out. */
      readonly isOfJumps?: boolean;
    }
  | {
      readonly kind: 'each';
      readonly target: Expr;
      readonly source: Expr;
      /** The source runs the body just once, as a context manager does, so this is no loop. */
      readonly isOnce?: boolean;
      readonly body: Stmt;
      readonly label?: string;
    }
  | { readonly kind: 'try'; readonly body: Stmt; readonly catches: readonly CatchClause[]; readonly cleanup?: Stmt }
  /** `from` is the `at` of the function that it leaves, where that is one around its own. */
  | { readonly kind: 'return' | 'yield'; readonly value?: Expr; readonly from?: Span }
  | { readonly kind: 'break' | 'continue'; readonly label?: string }
);

export type StmtOf<Kind extends Stmt['kind']> = Stmt & { readonly kind: Kind };

export interface Annotation {
  readonly at: Span;
  readonly name: string;
  readonly args: readonly Argument[];
  /** Where it is a decorator: all that follows the `@`. */
  readonly expression?: () => Expr;
}

export interface Parameter {
  readonly at: Span;
  readonly name: string;
  readonly type?: TypeRef;
  readonly fallback?: Expr;
  readonly isRest?: boolean;
  /** It takes the named arguments that no other parameter does. */
  readonly isNamedRest?: boolean;
  readonly annotations?: readonly Annotation[];
}

export interface FunctionDecl {
  readonly at: Span;
  readonly name: string;
  readonly params: readonly Parameter[];
  readonly typeParams: readonly string[];
  readonly returns?: TypeRef;
  /** Its caller goes on before it has finished. */
  readonly isAsync: boolean;
  readonly isStatic: boolean;
  /** Its first parameter is the receiver. */
  readonly isExtension?: boolean;
  readonly isConstructor?: boolean;
  /** The constructor that runs first. */
  readonly chain?: { readonly to: 'base' | 'this'; readonly args: readonly Argument[] };
  readonly owner?: TypeDecl;
  readonly annotations?: readonly Annotation[];
  /** Lowered on first use. Absent on an abstract or interface method. */
  readonly body?: () => Stmt;
}

export interface FieldDecl {
  readonly at: Span;
  readonly name: string;
  readonly type?: TypeRef;
  readonly isStatic: boolean;
  /** Who may assign it once the object is built. */
  readonly writers: 'nobody' | 'owner' | 'anyone';
  /** Another thread may assign it at any time. */
  readonly isVolatile?: boolean;
  readonly initial?: () => Expr;
  readonly isEnumConstant?: boolean;
  readonly getter?: FunctionDecl;
  readonly setter?: FunctionDecl;
  readonly annotations?: readonly Annotation[];
}

export interface TypeDecl {
  readonly at: Span;
  readonly name: string;
  readonly namespace: string;
  readonly kind: 'class' | 'abstract' | 'interface' | 'enum' | 'delegate';
  readonly isPartial?: boolean;
  /** It only holds what is at the top of a file, so code does not name it. */
  readonly isFacade?: boolean;
  /** It is only another name for its one base. */
  readonly isAlias?: boolean;
  readonly typeParams: readonly string[];
  /** The types that its first type argument has to be. */
  readonly constraints?: readonly TypeRef[];
  readonly bases: readonly TypeRef[];
  readonly fields: readonly FieldDecl[];
  /** Constructors too. A delegate's signature is its only method. */
  readonly methods: readonly FunctionDecl[];
  readonly outer?: TypeDecl;
  readonly annotations?: readonly Annotation[];
}

export interface Import {
  /** `*` brings in every name. */
  readonly local: string;
  readonly from: string;
  /** Absent for the module itself; `default` for the one value that it exports. */
  readonly name?: string;
}

export interface Module {
  readonly file: string;
  readonly imports?: readonly Import[];
  /** Names that `main` declares and that functions and importers see. */
  readonly variables?: readonly string[];
  /** The name of the one value that it exports, which an importer may call anything. */
  readonly defaultName?: string;
  readonly types: readonly TypeDecl[];
  /** Functions outside any type. */
  readonly functions: readonly FunctionDecl[];
  /** The statements at the top level, if any. */
  readonly main?: FunctionDecl;
  /** Namespaces that it opens. */
  readonly uses: readonly string[];
  /** Types whose static members it names without a qualifier. */
  readonly staticUses: readonly TypeRef[];
  /** A bare name or `this` may mean another object than that of the method around it. */
  readonly hasReceivers?: boolean;
  /** A type's name in it may be an alias that another file declares. */
  readonly mayUseAliases?: boolean;
  /** What its grammar could not parse. */
  readonly unparsed?: readonly Span[];
}

export const typeRef = (name: string, ...args: TypeRef[]): TypeRef => ({ name, args });

/** The extension functions that stand for an extension property. */
export const getterName = (property: string): string => `get_${property}`;
export const setterName = (property: string): string => `set_${property}`;
