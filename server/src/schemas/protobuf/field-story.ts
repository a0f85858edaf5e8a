import { baseOf, type SchemaFacts } from '../facts';
import type { FieldStory } from '../format';
import { encloses } from '../source';
import { quote } from '../wording';
import { declaredType, withNumber, type Field, type ProtoSchema } from './model';
import { revisionsOf } from './numbering';
import { distortionBetween, type Side } from './wire';

/** What a reader with one version of a message gets in one of its fields from a writer with the other. */
function readingOf(reader: Side | undefined, writer: Side | undefined): string {
  if (!reader) return 'skips the field';
  const name = quote(reader.field.name);
  const isRequired = reader.field.label === 'required';
  if (!writer) return isRequired ? `fails: ${name} is required` : `finds ${name} unset, which reads as its default`;
  const distortion = distortionBetween(writer, reader);
  if (distortion) return `can get a wrong value: ${distortion}`;
  if (isRequired && writer.field.label !== 'required') return `fails where ${name} is unset`;
  return `gets the value of ${quote(writer.field.name)}${writer.field.name === reader.field.name ? '' : ` in ${name}`}`;
}

export function protoFieldStoryAt(facts: SchemaFacts<ProtoSchema>, offset: number): FieldStory | undefined {
  const base = baseOf(facts);
  const messages = base ? revisionsOf(facts.schema.document, base.document).messages : [];
  const message = messages.find(({ after }) => after.fields.some(({ extent }) => encloses(extent, offset)));
  const after = message?.after.fields.find(({ extent }) => encloses(extent, offset));
  if (!base || !message || !after) return undefined;
  const before = withNumber(message.before.fields, after.number);
  const spelt = (field: Field) => [declaredType(field), field.name, field.oneof?.name].join();
  if (before && spelt(before) === spelt(after)) return undefined;

  const [old, fresh] = [before && { schema: base, field: before }, { schema: facts.schema, field: after }];
  const name = quote(after.name);
  const change = before?.name === after.name ? 'has changed' : `has the number of ${quote(before?.name ?? '')}`;
  return {
    title: `${name} ${before ? change : 'has a new number'}`,
    newReader: readingOf(fresh, old),
    oldReader: readingOf(old, fresh),
  };
}
