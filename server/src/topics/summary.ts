import type { Field } from '../kafka/model/field-reads';
import type { Fix } from '../report/finding';
import { spanKey, type Span } from '../report/span';
import type { Mode } from '../report/verdict';
import { groupBy } from '../support/groups';

/** What the rules of other applications need to know of one. Plain data. */
export interface Neighbour {
  readonly id: string;
  /** Its folder's name; empty for loose files. */
  readonly service: string;
  readonly producers: readonly ProducerSummary[];
}

/** With what the map and the rules on schemas and history need too. */
export interface ApplicationSummary extends Neighbour {
  readonly folder: string;
  /** Its source and settings files. */
  readonly files: readonly string[];
  /** The other files that its analysis read, such as those that deploy it. */
  readonly consulted?: readonly string[];
  readonly consumers: readonly ConsumerSummary[];
  readonly contracts: readonly JsonContract[];
  readonly carried: readonly CarriedType[];
}

/** A type that records are made from, or read into. */
export interface CarriedType {
  readonly name: string;
  readonly topics: readonly string[];
  /** The workspace declares it, and not in a generated file. */
  readonly isHandWritten: boolean;
}

export interface Compaction {
  readonly topic: string;
  /** Absent where only the configuration says so. */
  readonly at?: Span;
}

export interface SendSummary {
  readonly at: Span;
  /** The class or function that sends. */
  readonly name: string;
  readonly topic: string | undefined;
  readonly valueType: string | undefined;
  readonly keyType: string | undefined;
  /** The fields that its record may lack. */
  readonly nulls: readonly Field[];
  /** The poll call of the consumer whose records lead to it. */
  readonly fedBy: Span | undefined;
}

export interface ProducerSummary {
  /** Where it is built, or first used. */
  readonly at: Span;
  readonly client: string;
  readonly sends: readonly SendSummary[];
  readonly isTransactional: boolean;
  /** Where it is a constant, and the application is seen to build the producer. */
  readonly transactionalId: { readonly value: string; readonly at: Span } | undefined;
  /** Its settings and the calls on it, by which its findings are known. */
  readonly places: readonly Span[];
}

/** The answer to one of the lesson's checks. */
export interface Check {
  readonly isSeen: boolean;
  readonly text: string;
  readonly at?: Span;
}

export interface ConsumerSummary {
  readonly at: Span;
  readonly name: string;
  readonly client: string;
  readonly mode: Mode;
  readonly label: string;
  readonly reason: string;
  readonly canLose: boolean | null;
  readonly canRepeat: boolean | null;
  readonly topics: readonly string[];
  readonly valueType: string | undefined;
  readonly keyType: string | undefined;
  readonly group: GroupSummary | undefined;
  readonly duplicates: Check;
  readonly keepsOffsetsElsewhere: boolean;
  /** The mode that a comment declares. */
  readonly declared: Mode | undefined;
  /** The fix that declares its mode, where a change could have weakened it to that. */
  readonly declaration: readonly Fix[];
  /** Nothing in the application is seen to run it. */
  readonly isSpeculative: boolean;
}

/** Where something is seen to run a loop, the guess at how it might be run says nothing more. */
export function withoutSpeculation<Item extends ConsumerSummary>(consumers: readonly Item[]): Item[] {
  const byPlace = groupBy(consumers, ({ at }) => spanKey(at));
  return [...byPlace.values()].flatMap((same) =>
    same.every(({ isSpeculative }) => isSpeculative) ? same : same.filter(({ isSpeculative }) => !isSpeculative),
  );
}

/** A consumer of a schema's topic. */
export interface SchemaReader extends ConsumerSummary {
  readonly service: string;
}

export interface GroupSummary {
  readonly id: string;
  readonly at: Span;
  /** Present where a group with no offsets starts at the end. */
  readonly fromLatest?: { readonly name: string; readonly at: Span; readonly fixes: readonly Fix[] };
}

/** A class that is written or read as raw JSON. */
export interface JsonContract {
  readonly side: 'written' | 'read';
  /** The call or serializer that turns it into JSON, or back. */
  readonly at: Span;
  readonly topics: readonly string[];
  readonly consumers: readonly Span[];
  readonly shape: JsonObject;
}

export interface JsonObject {
  readonly name: string;
  readonly at: Span;
  readonly properties: readonly JsonProperty[];
  /** Some naming policy applies that the code does not show, so only the letters of a name are known. */
  readonly isSpellingUnseen: boolean;
  /** Its reader matches names in any case. */
  readonly ignoresCase?: boolean;
}

export interface JsonProperty {
  readonly name: string;
  readonly at: Span;
  readonly wireName: string;
  /** Other names under which it is read. */
  readonly aliases: readonly string[];
  /** Such as "a whole number". Undefined where a converter or an unseen type decides. */
  readonly kind: string | undefined;

  readonly nested?: JsonObject;
  /** The edit that gives it another wire name: that name goes between `before` and `after`. */
  readonly naming?: { readonly at: Span; readonly before: string; readonly after: string };
}
