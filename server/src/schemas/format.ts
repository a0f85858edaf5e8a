/**
 * What Oncewise needs of a schema format. History, compatibility modes, rollout, readers, the lens and the reports are
 * written once, above this interface; `avro/`, `protobuf/` and `json-schema/` implement it.
 */
import type { Finding, Fix } from '../report/finding';
import type { Span } from '../report/span';
import type { SchemaFacts } from './facts';
import type { EventShape } from './identity';
import type { Direction } from './settings';
import type { Pair, SchemaProblem, Source } from './source';

/** One file, read on its own. It never changes, so it is shared by every commit that has this text. */
export interface SchemaDocument {
  readonly source: Source;
}

/** A document among the other files of one moment. */
export interface LinkedSchema<Document extends SchemaDocument = SchemaDocument> {
  readonly document: Document;
}

/** A file that is parsed only once its document is asked for. */
export interface Entry<Document> {
  readonly file: string;
  readonly document: Document;
  /** Nothing suggests that it is a schema, so it is read only if one refers to it. */
  readonly isBystander?: boolean;
}

/** The files that answer to a key: the name of a type, or of a file. */
export type Lookup<Document> = (key: string) => readonly Entry<Document>[];

export interface Overview {
  /** The name of the top-level type. */
  readonly at: Span;
  /** All of that type, or all of the file. */
  readonly extent: Span;
  /** The names of the generated classes that a client may send, the main one first. */
  readonly typeNames: readonly string[];
  /** The other files whose types travel inside it, in a format whose files are not all schemas. */
  readonly usedFiles?: readonly string[];
  /** It uses types that are not to be found, and which are left out of every comparison. */
  readonly isPartial: boolean;
}

/** Why one version of a schema does not go with another. */
export interface Mismatch<Schema extends LinkedSchema = LinkedSchema> {
  /**
   * The registry objects to the first three. Readers fail on `refused`, carry on without a value on `lossy`, and cope
   * with `formal`. On `unnoticed` they fail, though the registry does not object.
   */
  readonly effect: 'refused' | 'lossy' | 'formal' | 'unnoticed';
  explain(): MismatchExplanation;
  /** Whether another rule reports its cause, so that it need not be told again where the registry lets it pass. */
  isToldElsewhere?(facts: SchemaFacts<Schema>): boolean;
  /** Best first. */
  fixes(facts: SchemaFacts<Schema>): Fix[];
}

export interface MismatchExplanation {
  /** In the new schema's own file: where the fault lies in another, it is the field that leads there. */
  readonly at: Span;
  readonly origin: Span;
  /** A clause that follows "because". */
  readonly reason: string;
  /** Equal for the same fault against several versions. */
  readonly key: string;
  /** What to do, as a clause, where the registry refuses what looks harmless. */
  readonly advice?: string;
  /** Why it does, for the hover. */
  readonly timeline?: readonly string[];
}

/** The rules whose findings only a format can make out. */
export type CheckId =
  | 'avro-invalid'
  | 'schema-invalid'
  | 'meaning-changed'
  | 'rename-with-default'
  | 'namespace-changed'
  | 'field-number-reused'
  | 'field-number-unreserved'
  | 'json-name-changed';

export type Hazard = Pick<Finding, 'at' | 'message'> &
  Partial<Pick<Finding, 'severity' | 'trace' | 'timeline' | 'fixes'>>;

/** An identity field that consumers can no longer rely on. */
export interface IdentityLoss {
  readonly name: string;
  /** Such as "removed" or "made optional". */
  readonly harm: string;
  readonly at: Span;
  readonly fixes: readonly Fix[];
}

/** What each side gets from a changed field. */
export interface FieldStory {
  readonly title: string;
  /** A consumer on the new schema, given an old record. */
  readonly newReader: string;
  /** A consumer on the old schema, given a new record. */
  readonly oldReader: string;
}

export interface Suggestion {
  readonly kind: 'key' | 'built-in' | 'named-type' | 'value';
  /** Without its quotes. */
  readonly label: string;
  readonly detail?: string;
  /** The text to write. */
  readonly text: string;
}

export interface OutlineItem {
  readonly kind: 'record' | 'enum' | 'fixed' | 'field' | 'symbol';
  /** Never blank. */
  readonly name: string;
  readonly detail: string;
  readonly whole: Span;
  readonly at: Span;
  readonly children: readonly OutlineItem[];
}

/** For a language that no other extension looks after. */
export interface LanguageFeatures<Schema extends LinkedSchema> {
  completionsAt(facts: SchemaFacts<Schema>, offset: number): { replaces: Span; suggestions: Suggestion[] };
  definitionAt(schema: Schema, offset: number): Span | undefined;
  outlineOf(schema: Schema): OutlineItem[];
}

export interface SchemaFormat<Schema extends LinkedSchema = LinkedSchema> {
  readonly name: string;

  /** It never throws: whatever is wrong becomes a problem. */
  read(source: Source): Schema['document'];
  /** Whether a file of this format's extension holds a schema at all. Where this is absent, every one does. */
  isSchema?(document: Schema['document']): boolean;
  /** Where one file holds several schemas that are registered apart: each of them. */
  subjectsOf?(document: Schema['document']): readonly Schema['document'][];
  /** The same subject in an earlier text of its file, if it was there. */
  formerSubject?(subject: Schema['document'], earlier: Schema['document']): Schema['document'] | undefined;
  /** The full names of its top-level types, by which a moved file and another service's copy are known. */
  rootNamesOf(document: Schema['document']): readonly string[];

  /** The keys under which other files find this one. */
  keysOf(entry: Entry<Schema['document']>): readonly string[];
  /** Its one key, in a format whose files find each other by name, so that none has to be read to be found. */
  keyOfFile?(file: string): string;
  /** The keys under which this file looks for others. */
  wantsOf(document: Schema['document']): readonly string[];
  link(document: Schema['document'], lookup: Lookup<Schema['document']>): Schema;

  /** Everything that a registry would refuse on parsing it. */
  problemsOf(schema: Schema): readonly SchemaProblem[];
  /** Equal for two texts that differ in layout and comments only, the types that they use from other files included. */
  contentOf(schema: Schema): string;
  /** Equal for two schemas when the registry gives them one version and one id. */
  canonicalFormOf(schema: Schema): string;
  overviewOf(schema: Schema): Overview;
  /** The top-level record, where there is one. */
  eventOf(facts: SchemaFacts<Schema>): EventShape | undefined;

  /** Empty where the reader, which is the new schema in the backward direction, takes all that the other writes. */
  mismatchesOf(schemas: Pair<Schema>, direction: Direction): readonly Mismatch<Schema>[];
  hazardsOf(rule: CheckId, facts: SchemaFacts<Schema>): Iterable<Hazard>;
  identityLossesOf(facts: SchemaFacts<Schema>): readonly IdentityLoss[];
  /** The first field that differs from the previous version's. */
  firstEditOf?(facts: SchemaFacts<Schema>): Span | undefined;
  /** The story of the innermost field at this offset, if it has changed. */
  fieldStoryAt(facts: SchemaFacts<Schema>, offset: number): FieldStory | undefined;
  readonly language?: LanguageFeatures<Schema>;
}
