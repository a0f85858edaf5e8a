import type { Span } from '../report/span';
import { flatMap } from '../support/groups';
import { memoizeWeak } from '../support/memo';
import type { Cell, Region } from './cells';
import type { Signal } from './concurrency/signals';
import type { Frame } from './evaluate/frame';
import type { Native } from './extension';
import type { Flow, StartKind, Step } from '../flow/flow';
import type { FunctionDecl, Primitive, TypeDecl, TypeRef } from '../ir/ir';
import type { AbstractLocation, Taint } from './taint';

/**
 * The abstract values that evaluation computes with: constants, objects, functions, tasks, tests, and choices among them.
 * An object is one that the code builds, or stands for something unseen, such as the result of an outside call.
 */

export type Value = Literal | Obj | Choice | Closure | TypeValue | Task | Test;

export interface Literal {
  readonly kind: 'literal';
  readonly value: Primitive;
  /** Where it is written, in code or in a settings file. */
  readonly at?: Span;
  /** It names a constant of this enum, which may have members. */
  readonly constantOf?: TypeDecl;
}

/** One of several values. With a gate, the path decides: it is the option whose site last assigned the gate. */
export interface Choice {
  readonly kind: 'choice';
  readonly gate?: Cell;
  readonly options: readonly { readonly site: object; readonly value: Value }[];
  /** The code does not show which of these runs, so only what they agree on is known. */
  readonly isGuess?: boolean;
}

export interface Closure {
  readonly kind: 'closure';
  /** Overloads. */
  readonly fns: readonly FunctionDecl[];
  readonly self?: Obj;
  readonly captured?: Frame;
  readonly typeArgs?: TypeArguments;
  /** It is held under a type that returns nothing, so no caller gets its task. */
  isVoid?: boolean;
  /** The function type to which it was converted, where that has methods of its own. */
  readonly heldAs?: TypeDecl;
  /** A later handler of the same event gives the result, so the task of this one is dropped. */
  readonly isSuperseded?: boolean;
  /** The same, if the two handlers' objects were given one instance of the service that has the event. */
  readonly mayBeSuperseded?: boolean;
}

export interface TypeValue {
  readonly kind: 'type';
  readonly type: TypeRef;
  readonly decl?: TypeDecl;
}

/** The identity of something started. */
export interface Activity {
  /** The call whose task the code throws away. */
  droppedAt?: Span;
  /** A keyword starts it, without which it is an ordinary call. */
  isPlainCall?: boolean;
  /** How many results that call has, where the last is its failure. */
  fallibleResults?: number;
  /** Reflection started it, so its task has to be cast before it can be waited for. */
  isUntyped?: boolean;
  /** A reactive publisher, which has no `get`, and on which its caller’s thread may be forbidden to block. */
  isPublisher?: boolean;
  /** The function that was started, where the workspace declares it. */
  fn?: FunctionDecl;
  startedAs?: { readonly at: Span; readonly name: string; readonly how: StartKind };
  /** The code seems to wait for it and does not: it ignores a time limit, or waits only for the stage that started it. */
  isWaitedForInVain?: boolean;
  /** The functions that it runs. */
  entered?: Set<FunctionDecl>;
  /** Evaluates its body once more. */
  rerun?: () => void;
  /** The code waits for it where it starts it, so it is an ordinary call. */
  isAwaitedAtOnce?: boolean;
  /** It is started in a loop, so there may be several of it. */
  isInLoop?: boolean;
  /** It is started after the poll, and so for that poll's records alone. */
  isForOneBatch?: boolean;
  /** Its failure ends it alone, as a Java thread's does, and not the process. */
  survivesFailure?: boolean;
  /** The queues that it takes its jobs from. */
  takesFrom?: Set<AbstractLocation>;
  /** What follows for the code that waits for it. */
  onceAwaited?: (() => void)[];
  body?: Flow;
  /** The starts of continuations that matter only as long as nothing waits for the task itself. */
  loggingContinuations?: Step[];
}

export interface Task {
  readonly kind: 'task';
  /** The started activities that must finish for this to finish. */
  readonly ids: readonly Activity[];
  readonly result: Value;
  /** It was created as failed. */
  readonly isFaulted?: boolean;
  readonly taint?: Taint;
}

export type Condition =
  | { readonly is: 'not'; readonly of: Value }
  | { readonly is: 'and' | 'or'; readonly left: Value; readonly right: Value }
  /** True at least while one of these carries the followed item. */
  | { readonly is: 'present'; readonly locations: readonly AbstractLocation[] }
  /** A counter has reached its limit: it lies between `from` and `to`. At the head of a loop that takes `rounds` rounds. */
  | {
      readonly is: 'spent';
      readonly counter: Cell;
      readonly isFalling: boolean;
      readonly from: number;
      readonly to: number;
      readonly rounds?: number;
      readonly isOfItems?: boolean;
    }
  | { readonly is: 'cancelled' }
  /** One of these activities is seen to have ended in a failure, which nothing has raised yet. */
  | { readonly is: 'faulted'; readonly ids: readonly object[] }
  /** The failure that was last caught has this type, or this trait. */
  | { readonly is: 'failure'; readonly type?: TypeRef; readonly trait?: string }
  /** Unknown, but the same each time that a path asks with the same key. */
  | {
      readonly is: 'unknown';
      readonly key?: string;
      /** It may ask whether attempts are used up, of which there are `attempts` if that is known. */
      readonly isComparison?: boolean;
      readonly attempts?: number;
    };

export interface Test {
  readonly kind: 'test';
  readonly condition: Condition;
  readonly taint?: Taint;
}

export type TypeArguments = ReadonlyMap<string, TypeRef>;

let objectCount = 0;

/**
 * An object that the code builds, or any value that the code does not show.
 * Rare traits are only declared, so that they take no room in the others.
 */
export class Obj {
  readonly kind = 'object';
  readonly id = ++objectCount;
  // Most objects never get a member, and there are very many.
  private cells?: Map<string, Cell>;
  private guesses?: Map<string, Obj>;
  type?: TypeRef;
  decl?: TypeDecl;
  /** The file from which `type` is yet to be resolved to `decl`. */
  typeFile?: string;
  /** Where it was created, or first read. */
  at?: Span;
  /** Set if the code builds it: it is not null, and a field that nothing assigned is absent. */
  home?: Region;
  /** Names the thing that hides its value, or some of its fields. */
  unseen?: string;
  /** The dotted name of something static that the workspace does not declare. */
  path?: string;
  /** The outside module that it is, or comes from. */
  module?: string;
  /** It is a module of the workspace. */
  declare isModule?: boolean;
  /** What it was read or returned from, and under which name. */
  parent?: Obj;
  name?: string;
  taint?: Taint;
  collection?: Collection;
  native?: Native;
  /** Runs the constructor, which waits until the object is used. */
  construct?: () => void;
  /** Lives as long as the application, so it is no value derived from what it is given. */
  isService?: boolean;
  declare registeredAt?: Span;
  /** It is one instance at run time too, and does not stand for one of each scope or user. */
  declare isOneInstance?: boolean;
  /** For an object of a nested type, the object whose code made it. */
  declare enclosing?: Obj;
  declare isCaughtFailure?: boolean;
  /** It stands in for an injected object, which may as well be of a subclass. */
  declare mayBeSubtype?: boolean;
  /** Calling it runs code of the workspace: this gives that code, or nothing where it cannot be told which. */
  declare hiddenCode?: () => Value | undefined;
  /** An unseen function that returns before it finishes. */
  declare isAsyncFunction?: boolean;
  /** What is pushed into it reaches its subscribers' work after the push has returned. */
  declare delaysItems?: boolean;
  /** Stands for what was added to it and is not yet saved. */
  declare staged?: AbstractLocation;
  /** The part of a settings file that filled it. */
  declare boundTo?: Span;
  /** The values that it was computed from. */
  inputs?: readonly Value[];
  /** Where its value is drawn afresh on each evaluation. */
  randomAt?: Span;
  /** It is an environment variable that no deployment file sets, so a default that the code puts in its place holds. */
  declare unsetVariable?: { readonly readIn: Region; giveWayTo(fallback: Value): Value };
  declare hasDeadline?: boolean;
  /** A loop sets its deadline afresh, so running out of time ends one round and not the loop. */
  declare isDeadlineRenewed?: boolean;
  /** It is an event, a latch or a channel. */
  declare signal?: Signal;
  /** It is a thread or a pool, and has started these. */
  declare started?: Set<Activity>;
  /** It reads this collection's elements as they come. */
  declare streamOf?: Collection;
  declare sizeOf?: Obj;
  /** It is the place of this element in these items. */
  declare indexOf?: { readonly items: Obj; readonly element: Value };
  /** It is this counter's value after a step. */
  declare counter?: { readonly cell: Cell; readonly isFalling: boolean; readonly by?: number };
  /** It is this value plus a constant. */
  declare sum?: { readonly base: Obj; readonly amount: number };

  constructor(traits: Partial<Omit<Obj, 'kind' | 'id'>> = {}) {
    Object.assign(this, traits);
  }

  /** This and `knownFields` ask without making room for fields. */
  field(name: string): Cell | undefined {
    return this.cells?.get(name);
  }

  get knownFields(): Iterable<readonly [string, Cell]> {
    return this.cells ?? [];
  }

  get fields(): Map<string, Cell> {
    return (this.cells ??= new Map<string, Cell>());
  }

  set fields(cells: Map<string, Cell>) {
    this.cells = cells;
  }

  get unseenMembers(): Map<string, Obj> {
    return (this.guesses ??= new Map<string, Obj>());
  }
}

export interface Outcome {
  readonly value: Value;
  /** Set on the paths where such a result has gone into the collection. */
  readonly flag: Cell;
}

export interface Collection {
  readonly location: AbstractLocation;
  element?: Value;
  /** What each piece of syntax put in. */
  readonly added: Map<object, Value>;
  /** Another thread may take from it. */
  readonly isQueue?: boolean;
  isKeyed?: boolean;
  /** Entries are read by a key that comes from a record. */
  isLookedInto?: boolean;
  /** The last key that was written. */
  key?: Value;
  /** It holds only the elements that its literal lists. */
  isListed?: boolean;
  /** The last element held no item when it was added, and may have been given one since. */
  mayBeFilledLater?: boolean;
  /** It can never hold others. */
  readonly isImmutable?: boolean;
  /** The collection of which it is an element. */
  keptIn?: AbstractLocation;
  /** Each element belongs to a different partition (see `Facet`). */
  isByPartition?: boolean;
  /** All its elements belong to one partition. */
  isOnePartition?: boolean;
  /** It is one of several that share the items of a partition, as when an item's key picks it. */
  isShard?: boolean;
  /** Assigned wherever code that handles a failure adds to it. */
  failures?: Cell;
  /** Each result that an element may be, by the code that makes it. */
  outcomes?: Map<object, Outcome>;
  /** The last call of `taintOf` that looked into it, and the taint of its elements then. */
  question?: number;
  answer?: Taint;
  /** It held no record at this count of `noteSpread`. */
  cleanAt?: number;
  /** The object whose field starts as this collection. */
  owner?: Obj;
  /** When a loop's real pass last used it while it held no record. */
  usedEmptyAt?: number;
  /** Another queue feeds it. */
  isLinked?: boolean;
  /** What a queue with a limit does to one item too many. */
  readonly whenFull?: 'waits' | 'drops';
}

export const literal = (value: Primitive, at?: Span): Literal => ({ kind: 'literal', value, at });
export const nothing = literal(null);
export const test = (condition: Condition, taint?: Taint): Test => ({ kind: 'test', condition, taint });

export function optionsOf(value: Value): Value[] {
  return value.kind === 'choice' ? collectLeaves(value, []) : [value];
}

function collectLeaves({ options }: Choice, leaves: Value[]): Value[] {
  for (const { value } of options) {
    if (value.kind === 'choice') collectLeaves(value, leaves);
    else leaves.push(value);
  }
  return leaves;
}

/** Every option of every value. */
export const optionsIn = (values: readonly Value[]): readonly Value[] =>
  values.some(({ kind }) => kind === 'choice') ? flatMap(values, optionsOf) : values;

export const isNull = (value: Value): boolean => value.kind === 'literal' && value.value === null;

export function objectsOf(value: Value | undefined): Obj[] {
  if (value?.kind === 'choice') return optionsOf(value).filter((option) => option.kind === 'object');
  return value?.kind === 'object' ? [value] : [];
}

/** Every object that one of the values may be. */
export const objectsIn = (values: readonly (Value | undefined)[]): Obj[] => flatMap(values, objectsOf);

const hasBehaviour = ({ methods, bases }: TypeDecl): boolean =>
  bases.length > 0 || methods.some((fn) => fn.body && !fn.isConstructor);

/** Whether a call through the value can reach the workspace: it is a function, a class, or an object that has either. */
export function holdsCode(value: Value | undefined, depth = 2): boolean {
  if (!value || depth === 0) return false;
  if (value.kind === 'closure') return true;
  if (value.kind === 'choice')
    return depth === 1 ? mayBeCode(value) : value.options.some((option) => holdsCode(option.value, depth));
  if (value.kind === 'literal') return value.constantOf !== undefined && hasBehaviour(value.constantOf);
  if (value.kind !== 'object') return value.kind === 'type' && value.decl !== undefined;
  if (value.hiddenCode ?? value.isModule ?? (value.decl && hasBehaviour(value.decl))) return true;
  if (depth === 1 || !value.home || value.taint) return false;
  const parts = [value.collection?.element, ...[...value.knownFields].map(([, cell]) => cell.lastValue)];
  return parts.some((part) => holdsCode(part, depth - 1));
}

/** A list's elements are one choice, and are asked about each time that the list is put somewhere. */
const mayBeCode = memoizeWeak(({ options }: Choice): boolean => options.some(({ value }) => holdsCode(value, 1)));

/** Stands for code of the workspace that cannot be pinned down. A record that goes to it is a doubt. */
export const unresolvedCode = (at: Span | undefined, name: string): Obj =>
  new Obj({ at, unseen: name, hiddenCode: () => undefined });

/** The value, if every path gives the same one. */
export function primitiveOf(value: Value | undefined): Primitive | undefined {
  if (value?.kind !== 'choice') return value?.kind === 'literal' ? value.value : undefined;
  const [first, ...others] = optionsOf(value).map(primitiveOf);
  return others.every((other) => other === first) ? first : undefined;
}

/** A constant that can stand in for a missing setting. */
export const isDefault = (value: Value): boolean =>
  value.kind === 'literal' && value.value !== null && value.value !== '';

export function textOf(value: Value | undefined): string | undefined {
  const primitive = primitiveOf(value);
  return typeof primitive === 'string' ? primitive : undefined;
}

const MAX_LINEAGE = 8;

/** The object, then what it was read from, and so on. */
export function lineageOf(object: Obj): Obj[] {
  const lineage = [];
  for (let link: Obj | undefined = object; link && lineage.length < MAX_LINEAGE; link = link.parent) lineage.push(link);
  return lineage;
}

export const lineagesOf = (value: Value | undefined): Obj[] => flatMap(objectsOf(value), lineageOf);

export function ready(object: Obj): Obj {
  const { construct } = object;
  object.construct = undefined;
  construct?.();
  return object;
}

export const noTypeArguments: TypeArguments = new Map();

export const isSignal = (id: object): id is Signal => 'drains' in id;
