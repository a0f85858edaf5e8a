import type { ClientCall } from '../model/events';
import type { Client } from '../model/client';
import type { Delivery } from '../model/polls';
import type { CallSite } from '../../index/callers';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Extension } from '../../engine/extension';
import type { FailureTable } from '../../engine/failures';
import type { Intent } from '../../report/intent';
import type { Parameter, Primitive } from '../../ir/ir';
import type { ProgramIndex } from '../../index/program-index';
import type { Facet } from '../../engine/taint';
import type { Value } from '../../engine/values';
import type { Span } from '../../report/span';
import type { ClientChecks } from './checks/checks';
import type { DeadLetterPhrases } from './dead-letters/phrases';

/** All that Oncewise knows about one Kafka client, as data. */

export type Side = 'consumer' | 'producer';

export interface SettingSpec {
  /** Kafka's own dotted name, by which the analysis asks for it in every client. */
  readonly key: string;
  readonly aliases?: readonly string[];
  /** Its name as a typed property or keyword. */
  readonly property?: string;
  /** Only this client has it, so `key` is the analysis's name for it and none that a user would know. */
  readonly isOwn?: boolean;
  readonly side: Side;
  /** Null where it has none. */
  readonly default: Primitive;
  readonly type: 'boolean' | 'number' | 'text';
  /** For an enumeration: each spelling, in lower case, and the value that it means. */
  readonly spellings?: Readonly<Record<string, string>>;
  /** The property's enum type: each member, its number, and the value that it means. */
  readonly enum?: {
    readonly type: string;
    readonly members: readonly (readonly [name: string, code: number, value: string])[];
  };
  readonly about: string;
}

export type CallSpec = { readonly about?: string; readonly keepsAlive?: boolean } & (
  | { readonly role: 'poll'; readonly gives?: Delivery }
  /** The profile's own `intercept` gives it its meaning. `anchors` says how its callers are searched. */
  | { readonly role: 'special'; readonly callSites?: 'poll' | 'send' }
  /** With no argument it moves to `bare`. A record argument always means that record's offset plus one. */
  | { readonly role: 'commit' | 'store'; readonly bare?: 'stored' | 'position'; readonly isAsync?: boolean }
  | { readonly role: 'subscribe' | 'assign' | 'seek' | 'position' | 'close' | 'dispose' }
  /** With `givesUpPartitions`, reading begins again from the committed offsets. */
  | { readonly role: 'inert'; readonly givesUpPartitions?: boolean }
  /** `task` gives something that completes on delivery; `callback` only enqueues. */
  | { readonly role: 'send'; readonly confirms: 'task' | 'callback'; readonly bypassesTransaction?: boolean }
  | { readonly role: 'flush' | 'init' | 'begin' | 'sendOffsets' | 'commitTransaction' | 'abort' }
);

export type BuilderRole = 'build' | 'onRevoked' | 'onAssigned' | 'keySerializer' | 'valueSerializer';

/** How offsets move under given settings, without any call by the user's code. */
export interface Mechanics {
  /** Who commits the stored offsets: a background timer, the next poll, or nobody. Closing does too, unless nobody. */
  readonly autoCommit: 'timer' | 'poll' | 'off';
  /** A record's offset is stored as it is handed over. */
  readonly storesOnHandOver: boolean;
  readonly storeThrows: boolean;
  /** Closing does not commit, although a poll does. */
  readonly closesWithoutCommit?: boolean;
  /** There is no group, so nothing that the code does commits. */
  readonly isGroupless?: boolean;
}

/** Source text for fixes. Each argument is an expression in the user's own words. */
export interface Phrases {
  store?(consumer: string, record: string): string;
  commit(consumer: string, record: string): string;
  /** The name of the poll that does not commit, where another does. */
  readonly pollWithoutCommit?: string;
  /** Commits all that the last poll handed over. */
  commitBatch?(consumer: string): string;
  /** Commits through one of a listener's parameters. */
  acknowledge?(params: readonly Parameter[]): string | undefined;
  /** For a listener that has no such parameter: the one to add, and the call on it. */
  readonly acknowledgement?: { readonly parameter: string; readonly call: string };
  /** `commit` ignores the record, and covers all that was handed over. */
  readonly commitCoversPoll?: boolean;
  /** Commits, for each partition, the offset after the last of `records`. */
  commitEach(consumer: string, records: string): string;
  seek(consumer: string, record: string): readonly string[];
  close(consumer: string): string;
  /** The offset after the one that `offset` gives, where the expression ends in `member`. */
  next(offset: string, member: string): string;
  /** The start offset that resumes from the group's commit. */
  readonly resume: string;
  readonly deadLetters?: DeadLetterPhrases;
  /** A copy of `config` with one setting changed. */
  override?(config: string, side: Side, property: string, value: string): string;
}

export interface ClientProfile {
  readonly id: string;
  /** The source kinds in which it is used. */
  readonly kinds: readonly string[];
  readonly namespaces: readonly string[];
  /** Spares the applications that do not use it any work. */
  isUsedIn?(index: ProgramIndex): boolean;
  readonly settings: readonly SettingSpec[];
  /** The settings that decide `mechanics`, which is tried with each value that an unseen one can have. */
  readonly deciding: readonly string[];
  mechanics(setting: (key: string) => Primitive): Mechanics;
  /** Whether a poll that fails on a bad payload has already moved past it. */
  readonly pollSkipsBadRecord: boolean;
  /** The installed version, in words, if its iterator moves the positions past records that it has yet to hand over. */
  readonly iteratorReadsAheadIn?: string;

  readonly types: {
    readonly configs: Readonly<Record<string, Side | 'either'>>;
    readonly builders: Readonly<Record<string, Side>>;
    /** By name, with the number of type arguments that tells each from a namesake. */
    readonly clients: Readonly<Record<string, { readonly side: Side; readonly typeArgs: number }>>;
    readonly record: string;
    /** Types that only wrap a number. */
    readonly wrappers: readonly string[];
    /** A partition with the offset at which to start as its last argument, and a partition alone. */
    readonly startOffset: string;
    readonly partition: string;
  };
  readonly builderCalls: Readonly<Record<string, BuilderRole>>;
  readonly calls: Readonly<Record<Side, Readonly<Record<string, CallSpec>>>>;
  /** Methods outside `calls` that neither send nor move an offset. Any other such method is a doubt. */
  readonly harmless?: RegExp;
  /** Calls by which an undeclared receiver is known. */
  readonly distinctive: Readonly<Record<Side, readonly string[]>>;
  /** What each member of a record gives; `item` is still the record as it was handed over. */
  readonly recordMembers: Readonly<Record<string, Facet | 'item'>>;
  /** Named offsets, and which of them resume from the group's commit. */
  readonly offsets: { readonly named: Readonly<Record<string, number>>; readonly resuming: readonly number[] };
  readonly failures: FailureTable;
  /** Members of a failure that tell its class. */
  readonly failureTraits: Readonly<Record<string, 'fatal' | 'retriable' | 'abortable'>>;
  readonly phrases: Phrases;
  readonly checks: ClientChecks;
  /** The parameter in which an annotated listener gets the record, or its value. */
  valueParameterOf?(params: readonly Parameter[]): Parameter | undefined;
  /** A consumer throws when a second thread uses it, so its loops never run at once. */
  readonly refusesSharing?: boolean;
  /** Subscribing throws where there is no group. */
  readonly subscribesOnlyInGroup?: boolean;
  /** What rethrowing from the handler does, where it does not stop the consumer. */
  readonly onRethrow?: string;

  /** The member that lists the partitions which a consumer holds. */
  readonly assignment?: string;
  /** Its revoked handler is given a context first. */
  readonly givesContext?: boolean;
  /** What a revoke handler is given in place of the partitions. */
  revokedEvent?(partitions: Value, at: Span): Value;
  /** The setting that limits how long one record may take, where that is not `max.poll.interval.ms`. */
  readonly patience?: string;
  /** Calls on a polled batch. */
  readonly batchCalls?: Readonly<Record<string, 'partitions' | 'records' | 'nextOffsets'>>;
  /** Names, beside its types and calls, whose use marks a function as this client's; and annotations that mark a listener. */
  readonly callSites?: {
    readonly names?: readonly string[];
    /** Names that other code has too. They count only where they are called, or beside a call that a client has. */
    readonly commonWords?: readonly string[];
    readonly annotations?: readonly string[];
    /** Words that mark a file as one that may hold a client, where the namespaces are too wide for that. */
    readonly evidence?: readonly string[];
    /** Namespaces of frameworks over the client, whose own source keeps offsets in state machines that no path follows. */
    readonly opaque?: readonly string[];
    readonly methods?: readonly string[];
    /** The files that can hold its calls, where its names are too common to tell. */
    narrow?(this: void, index: ProgramIndex, files: readonly string[], profile: ClientProfile): readonly string[];
    /** Functions that no name marks, each with the levels of callers to search. `files` mention Kafka. */
    find?(index: ProgramIndex, files: readonly string[], profile: ClientProfile): CallSite[];
  };
  /** What the tables cannot say: how its clients are made, and the loops that it runs for the user. One for each application. */
  extension?(): Extension;
  /** Sees each call on one of its clients first. */
  intercept?(evaluator: Evaluator, made: ClientCall): Value | undefined;
  /** What a loop over the consumer itself gets. */
  iterate?(evaluator: Evaluator, client: Client, body: (element: Value) => void, at: Span): void;
  /** How a fix changes a setting, where that is not a plain entry of its config object. */
  changeSetting?(client: Client, key: string, value: string | number | boolean): Intent[] | undefined;
}
