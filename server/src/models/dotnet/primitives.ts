import type { Primitive, TypeRef } from '../../ir/ir';

const numbers = new Set('int long short byte uint ulong double float decimal Int32 Int64 Double TimeSpan'.split(' '));

function kindOf({ name }: TypeRef): 'number' | 'boolean' | 'string' | undefined {
  if (numbers.has(name)) return 'number';
  if (name === 'bool' || name === 'Boolean') return 'boolean';
  return name.toLowerCase() === 'string' ? 'string' : undefined;
}

export function defaultOf(type: TypeRef): Primitive | undefined {
  const kind = kindOf(type);
  if (!kind) return undefined;
  return type.isNullable || kind === 'string' ? null : kind === 'number' ? 0 : false;
}

export const accepts = (type: TypeRef, value: Primitive): boolean =>
  value === null || type.name === 'object' || kindOf(type) === typeof value;
