import { addTo, groupBy } from '../../support/groups';
import { memoizeWeak } from '../../support/memo';
import { isMessage, type Definition, type Field, type Message, type ProtoSchema } from './model';
import { areRetyped, distortionBetween, formOf, groupOf } from './wire';

/**
 * The registry's comparison of two Protobuf schemas. Messages pair by name, and fields by number. Only what stands
 * between a writer and a reader is listed; the kinds that the registry lets through say so.
 */

/** Between a field's two versions. */
export interface FieldCause {
  readonly kind: 'type' | 'label' | 'unchecked-required' | 'unchecked-value';
  readonly writer: Field;
  readonly reader: Field;
  readonly distortion?: string;
}

/** About fields that one of a message's two versions lacks, or holds elsewhere. */
export interface MemberCause {
  readonly kind: 'required-unwritten' | 'required-unread' | 'oneof-member' | 'oneof-joined';
  readonly writer: Message;
  readonly reader: Message;
  readonly fields: readonly [Field, ...Field[]];
}

export type Cause =
  | FieldCause
  | MemberCause
  | { readonly kind: 'package' }
  /** The reader lacks it. `holder` is the reader's message in which it would be nested. */
  | { readonly kind: 'message'; readonly message: Message; readonly holder: Message | undefined };

export interface Difference {
  readonly cause: Cause;
  /** Where it lies in an imported message: the fields of the schemas' own files that lead there. */
  readonly gateway: Gateway | undefined;
}

interface Gateway {
  readonly writer: Field;
  readonly reader: Field;
}

export function differencesOf(writer: ProtoSchema, reader: ProtoSchema): Difference[] {
  const comparison = new Comparison(writer, reader);
  if (writer.document.package?.text !== reader.document.package?.text) comparison.note({ kind: 'package' });
  comparison.definitions(writer.document.topLevel, reader.document.topLevel, undefined);
  comparison.imported();
  return comparison.found;
}

class Comparison {
  readonly found: Difference[] = [];
  private readonly pending: { writer: Message; reader: Message; gateway: Gateway }[] = [];
  private readonly compared = new Map<Message, Set<Message>>();
  private gateway: Gateway | undefined;

  constructor(
    private readonly writerSchema: ProtoSchema,
    private readonly readerSchema: ProtoSchema,
  ) {}

  note(cause: Cause): void {
    this.found.push({ cause, gateway: this.gateway });
  }

  definitions(written: readonly Definition[], read: readonly Definition[], holder: Message | undefined): void {
    const byName = new Map(read.map((it) => [it.name, it]));
    for (const message of written.filter(isMessage)) {
      const counterpart = byName.get(message.name);
      if (counterpart?.kind === 'message') this.messages(message, counterpart);
      else if (!message.isMapEntry) this.note({ kind: 'message', message, holder });
    }
  }

  /** An imported message counts only where a field uses it. A queue keeps a long chain of them off the call stack. */
  imported(): void {
    for (const { writer, reader, gateway } of this.pending) {
      this.gateway = gateway;
      this.messages(writer, reader);
    }
  }

  private messages(writer: Message, reader: Message): void {
    if (this.compared.get(writer)?.has(reader)) return;
    addTo(this.compared, writer, reader);
    const [written, read] = [byNumber(writer), byNumber(reader)];
    const noteMember = (kind: MemberCause['kind'], field: Field) =>
      this.note({ kind, writer, reader, fields: [field] });
    const readOneofs = groupBy(reader.fields, ({ oneof }) => oneof?.name);

    for (const field of writer.fields) {
      const counterpart = read.get(field.number);
      const { oneof } = field;
      if (counterpart && counterpart.oneof?.name === oneof?.name) this.fields(field, counterpart);
      else if (oneof && readOneofs.has(oneof.name)) noteMember('oneof-member', field);
      // The registry does not compare a field that enters or leaves a oneof.
      else if (counterpart) this.unchecked(field, counterpart);
      else if (field.label === 'required') noteMember('required-unread', field);
    }
    for (const field of reader.fields) {
      const source = written.get(field.number);
      if (field.label === 'required' && (!source || source.oneof)) noteMember('required-unwritten', field);
    }
    for (const [name, members] of readOneofs) {
      if (name === undefined) continue;
      const kept = members.filter(({ number }) => written.has(number));
      const [moved, ...alsoMoved] = kept.filter(({ number }) => !written.get(number)?.oneof);
      if (!moved || kept.length < 2) continue;
      const neighbours = alsoMoved.length > 0 ? alsoMoved : kept.filter((it) => it !== moved);
      this.note({ kind: 'oneof-joined', writer, reader, fields: [moved, ...neighbours] });
    }
    this.definitions(writer.nested, reader.nested, reader);
  }

  private fields(writer: Field, reader: Field): void {
    const written = formOf({ schema: this.writerSchema, field: writer });
    const read = formOf({ schema: this.readerSchema, field: reader });
    if (areRetyped(written, read)) return this.note({ kind: 'type', writer, reader });
    const group = written.key ? undefined : groupOf(written.type);
    // A label counts only on a number, and only where both sides write one.
    const isRelabelled = group && group !== 'text' && writer.label && reader.label && writer.label !== reader.label;
    if (isRelabelled) return this.note({ kind: 'label', writer, reader });
    this.unchecked(writer, reader);

    if (written.type.kind !== 'message' || read.type.kind !== 'message') return;
    const isLocal =
      written.type.source === this.writerSchema.document.source &&
      read.type.source === this.readerSchema.document.source;
    if (!isLocal)
      this.pending.push({ writer: written.type, reader: read.type, gateway: this.gateway ?? { writer, reader } });
  }

  private unchecked(writer: Field, reader: Field): void {
    if (reader.label === 'required' && writer.label !== 'required' && !writer.oneof) {
      return this.note({ kind: 'unchecked-required', writer, reader });
    }
    if (writer.type === reader.type && writer.label === reader.label && writer.key === reader.key) return;
    const distortion = distortionBetween(
      { schema: this.writerSchema, field: writer },
      { schema: this.readerSchema, field: reader },
    );
    if (distortion) this.note({ kind: 'unchecked-value', writer, reader, distortion });
  }
}

const byNumber = memoizeWeak(({ fields }: Message) => new Map(fields.map((field) => [field.number, field])));
