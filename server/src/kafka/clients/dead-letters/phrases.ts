import type { Client } from '../../model/client';
import type { Intent } from '../../../report/intent';
import type { FunctionDecl, TypeRef } from '../../../ir/ir';
import type { Span } from '../../../report/span';

/** How one client writes a record to a dead-letter topic, and waits for the broker to confirm it. */

/** A dead-letter topic is named after the record's own. */
export const SUFFIX = '.dead';

export interface Setting {
  readonly consumer: Client;
  /** What the loop's function calls the consumer, where it has a name for it. */
  readonly receiver: string | undefined;
  readonly isAsync: boolean;
  text(this: void, at: Span): string;
  /** For a long span, in which most edits should leave the answer standing. */
  derive<Answer>(this: void, at: Span, from: (text: string) => Answer): Answer;
}

/** Expressions in the user's own words. */
export interface NamedRecord {
  readonly record: string;
  /** Where the record does not say which topic it came from. */
  readonly topic?: string;
  /** All that the poll handed over. */
  readonly batch?: string;
}

export interface NewProducer {
  /** The expression that builds it; or, with `isInLoopFunction`, the statements that declare it before the loop. */
  readonly lines: readonly string[];
  readonly type?: string;
  readonly isInLoopFunction?: boolean;
  /** Those statements use names from where the consumer is built, so that has to be the same function. */
  readonly needsCreation?: boolean;
  /** The statement that ends it, which goes wherever the consumer is ended. */
  close?(this: void, producer: string): string;
}

export interface DeadLetterPhrases {
  /** For a producer that the fix adds. */
  readonly name: string;
  /** What comes before the name of a field in this method; undefined where it cannot name one. */
  self(method: string): string | undefined;
  /** The consumer can send too. */
  readonly needsNoProducer?: boolean;
  /** Whether a producer that the code has takes this consumer's records as they are. */
  takes(setting: Setting, producer: { readonly type?: TypeRef; readonly client?: Client }): boolean;
  /** Undefined where the code does not show how to reach the brokers, or how to write what was read. */
  open?(setting: Setting): NewProducer | undefined;
  send(setting: Setting, producer: string, record: NamedRecord, isNew: boolean): readonly string[];
  /** Runs `lines` for each record of a batch, which they call `record`. */
  forEach?(setting: Setting, batch: string, record: string, lines: readonly string[]): readonly string[] | undefined;
  /** The record's type, for a variable that has to be declared ahead of the poll. */
  recordType?(setting: Setting): string | undefined;
  /** For a client that calls a handler: its names for the record, or for the topic of its batch's `element`. */
  inHandler?(
    setting: Setting,
    handler: FunctionDecl,
    element?: string,
  ): (NamedRecord & { intents: Intent[] }) | undefined;
}

const connection = /^(?:bootstrap|metadata\.broker|security|sasl|ssl|api_version)/i;

/** The settings that say how to reach the brokers, as written. Undefined unless the code writes out all of its settings. */
export function connectionOf({ consumer: { settings }, text }: Setting): { name: string; value: string }[] | undefined {
  const { config, written } = settings;
  if (!config?.home || config.boundTo || config.unseen !== undefined) return undefined;
  const entries = written.filter(({ name }) => connection.test(name));
  const isInPlace = (at: Span | undefined) =>
    at && config.at?.file === at.file && config.at.start <= at.start && at.end <= config.at.end;
  const values = entries.flatMap(({ name, definition: { valueAt } }) =>
    valueAt && isInPlace(valueAt) ? { name, value: text(valueAt) } : [],
  );
  return values.length === entries.length && values.every(({ value }) => !value.includes('\n')) ? values : undefined;
}

/** The variable that holds the consumer's settings, if it is given one. */
export function configNameOf({ consumer: { origin }, text }: Setting): string | undefined {
  const written = origin.configAt && text(origin.configAt);
  return written && /^[\w.]+$/.test(written) ? written : undefined;
}
