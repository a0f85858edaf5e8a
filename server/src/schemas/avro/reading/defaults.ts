import type { Node } from 'jsonc-parser';
import { integerOf, itemsOf, member, membersOf, stringOf } from '../../json';
import type { Source } from '../../source';
import type { AvroType, Field, Schema } from '../model';

/** What Java's `Double.parseDouble` takes. */
const javaNumber = /^[+-]?(NaN|Infinity|((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|0x[\da-f.]+p[+-]?\d+)[fd]?)$/i;

/** The parser turns such text into a number before any check, and throws where it cannot. */
export const hasNumberAsText = (field: Field): boolean =>
  (field.type.kind === 'float' || field.type.kind === 'double') && field.default?.type === 'string';

export function hasValidDefault(schema: Schema, field: Field, open: readonly Field[] = []): boolean {
  if (!field.default) return false;
  if (hasNumberAsText(field)) {
    const text = stringOf(field.default)?.trim() ?? '';
    return javaNumber.test(text) && (/\d/.test(text) || /NaN|Infinity/.test(text));
  }
  return !open.includes(field) && fits(schema, field.type, field.source, field.default, [...open, field]);
}

/** Whether a JSON value can be a default of this type. `open` holds the fields whose own defaults led here. */
export function fits(
  schema: Schema,
  written: AvroType,
  source: Source,
  value: Node,
  open: readonly Field[] = [],
): boolean {
  const type = schema.resolve(written);
  const holds = (part: AvroType, child: Node) => fits(schema, part, source, child, open);
  switch (type.kind) {
    case 'null':
    case 'boolean':
      return value.type === type.kind;
    case 'int':
    case 'long': {
      const integer = integerOf(source, value);
      return integer !== undefined && BigInt.asIntN(type.kind === 'int' ? 32 : 64, integer) === integer;
    }
    case 'float':
    case 'double':
      return value.type === 'number';
    case 'string':
    case 'bytes':
    case 'enum':
    case 'fixed':
      return value.type === 'string';
    case 'array':
      return value.type === 'array' && itemsOf(value).every((item) => holds(type.element, item));
    case 'map':
      return value.type === 'object' && [...membersOf(value).values()].every((item) => holds(type.element, item));
    case 'union':
      return type.branches.some((branch) => holds(branch, value));
    case 'record':
      return (
        value.type === 'object' &&
        type.fields.every((field) => {
          const given = member(value, field.name);
          return given ? holds(field.type, given) : hasValidDefault(schema, field, open);
        })
      );
    case 'reference':
    case 'broken':
      return true;
  }
}
