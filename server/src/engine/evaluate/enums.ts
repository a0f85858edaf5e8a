import type { Span } from '../../report/span';
import type { TypeDecl } from '../../ir/ir';
import { holdsCode, type Literal, type Obj, type Value } from '../values';
import type { Evaluator } from './evaluator';
import { staticsOf } from './names';
import { oneOf } from '../choices';

/** An enum's constant is its name, so that it can be compared. Where it has members, it is an object as well. */

export const constantNamesOf = ({ fields }: TypeDecl): string[] =>
  fields.flatMap(({ isEnumConstant, name }) => (isEnumConstant ? name : []));

export const enumConstant = (decl: TypeDecl, name: string, at: Span): Literal => ({
  kind: 'literal',
  value: name,
  at,
  constantOf: decl,
});

export const constantsOf = (decl: TypeDecl, at: Span): Value[] =>
  constantNamesOf(decl).map((name) => enumConstant(decl, name, at));

/** The object behind a constant whose enum declares this member. Any other value is itself. */
export function withMember(ev: Evaluator, value: Value, name: string): Value {
  const decl = value.kind === 'literal' ? value.constantOf : undefined;
  if (!decl || value.kind !== 'literal' || !(ev.index.field(decl, name) ?? ev.index.methods(decl, name)[0]))
    return value;
  return ev.cellOf(staticsOf(ev, decl), String(value.value)).read() ?? value;
}

/** `kind.action`, where it is not known which constant `kind` is, and each has a function of its own there. */
export function codeOfAnyConstant(ev: Evaluator, { decl, home }: Obj, name: string, at: Span): Value | undefined {
  if (decl?.kind !== 'enum' || home || !ev.index.field(decl, name)) return undefined;
  const member = ev.readMember(oneOf(constantsOf(decl, at)), name, at);
  return holdsCode(member) ? member : undefined;
}
