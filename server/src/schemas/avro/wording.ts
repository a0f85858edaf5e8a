import { printJson } from '../json';
import { clip, listOf } from '../wording';
import { logicalTypeOf } from './logical-types';
import { isNamed, type AvroType, type Field } from './model';

export function describeType(type: AvroType): string {
  if (type.kind === 'union') return listOf(type.branches.map(describeType), 'or') || 'an empty union';
  if (type.kind === 'reference' || isNamed(type)) return clip(type.name);
  if (type.kind === 'broken') return 'an unreadable type';
  if ('element' in type) return `${type.kind} of ${describeType(type.element)}`;
  const logicalType = logicalTypeOf(type);
  return logicalType ? `${type.kind} (${clip(logicalType)})` : type.kind;
}

export const describeDefault = (field: Field): string =>
  field.default ? clip(printJson(field.source, field.default)) : 'nothing';
