import type { Call } from '../../engine/extension';
import type { FieldDecl, TypeRef } from '../../ir/ir';
import { anyOf } from '../../engine/library/table';
import type { Value } from '../../engine/values';
import type { Span } from '../../report/span';

/** A language describes what its libraries do outside the process as rows that give a call one of these roles. */

export type Medium = 'database' | 'cache' | 'http' | 'mail' | 'file';

/** Calls that change something outside the process. */
export type WriteRole =
  /** Runs the SQL that an argument or the receiver holds. A row without `on` fits only where that SQL can be seen. */
  | 'statement'
  | 'insert'
  | 'increment'
  | 'append'
  | 'mail'
  | 'post'
  /** An HTTP call whose method is in its arguments. */
  | 'request'
  /** The second time changes nothing. */
  | 'overwrite'
  /** The call does not show what the second time does. */
  | 'change';

export type NoteRole =
  | 'read'
  /** `save` writes what was deferred; `begin` and `commit` are a database's own. */
  | 'save'
  | 'begin'
  | 'commit'
  /** On a collection, or on a row's `on`: asks for a key, adds it (and may say whether it was new), removes it. */
  | 'recall'
  | 'remember'
  | 'forget'
  /** Gives a request, a command or a record a header or a parameter: a name, then a value. */
  | 'attach'
  | 'newId'
  | 'toJson'
  | 'fromJson'
  /** Runs its callback again after a failure. */
  | 'retry'
  /** Splits a sequence by a key, or takes a lock; either may keep records in order. */
  | 'order';

export interface EffectRow {
  readonly role: WriteRole | NoteRole;
  readonly name: RegExp;
  readonly medium?: Medium;
  /** A type, base type or name of the receiver, or of something that the receiver came from. */
  readonly on?: RegExp;
  /** A namespace or module that the calling file opens. */
  readonly uses?: RegExp;
  /** The write waits for the next `save`. */
  readonly isDeferred?: boolean;
}

/** A value, and the expression that gives it. */
export interface Written {
  readonly value: Value;
  readonly at?: Span;
}

/** The record that a send is given. `key` is absent where the code sets none. */
export interface Outgoing {
  readonly key?: Written;
  readonly value?: Written;
  readonly keyType?: TypeRef;
  /** The code picks the partition itself. */
  readonly isPlaced?: boolean;
  /** Where the code puts key and value together. */
  readonly builtAt?: Span;
  /** The member that holds the key there. Without one, the key is the argument before the value. */
  readonly keyName?: string;
}

/** A field of a named object, to be used as a record's key. */
export interface KeySource {
  readonly owner: string;
  readonly field: Pick<FieldDecl, 'name' | 'type'>;
  readonly keyType?: TypeRef;
  hasMethod(this: void, name: string): boolean;
}

export interface DeferredStatement {
  readonly statement: string;
  /** The names of the calls in it. */
  readonly calls: readonly string[];
  /** The text of the annotation or the call that opens the transaction, and the namespaces that its file uses. */
  readonly opener: string;
  readonly uses: readonly string[];
}

/** What a language does with a null key or value. */
export interface Nulls {
  /** Calls and constructors that throw when their first argument is null, and methods that may be called on null. */
  readonly refusers?: RegExp;
  readonly takers?: RegExp;
  /** The types of the failure that a null gives, and the types that cannot hold one. */
  readonly failure?: RegExp;
  readonly neverNull?: RegExp;
  /** Lines that leave by `jump` if the value is null. */
  skip(value: string, jump: 'continue' | 'return'): readonly string[];
  /** An expression that gives null where `value` is, and else `value` followed by `rest`. */
  passOn?(value: string, rest: string): string;
}

export interface EffectTable {
  /** In order of precedence. */
  readonly calls: readonly EffectRow[];
  /** Types, calls and annotations that put the code within them into one database transaction. */
  readonly ambientTransaction: RegExp;
  /** Names in the head of a `using` or `with` block that commits as it ends. */
  readonly transactionBlock?: RegExp;
  /** Types and constants by which a catch clause knows that a unique key refused a row. */
  readonly uniqueViolation: RegExp;
  /** Types that hold any JSON, so that no class is its contract. */
  readonly schemaless: RegExp;
  /** Calls by which code asks a schema registry itself. */
  readonly registry: RegExp;
  readonly nulls?: Nulls;
  /** Undefined where the code does not show the record. */
  outgoing(send: Call, creationAt: (at: Span) => Call['syntax'] | undefined): Outgoing | undefined;
  /** Source text for fixes. */
  readonly phrases: {
    declare(name: string, value: string): string;
    /** Undefined where the field cannot be a key of that type. */
    key(source: KeySource): string | undefined;
    /** Runs a statement once the surrounding transaction has committed. Undefined where the file's framework cannot. */
    afterCommit?(deferred: DeferredStatement): readonly string[] | undefined;
  };
}

type RowSpec = readonly [role: EffectRow['role'], names: string, on?: string, rest?: Partial<EffectRow>];

/** Names are separated by spaces, and may be patterns. */
export const effectRows = (medium: Medium | undefined, specs: readonly RowSpec[]): EffectRow[] =>
  specs.map(([role, names, on, rest]) => ({
    role,
    medium,
    name: anyOf(names),
    on: on ? anyOf(on) : undefined,
    ...rest,
  }));
