import type { CallBehaviour } from '../report/declared-call';
import type { Span } from '../report/span';
import type { Evaluator } from './evaluate/evaluator';
import type { Annotation, Argument, FunctionDecl, TypeRef } from '../ir/ir';
import type { Obj, Value } from './values';

/** How knowledge of code outside the workspace plugs into evaluation. Undefined always means "not mine". */

export interface Call {
  readonly at: Span;
  readonly name: string;
  readonly receiver?: Value;
  readonly args: readonly Value[];
  /** The arguments as written, in the same order. */
  readonly syntax: readonly Argument[];
  readonly receiverAt?: Span;
  readonly typeArgs: readonly TypeRef[];
  /** What the caller does with the result. */
  readonly use: 'dropped' | 'awaited' | 'used';
  readonly results?: number;
  readonly takesFailure?: boolean;
  /** The outside module from which the function or type is imported. */
  readonly module?: string;
  /** The receiver itself is called, as a delegate is. */
  readonly isOfValue?: boolean;
  /** The language makes the call, as at the end of a `using` block. */
  readonly isImplicit?: boolean;
  /** Its signature, where the workspace declares it without a body that can be followed. */
  readonly declared?: FunctionDecl;
}

/** A call that a client or the language makes, so that it has no arguments in the source. */
export function unwrittenCall(name: string, at: Span, args: readonly Value[] = []): Call {
  return { at, name, args, syntax: [], typeArgs: [], use: 'dropped' };
}

/** The behaviour of one modelled object. */
export interface Native {
  member?(name: string, evaluator: Evaluator, at: Span): Value | undefined;
  /** The names of its members, where they are known. */
  names?(): readonly string[];
  index?(key: Value, evaluator: Evaluator, at: Span): Value | undefined;
  call?(call: Call, evaluator: Evaluator): Value | undefined;
  /** Whether `call` is to a method of its own. */
  has?(call: Call): boolean;
  /** From here it stands for another of the objects that the same code builds. */
  renew?(evaluator: Evaluator, at: Span): void;
  /** Another object with the same state, for a language that copies values. */
  copy?(evaluator: Evaluator, at: Span): Obj;
  /** It only shows another collection to a loop, each element in a form of its own. */
  readonly view?: { readonly of: Value; element(element: Value): Value };
  /** Runs `body` once for each element. */
  readonly iterate?: (body: (element: Value) => void, evaluator: Evaluator, at: Span) => void;
}

export interface Extension {
  /** Runs a function that a framework calls, such as a listener, in the framework's place. True if it did. */
  enter?(fn: FunctionDecl, self: Obj | undefined, evaluator: Evaluator): boolean;
  /** Surrounds a call to a function of the workspace, as a proxy does. */
  around?(fn: FunctionDecl, call: Call, evaluator: Evaluator, run: () => Value): Value | undefined;
  /** The same for an entry point, with what applies whoever calls it, such as a decorator. */
  aroundEntry?(fn: FunctionDecl, call: Call, evaluator: Evaluator, run: () => Value): Value | undefined;
  /** What the user says that a call into outside code does. It goes ahead of the library's table. */
  behaviourOf?(call: Call, evaluator: Evaluator): CallBehaviour | undefined;
  /** Whether a text is the key of a setting. */
  isSettingKey?(text: string): boolean;
  /** The value of a static name, such as an enum member. */
  constant?(path: string, evaluator: Evaluator, at: Span): Value | undefined;
  /** Gives a new object of an outside type its behaviour, and returns it or what it stands for. */
  construct?(object: Obj, call: Call, evaluator: Evaluator): Value | undefined;
  /** What a framework would supply for a parameter of this type. */
  inject?(type: TypeRef, evaluator: Evaluator, annotations: readonly Annotation[], name: string): Value | undefined;
  /** Gives an unseen value its behaviour once its type is known. */
  recognise?(object: Obj, evaluator: Evaluator): void;
  member?(object: Obj, name: string, evaluator: Evaluator, at: Span): Value | undefined;
  call?(call: Call, evaluator: Evaluator): Value | undefined;
}
