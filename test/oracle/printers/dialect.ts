// What a language with exceptions must say for `compose.ts` to write programs in it.
// In all code, `record` is the record at hand, `batch` the records of one poll, and `error` the failure just caught.
import type { Loops, Program, Steps, Wait } from '../parts';
import { Names } from './text';

/** The class that is being written. Each is constructed with the store. */
export interface Unit {
  readonly name: string;
  readonly fields: Set<string>;
  /** The constructor's statements. */
  readonly setup: Set<string>;
  readonly methods: string[];
}

/** A method's parameters: a record, a record and one more, a batch, or none. */
export type Takes = 'record' | 'attempt' | 'action' | 'batch' | 'nothing';

export interface Method {
  readonly name: string;
  readonly takes: Takes;
  readonly body: string;
  readonly returnsStatus?: boolean;
  readonly isPublic?: boolean;
}

/** The ways to wait for something. At least one of the two with a time limit is there. */
export interface Waitable {
  readonly join: string;
  /** Throws when the time is up. */
  readonly throwing?: string;
  /** Only tells whether the time is up. */
  readonly testing?: {
    /** The wait with its answer ignored. */
    readonly ignored: string;
    readonly before?: string;
    readonly expired: string;
    /** Raises the work's own failure, after a wait that ended in time. */
    readonly after?: string;
  };
}

export interface Signal extends Waitable {
  readonly create: string;
  readonly set: string;
}

export interface Future extends Signal {
  readonly fail: string;
}

export interface Semaphore extends Signal {
  readonly acquire: string;
}

export interface Handlers {
  readonly call: string;
  readonly fail?: string;
  readonly always?: string;
  /** Narrows `fail` from every failure to one kind. */
  readonly only?: 'timeout' | 'stop';
  readonly variable?: string;
}

export type Launch = 'task' | 'pool' | 'thread';
export type Commit = Loops['single']['commit'];

export abstract class Dialect {
  readonly names = new Names();
  /** Types and functions beside the worker's class. */
  readonly declarations = new Set<string>();
  unit: Unit = { name: 'OrdersWorker', fields: new Set(), setup: new Set(), methods: [] };
  /** In seconds, for the part that is being written. */
  timeLimit = 0;

  constructor(protected readonly program: Program) {}

  // Syntax
  abstract readonly words: Readonly<Record<'true' | 'false' | 'and' | 'hasValue' | 'stopping' | 'batchIsFull', string>>;
  abstract statement(expression: string): string;
  abstract not(condition: string): string;
  abstract declare(name: string, value: string): string;
  abstract when(condition: string, body: string): string;
  abstract loopWhile(condition: string, body: string): string;
  /** Counts from 1 to 3. */
  abstract loopAttempts(counter: string, body: string): string;
  abstract loopBatch(body: string): string;
  abstract guard(handlers: Handlers): string;
  abstract raise(what: 'again' | 'wrapped' | 'new' | 'timeout'): string;
  abstract log(message: string): string;
  abstract backOff(): string;
  abstract method(method: Method): string;
  /** An expression that calls a method of this class, and waits for it. */
  abstract call(name: string, takes: Takes, argument?: string): string;
  /** Hands `body` to a method that takes an action. */
  abstract callWithAction(name: string, body: string): string;
  abstract readonly runAction: string;
  abstract write(to: 'save' | 'index' | 'dead-letter' | 'fallback'): string;

  // Dispatch
  /** A class whose `handle` method takes a record. */
  abstract handlerClass(unit: Unit, hasInterface: boolean): string;
  /** These give the call that reaches the named classes or method. */
  abstract throughField(handler: string, how: 'class' | 'interface' | 'decorator'): string;
  abstract throughMap(orders: string, refunds: string): string;
  abstract throughCallback(method: string, hasMiddleware: boolean): string;

  // Concurrency
  /** Starts `body`, and keeps no handle. */
  abstract launch(by: Launch, body: string): string;
  abstract start(by: Steps['start']['by'], body: string, isKept: boolean): Waitable & { readonly code: string };
  abstract future(name: string): Future;
  abstract event(name: string): Signal;
  /** Gives the record and its future to a long-lived worker, which runs `body`. */
  abstract enqueue(future: string, body: string): string;
  abstract errors(name: string): { readonly create: string; readonly add: string; readonly check: string };
  /** Counts a batch's records down, or only its first. */
  abstract latch(isForFirst: boolean): Signal;
  /** Waiting takes back every permit, or only one. */
  abstract semaphore(isForFirst: boolean): Semaphore;
  /** These run `body` for each record of the batch. */
  abstract startAll(body: string, loop: Loops['fan-out']): Waitable & { readonly code: string };
  abstract inParallel(body: string, errors: Loops['fan-out']['errors']): string;
  abstract queueAll(body: string, wait: Wait): Waitable & { readonly code: string };

  // The client
  abstract pollRecords(body: string, commit: Commit): string;
  abstract pollBatches(body: string): string;
  abstract commitRecord(commit: Commit): string;
  /** Commits all that was handed over. */
  abstract commitAll(): string;
  abstract readonly seekBack: string;
  /** Ends the consumer from inside its loop, after a failure or on a stop. */
  abstract leave(cause: 'failure' | 'stop'): string;
  abstract readonly buffer: { readonly create: string; readonly add: string; readonly clear: string };
  /** A loop that queues records for workers. `body` is given the code that commits a finished record. */
  abstract pollIntoQueue(workers: number, beforeQueueing: string, body: (commit: string) => string): string;
  /** `afterLoop` runs after a clean stop, and `onExit` always. */
  abstract file(parts: { loop: string; commit: Commit; afterLoop?: string; onExit?: string }): string;

  /** Adds a method to the current class, and gives its name. */
  define(name: string, takes: Takes, body: string | ((name: string) => string), returnsStatus = false): string {
    const fresh = this.names.fresh(name);
    const text = typeof body === 'string' ? body : body(fresh);
    this.unit.methods.unshift(this.method({ name: fresh, takes, body: text, returnsStatus }));
    return fresh;
  }

  /** Moves code that uses the record into a method, and gives the call. */
  extract(name: string, body: string): string {
    return this.statement(this.call(this.define(name, 'record', body), 'record'));
  }

  /** Code whose variables a closure captures. It is moved to a method where a loop would share them between records. */
  ownScope(code: string): string {
    return code;
  }
}
