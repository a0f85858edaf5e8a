import type { Primitive, TypeRef } from '../../ir/ir';

const numbers = new Set('int long short byte double float Integer Long Short Double Float Duration'.split(' '));

function kindOf({ name }: TypeRef): 'number' | 'boolean' | 'string' | undefined {
  if (numbers.has(name)) return 'number';
  if (name.toLowerCase() === 'boolean') return 'boolean';
  return name === 'String' ? 'string' : undefined;
}

export function defaultOf(type: TypeRef): Primitive | undefined {
  const kind = kindOf(type);
  if (!kind) return undefined;
  return /^[A-Z]/.test(type.name) ? null : kind === 'number' ? 0 : false;
}

export const accepts = (type: TypeRef, value: Primitive): boolean =>
  value === null || type.name === 'Object' || kindOf(type) === typeof value;
