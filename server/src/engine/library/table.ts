import { memoizeWeakByKey } from '../../support/memo';
import type { SignalKind } from '../concurrency/signals';
import type { Call } from '../extension';
import type { CallContext } from '../../flow/flow';
import type { TypeRef } from '../../ir/ir';
import type { PolicyLibrary } from '../policies/table';
import { lineageOf, lineagesOf, objectsOf, type Collection, type Value } from '../values';

/** A language describes its standard library as rows that give a call, a member or a type one of these roles. */

export type CollectionRole =
  | 'add'
  | 'addAll'
  | 'changed'
  | 'put'
  | 'putMade'
  | 'reversed'
  | 'fold'
  | 'clear'
  | 'remove'
  | 'copy'
  | 'chunk'
  | 'listOf'
  | 'map'
  | 'flatMap'
  | 'filter'
  | 'group'
  | 'toMap'
  | 'pick'
  | 'extreme'
  | 'lowest'
  | 'lookUp'
  | 'forEach'
  | 'forEachAtOnce'
  | 'any'
  | 'every'
  | 'testsEach'
  | 'size'
  | 'take'
  | 'stream'
  | 'inspect'
  | 'link'
  | 'newQueue';

export type TaskRole =
  | 'spawnNested'
  | 'unwrap'
  | 'block'
  | 'runBlocking'
  | 'suppress'
  | 'all'
  | 'asTheyEnd'
  | 'then'
  | 'queueWork'
  | 'chain'
  | 'recover'
  | 'completed'
  | 'faulted'
  | 'sleep'
  | 'exit'
  /** It sends a signal to the process whose id it is given. */
  | 'kills'
  | 'cancel'
  | 'deadline'
  | 'rethrow'
  | 'checkCancelled';

export type ValueRole =
  | 'log'
  /** It writes text, and keeps its failure to itself. */
  | 'printsUnchecked'
  /** It writes, and tells of a failure only in its result. */
  | 'returnsFailures'
  /** It copies the first elements of a collection. */
  | 'head'
  | 'parse'
  | 'parseInto'
  | 'pure'
  /** It writes its receiver or its arguments into a stream in memory. */
  | 'fillsMemory'
  /** It deletes a file, which is no work if the file is a temporary one. */
  | 'deletesFile'
  /** It makes a tuple of its arguments. */
  | 'tuple'
  /** It runs its callback, waits for it, and passes its failure on. */
  | 'runsCallback'
  /** It starts its callback, and returns at once. */
  | 'startsCallback'
  /** It lets a task run on, as `Forget()` does. */
  | 'discards'
  | 'same'
  | 'convert'
  | 'orElse'
  | 'isBlank'
  | 'random'
  | 'duration'
  | 'environment'
  | 'invoke'
  | 'findMethod'
  | 'resolve'
  | 'register'
  | 'stage'
  | 'schedule'
  | 'fetch'
  | 'task'
  | 'handOff'
  | 'emit'
  | 'subscribe'
  | 'addUnsaved'
  | 'finish';

export type TextRole = 'upperCase' | 'lowerCase' | 'replaceText' | 'joinTexts';

export type GatheringRole = 'gather' | 'gathered';

/** See engine/concurrency/, where each is a model of that name. */
export type ConcurrencyRole =
  | 'makes'
  | 'submits'
  | 'startsThread'
  | 'worksInBackground'
  | 'newPromise'
  | 'signals'
  | 'signalsFailure'
  | 'resets'
  | 'announces'
  | 'waits'
  | 'outlasts'
  | 'waitsOrThrows'
  | 'waitsForAll'
  | 'waitsForFailure'
  | 'asksIfEnded'
  | 'asksIfRunning'
  | 'races'
  | 'triesPermit'
  | 'givesFirst';

export type CallRole = CollectionRole | ConcurrencyRole | GatheringRole | TaskRole | TextRole | ValueRole;

export type MemberRole =
  | 'same'
  | 'size'
  | 'isEmpty'
  | 'emptyList'
  | 'elements'
  | 'values'
  | 'hasValue'
  | 'cancelled'
  | 'result'
  | 'isFinished'
  | 'succeeded'
  | 'failed'
  | 'failure'
  | 'keys'
  | 'promised'
  | 'current'
  | 'finished'
  | 'token'
  | 'random';

export type TypeRole =
  | 'list'
  | 'map'
  | 'queue'
  | 'worker'
  | 'thread'
  | 'timer'
  | 'lazy'
  | 'task'
  | 'delegate'
  | 'pair'
  | 'canceller'
  | 'box';

export interface Row<Role> {
  readonly role: Role;
  readonly name: RegExp;
  /** The type or static name of the receiver, or of something that the receiver was read from. */
  readonly on?: RegExp;
  /** The package that the receiver, or something that it was read from, is imported from. */
  readonly from?: RegExp;
  /** The type of the first argument with which the receiver was constructed. */
  readonly builtOn?: RegExp;
  /** The name of a constant among the arguments. */
  readonly given?: RegExp;
  /** The type or the maker of an argument that it fills. */
  readonly into?: RegExp;
  /** Only where the caller uses the result, and does not wait for it. */
  readonly ifUsed?: boolean;
  /** Only where the caller throws the result away. */
  readonly ifDropped?: boolean;
  /** Only where nothing reads the result, though it may be awaited or put in a variable. */
  readonly ifUnread?: boolean;
  /** Only where the argument of this name is false. */
  readonly ifFalse?: string;
  /** Not where it is given an item's content. */
  readonly unlessGivenItem?: boolean;
  /** For a write, that it stays in memory until a flush or a close, unless the member `flushedBy` is set. */
  readonly needsFlush?: boolean;
  readonly flushedBy?: string;
  /** Calls in the same function that make up for it: they take the rest after a head, or ask for a kept failure. */
  readonly pairedWith?: RegExp;
  /** For a head, that its first argument is where it starts. */
  readonly hasStart?: boolean;
  /** For a wait, that it gives up even where no time limit is given. */
  readonly givesUp?: boolean;
  /** For a subscription, the operators that pass items on later. */
  readonly after?: RegExp;
  /** For a duration, milliseconds in its unit. */
  readonly unit?: number;
  /** For a wait, the place of its time limit among the arguments. */
  readonly limit?: number;
  /** For a semaphore's wait, the place of the number of permits. */
  readonly amount?: number;
  /** For a type of signal, its count or permits where the code gives none. */
  readonly count?: number;
  /** For a type of signal, that it is itself the task which it completes; for a wait, that it gives a task. */
  readonly isTask?: boolean;
  /** For a thread, that its failure does not end the process. */
  readonly survivesFailure?: boolean;
  /** For a factory, the type of what it makes. */
  readonly type?: string;
}

export interface LibraryTable {
  /** In order of precedence: a role that does not fit the call passes it to the next row. */
  readonly calls: readonly Row<CallRole>[];
  readonly members: readonly Row<MemberRole>[];
  readonly types: readonly Row<TypeRole>[];
  /** Types by which one task tells another how far it has got. */
  readonly signals: readonly Row<SignalKind>[];
  /** Types whose calls only log or measure, even where the workspace declares them. */
  readonly observers: RegExp;
  /** Its libraries of retries and fallbacks. */
  readonly policies?: readonly PolicyLibrary[];
  /** Annotations and factories that make a function which only logs. */
  readonly logMakers?: RegExp;
  /** Names of calls that return before they finish. */
  readonly asynchronous: RegExp;
  /** The type that signals cancellation, and the type of failure that it raises. */
  readonly token: string;
  readonly cancellation: string;
  /** The type of failure, and its bases, that a wait raises when its time is up. */
  readonly timeouts?: readonly string[];
  /** The type of failure, and its bases, in which a blocking wait wraps a task's cancellation. */
  readonly blockingWrapper?: readonly string[];
  /** Whether a client ends this call by a time limit of its own, with the failure that a cancellation raises. */
  cancelsItself?(call: Call, context: CallContext): boolean;
  /** Methods by which an object stands for a function, as a `Runnable` does. */
  readonly runMethods?: readonly string[];
  /** Names of calls that give a result type one callback for success and one for failure. */
  readonly matches?: RegExp;
  readonly queues?: {
    /** Calls that give up on a full queue, and say so only in their result. */
    readonly offers: RegExp;
    /** Each reads the arguments with which a queue or a worker is made. */
    whenFull(args: readonly Value[]): Collection['whenFull'];
    isParallel(args: readonly Value[]): boolean;
  };
  /** Operators that run nothing until their result is gone over; with `madeBy`, only beside one of those calls. */
  readonly lazy?: { readonly operators: RegExp; readonly madeBy?: readonly string[] };
  /** Whether a type only shares its name with one of `types`. */
  isNamesake?(type: TypeRef): boolean;
  /** The type by which reflection gives a method. */
  readonly method?: string;
  /** A fold takes its first value as the first argument, and not after its function. */
  readonly foldsFrom?: 'first';
  /** What a map's entry calls its parts. */
  readonly pair: readonly [key: string, value: string];
  /** What calling a value of a delegate type gives. */
  resultOf(delegate: TypeRef): TypeRef | undefined;
}

/** Matches any one of the names, which are separated by spaces and may be patterns. */
export const anyOf = (names: string): RegExp => new RegExp(`^(?:${names.replaceAll(' ', '|')})$`);

export type RowText<Role> = readonly [role: Role, names: string, rest?: Partial<Row<Role>>];

export const rows = <Role>(table: readonly RowText<Role>[]): Row<Role>[] =>
  table.map(([role, names, rest]) => ({ role, name: anyOf(names), ...rest }));

/** The type and static names that describe a receiver. */
export function namesOf(receiver: Value | undefined): string[] {
  if (receiver?.kind === 'type') return [receiver.type.name];
  const names = [];
  for (const object of objectsOf(receiver)) {
    for (const { type, name, inputs, path, parent } of lineageOf(object)) {
      if (type) names.push(type.name);
      if (name !== undefined && !inputs && (path !== undefined || parent)) names.push(name);
    }
  }
  return names;
}

/** Verbs that write to a store, whatever their receiver is called. */
export const writingVerbs =
  /^(?:save|insert|update|upsert|persist|store|put|post|publish|produce|exec|delete|create|index|query)/i;

const rowsNaming = memoizeWeakByKey((all: readonly Row<unknown>[], name: string) =>
  all.filter((row) => row.name.test(name)),
);

export const isObserver = memoizeWeakByKey(({ observers }: LibraryTable, name: string) => observers.test(name));

const isBuiltOn = (receiver: Value | undefined, wanted: RegExp): boolean =>
  objectsOf(receiver).some(({ inputs = [] }) => objectsOf(inputs[0]).some(({ type }) => wanted.test(type?.name ?? '')));

export function rowsFor<Role>(all: readonly Row<Role>[], name: string, receiver?: Value): Row<Role>[] {
  let names: string[] | undefined;
  const named = rowsNaming(all, name) as Row<Role>[];
  return named.filter(
    ({ on, from, builtOn }) =>
      (!builtOn || isBuiltOn(receiver, builtOn)) &&
      (!on || (names ??= namesOf(receiver)).some((each) => on.test(each))) &&
      (!from || lineagesOf(receiver).some(({ module, type }) => from.test(module ?? type?.from ?? ''))),
  );
}

const adding = new Set<CallRole>(['add', 'addAll', 'put', 'putMade']);

/** Whether a method of this name puts something into a collection. */
export const addsElement = ({ calls }: LibraryTable, method: string): boolean =>
  rowsFor(calls, method).some(({ role }) => adding.has(role));

const roleOfName = memoizeWeakByKey(({ types }: LibraryTable, name: string) => rowsFor(types, name)[0]?.role);

export const roleOfType = (table: LibraryTable, type: TypeRef | undefined): TypeRole | undefined =>
  type && !table.isNamesake?.(type) ? roleOfName(table, type.name) : undefined;
