import type { DirectiveComment } from '../report/directive';
import type { Span } from '../report/span';
import type { ProcessEnvironment } from './process-environment';
import type { Evaluator } from './evaluate/evaluator';
import type { Call, Extension } from './extension';
import type { FailureTable } from './failures';
import type { Expr, ExprOf, FunctionDecl, Module, Primitive, Stmt, StmtOf, TypeRef } from '../ir/ir';
import type { LibraryTable } from './library/table';
import type { Obj, Value } from './values';

/** One thing that is built and run: its own files, and those that it references. */
export interface Application {
  readonly folder: string;
  readonly files: readonly string[];
  readonly settingsFiles: readonly string[];
  /** Set for one evaluation, under one deployment. */
  readonly environment?: ProcessEnvironment;
  /** The library, of those named, whose own source a file is. */
  libraryOf?(this: void, file: string, names: ReadonlySet<string>): string | undefined;
  /** Whether a file is its own, not a referenced library's. */
  owns(this: void, file: string): boolean;
  /** Its build file or its place says that all its own files are tests. */
  readonly isOfTests?: boolean;
  /** Where only some files' Kafka code is asked about: whether this is one. */
  checks?(this: void, file: string): boolean;
}

/** Names that a text search finds in a file. They only say which files to parse; the syntax tree decides. */
export interface Outline {
  readonly types: readonly string[];
  readonly bases: readonly string[];
  /** What code names without its class: extensions, and in Kotlin all that is at the top of a file. */
  readonly extensions: readonly string[];
}

export interface Modules {
  /** An answer that rests on this is lost with any edit of the file, so ask for less where that will do. */
  text(file: string): string;
  /**
   * Plain data that follows from a span's text alone. An answer that rests on it outlives any edit that keeps it the same.
   * The editor keeps `from` to ask again, so a closure should come from a scope that holds no evaluation.
   */
  derive<Answer>(at: Span, from: (text: string) => Answer): Answer;
  /** Whether a source file has a word in it. Unlike `text`, it lets an answer outlive other edits of the file. */
  has(file: string, word: string): boolean;
  /** The answer of a test on a source file's text, which is remembered. */
  passes(file: string, test: (text: string) => boolean): boolean;
  outline(file: string): Outline;
  module(file: string): Module | undefined;
  directives(file: string): readonly DirectiveComment[];
}

/** The framework that builds an application's objects and starts them. */
export interface Host extends Extension {
  /** Calls by which code configures it; functions that make them are evaluated first. */
  readonly setupCalls: readonly string[];
  /** Where a class does not name its interfaces: a guess among the objects that have this one's methods. */
  implementationsOf?(type: TypeRef, evaluator: Evaluator): Value | undefined;
  /** Objects that it builds of a type, under each registration. */
  instancesOf(typeName: string, evaluator: Evaluator): Obj[];
}

/** What the code of a second language means, where that is not what it would in the first. Undefined is "the same". */
export interface Binder {
  evaluate(expr: Expr, evaluator: Evaluator): Value | undefined;
  member(target: Value, expr: ExprOf<'member'>, evaluator: Evaluator): Value | undefined;
  /** With no target, it is a call by a bare name. */
  call(target: Value | undefined, call: Call, evaluator: Evaluator): Value | undefined;
}

/** What evaluation must know about a language, beyond its IR. */
export interface Dialect {
  readonly library: LibraryTable;
  readonly failures: FailureTable;
  /** The value of a field that nothing assigned; undefined where it is an object. */
  defaultOf(type: TypeRef): Primitive | undefined;
  /** Whether a literal can be passed as this type, to choose between overloads. */
  accepts(type: TypeRef, value: Primitive): boolean;
  /** For a language whose files have their own variables, and in which a bare name never means a member. */
  readonly modules?: {
    /** The files that an import means; none for an outside module. */
    locate(from: string, importer: string, application: Application): readonly string[];
    /** Other files whose top-level names this one sees. */
    siblings?(file: string, application: Application): readonly string[];
  };
  /** Functions are told apart by name alone, and take any number of arguments. */
  readonly isDynamic?: boolean;
  /** Annotations that tell a container which constructor to use. */
  readonly injectionMarks?: readonly string[];
  /** The method by which reflection calls a function value. */
  readonly reflectiveCall?: string;
  /** The type whose members are only looked up at run time. */
  readonly dynamicType?: string;
  /** No framework runs the methods of an object just because it is built. */
  readonly isWiredByCalls?: boolean;
  /** An asynchronous function that returns a task finishes only with that task. */
  readonly adoptsTasks?: boolean;
  /** A bare call never means a variable, even one with the method's name. */
  readonly keepsMethodsApart?: boolean;
  /** Whether a function is a whole run of the program, as `main` is: a command that a framework starts. */
  isCommand?(this: void, fn: FunctionDecl): boolean;
  /** Surrounds every call that is not followed into a body, such as to turn its failure into a result. */
  aroundOutsideCall?(call: Call, evaluator: Evaluator, run: () => Value): Value;
  /** Raises the failure among the results that a function returns, and says whether it does on every path. */
  raisesOnReturn?(results: Value, stmt: Stmt, evaluator: Evaluator): boolean;
  /** Surrounds one side of an `if`, such as to make the check of a returned failure its handler. */
  aroundBranch?(stmt: StmtOf<'if'>, test: Value, holds: boolean, evaluator: Evaluator, run: () => boolean): boolean;
  /** For a file of another language that shares this one's applications and libraries, as Kotlin does Java's. */
  binderOf?(file: string): Binder | undefined;
  host(application: Application, modules: Modules): Host;
}
