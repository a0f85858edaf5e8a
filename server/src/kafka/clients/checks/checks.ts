import type { Definition } from '../../../engine/cells';
import type { ProgramIndex } from '../../../index/program-index';
import type { Intent } from '../../../report/intent';
import type { Span } from '../../../report/span';
import type { Call } from '../../../engine/extension';
import type { FailureClass } from '../../../engine/failures';
import type { Primitive } from '../../../ir/ir';
import type { Side } from '../profile';

/** What the producer, config and transaction rules know about one client, as data. A part left out checks nothing. */

/** A client's settings by Kafka's dotted names. Undefined where the code does not show the value. */
export interface Given {
  /** The value in force, which may be the default. */
  value(key: string): Primitive | undefined;
  /** The value, only where the user sets it. */
  explicit(key: string): Primitive | undefined;
}

/** Settings that the client does not take together. */
export interface Conflict {
  readonly side: Side;
  /** The setting to change, and those that it clashes with; the first of these that is set is named. */
  readonly key: string;
  readonly against: readonly string[];
  holds(given: Given): boolean;
  /** Completes "KEY must …". */
  readonly must: string;
  /** A value of `key` that ends the conflict. */
  readonly instead?: string | number | boolean;
  /** `silent` is a client that starts, with idempotence off. */
  readonly idempotence?: 'refused' | 'silent';
}

interface IgnoredKey {
  readonly side: Side;
  readonly key: string;
  /** The key that does what this one seems to. */
  readonly instead?: string;
  /** For each package of the client, the first version that takes the key. Earlier ones refuse it. */
  readonly acceptedFrom?: Readonly<Record<string, readonly number[]>>;
}

export interface Serializer {
  readonly type: string;
  /** A send that only enqueues cannot use it. */
  readonly isAsync?: boolean;
  /** The base that a class of the workspace needs in order to be written by it. */
  readonly needs?: string;
}

/** A setting that chooses how records get their partition. */
export interface Partitioner {
  /** Its keys and properties. */
  readonly settings: readonly string[];
  /** The classes, functions or words that take no account of a record's key. */
  readonly ignoresKey: RegExp;
  /** The client's default takes none either. */
  readonly isDefault?: boolean;
  /** Source text of one that hashes the key, by the file's name for the client. Absent where the default does. */
  hashing?(client: string | undefined): string;
}

/** A channel on which a producer blocks until its reports are read. */
export interface ReportChannel {
  /** The call that gives it, and the setting that turns it on. */
  readonly call: string;
  readonly key: string;
  /** Lines that read it in the background. */
  drain(producer: string): readonly string[];
}

/** For a client whose poll fails on a record that its deserializer refuses, and stays on that record. */
export interface BadRecords {
  /** The libraries' deserializers that can refuse one. */
  readonly parsers: RegExp;
  /** The type of the failure, then its bases. */
  readonly raises: readonly string[];
  /** Lines for a catch clause that seek past the record. Absent where the failure does not say which that is. */
  skip?(consumer: string, failure: string): readonly string[];
  /** The deserializer that a framework has for this, which hands the failure to its error handler. */
  readonly wrapper?: {
    readonly name: string;
    wrap(parser: WrappedParser, source: (at: Span) => string): Intent[] | undefined;
  };
  /** Each is a word in a file, and names that the file's code must use too, by which it deals with such a record. */
  readonly remedies?: readonly (readonly string[])[];
}

export interface WrappedParser {
  readonly field: 'key' | 'value';
  readonly at: Span;
  /** The entry that names it, unless it is given as an object. */
  readonly entry?: Pick<Definition, 'at' | 'keyAt'>;
}

/** The delivery callback by which a send logs its failure. */
interface FailureLog {
  /** The send that takes it, its place among the arguments, and the names that it declares. */
  readonly call: string;
  readonly place: number;
  readonly names: readonly string[];
  /** The loggers' methods that take the arguments which it passes. */
  readonly errorLogs: RegExp;
  /** Words by which an application may turn delivery reports off, after which a send refuses a callback. */
  readonly turnedOffBy?: readonly string[];
  callback(log: string): readonly string[];
}

interface CatchHead {
  readonly type?: string;
  readonly name?: string;
  readonly filter?: string;
}

/** Source text for fixes. Each argument is an expression in the user's own words. */
export interface ProducerPhrases {
  flush?(producer: string): string;
  /** A send that gives something to wait for, in place of one that only enqueues. */
  waitableSend?(producer: string, args: readonly string[]): string;
  init?(producer: string): string;
  begin?(producer: string): string;
  commit?(producer: string): string;
  abort?(producer: string): string;
  /** Where a transaction is an object of its own, and the client delivers a record again if its handler throws. */
  abortOwn?(transaction: string): string;
  /** Sends the offset after `record`; with no record, the consumer's positions. */
  sendOffsets?(producer: string, consumer: string, record?: string): string;
  /** Seeks every partition to its committed offset. */
  rewind?(consumer: string): readonly string[];
  /** Statements that pass a caught failure on, if it is one of these. */
  rethrow?(name: string, type: string | undefined, failures: readonly FailureClass[]): readonly string[];
  /** The head of a catch clause that no longer catches these failures. */
  catchAllBut?(head: CatchHead, failures: readonly FailureClass[]): string | undefined;
}

export interface ClientChecks {
  readonly conflicts?: readonly Conflict[];
  /** Typed properties of settings that only `conflicts` read, each with its key. */
  readonly properties?: Readonly<Record<string, string>>;
  /** Settings without which the client is not built. */
  readonly required?: Readonly<Partial<Record<Side, readonly string[]>>>;
  /** Other clients' keys that it refuses. Where this is given, it refuses misspelt keys too. */
  readonly foreignKeys?: readonly string[];
  readonly ignoredKeys?: readonly IgnoredKey[];
  /** It refuses a value that its profile cannot read, except `alsoAccepted` ones, by key. */
  readonly refusesBadValues?: boolean;
  /** Keys whose words it takes only in lower case. */
  readonly caseSensitive?: readonly string[];
  readonly alsoAccepted?: Readonly<Record<string, RegExp>>;
  /** Refused values, in lower case, and what their writer meant. */
  readonly synonyms?: Readonly<Record<string, string>>;

  /** The setting that names the serializer of values, and the libraries' serializers for plain JSON. */
  readonly plainJson?: { readonly key: RegExp; readonly serializer: RegExp };
  readonly serializers?: readonly Serializer[];
  /** The bases of the user's own serializers. */
  readonly serializerBases?: { readonly async: string; readonly blocking: string };
  /** What is still in its queue is dropped when it is disposed or the program ends. */
  readonly dropsQueue?: boolean;
  /** Its connection keeps the program running, so only an end that follows the send at once drops the queue. */
  readonly keepsRunning?: boolean;
  /** Settings under whose value `unless` a send is not confirmed, and the listener without which nobody learns of a failure. */
  readonly confirmedBy?: readonly {
    readonly key: string;
    readonly unless: Primitive;
    readonly instead: string | number | boolean;
    readonly hidesFailureWithout?: string;
  }[];
  /** Calls by which a delivery callback wakes code that waits for it. */
  readonly signals?: RegExp;
  /** Words by which an application listens for the outcome of all its sends. */
  readonly deliveryListener?: readonly string[];
  readonly failureLog?: FailureLog;
  /** Its send gives a `CompletableFuture`, whose `join` needs no catch clause. */
  readonly isSendCompletable?: boolean;
  /** The call without which delivery reports stay in the producer's queue. */
  readonly servedBy?: { readonly call: string; phrase(producer: string): string };
  readonly reportChannels?: readonly ReportChannel[];
  readonly partitioners?: readonly Partitioner[];

  /** Its makers say so, and a producer that has it refuses any send with weaker acks. */
  readonly isIdempotenceExperimental?: boolean;

  /** Guards the commit of a batch, for a client whose commit raises after an empty poll. */
  unlessEmpty?(batch: string, commit: string): readonly string[];
  readonly badRecords?: BadRecords;
  /** An error handler of the application's own that loses the rest of a poll when a failure reaches it. */
  readonly handlerThatDropsPoll?: (index: ProgramIndex) => Span | undefined;
  /** A call that consumes only until the next rebalance. */
  readonly session?: {
    readonly call: string;
    /** The handler's methods that run in each session, and the calls in them that must not run twice. */
    readonly hooks: readonly string[];
    readonly onceOnly: readonly string[];
  };

  /** The ways in which this commit can fail after which an abort is wrong. */
  forbidsAbort?(commit: Call): readonly ('fatal' | 'retriable')[];
  /** Names by which code picks out a fatal error. */
  readonly fatalSigns?: RegExp;
  /** These offsets carry the group's generation, which fences a zombie whatever its transactional id. */
  fencesByGroup?(sendOffsets: Call): boolean;
  readonly phrases?: ProducerPhrases;
}
