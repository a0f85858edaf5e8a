import type { FieldDecl, FunctionDecl, Stmt, TypeDecl } from '../../ir/ir';
import { capitalised } from '../../support/casing';
import { asStatement, block, keptInField, memberOf, named, plainFunction } from '../ir-builders';
import { annotationOf } from '../../models/jvm/annotations';

/** The constructors and accessors that the compiler writes for a record, and Lombok for its annotations. */

export type Field = FieldDecl & { readonly isFinal: boolean };

function accessorsOf(owner: TypeDecl, field: Field, isRecord: boolean): FunctionDecl[] {
  // An empty span keeps a setter that nothing calls from counting as a writer of the field.
  const at = { ...field.at, end: field.at.start };
  const isAsked = (...names: string[]) => [owner, field].some((each) => annotationOf(each, ...names));
  const { name, type } = field;
  const isFlag = type?.name === 'boolean';
  const stem = capitalised(isFlag ? name.replace(/^is(?=[A-Z])/, '') : name);
  const getterName = isRecord ? name : (isFlag ? 'is' : 'get') + stem;
  const value = field.isStatic ? named(name, field.at) : memberOf({ kind: 'this', at: field.at }, name, field.at);
  const getter = plainFunction(getterName, [], at, () => ({ kind: 'return', at, value }));
  const chained: Stmt = { kind: 'return', at, value: { kind: 'this', at } };
  const setterBody = () => block([asStatement(keptInField(field)), chained], at);
  const setter = plainFunction(`set${stem}`, [{ at, name, type }], at, setterBody);
  const hasGetter = field.isStatic
    ? annotationOf(field, 'Getter')
    : isRecord || isAsked('Getter', 'Data') || annotationOf(owner, 'Value');
  return [
    ...(hasGetter ? [{ ...getter, returns: type }] : []),
    ...(!field.isFinal && isAsked('Setter', 'Data') ? [setter] : []),
  ].map((fn) => ({ ...fn, owner, isStatic: field.isStatic }));
}

function constructorOf(owner: TypeDecl, fields: readonly Field[]): FunctionDecl {
  const at = { ...owner.at, end: owner.at.start };
  const params = fields.map(({ at, name, type, annotations }) => ({ at, name, type, annotations }));
  const body = () => block(fields.map(keptInField).map(asStatement), at);
  return { ...plainFunction(owner.name, params, at, body), isConstructor: true, owner };
}

export function generatedMembers(owner: TypeDecl, fields: readonly Field[], isRecord: boolean): FunctionDecl[] {
  const isAllFinal = annotationOf(owner, 'FieldDefaults')?.args.some(({ name }) => name === 'makeFinal') === true;
  const open = fields.filter((field) => !field.isStatic && !(field.initial && (field.isFinal || isAllFinal)));
  const required = open.filter((field) => field.isFinal || isAllFinal || annotationOf(field, 'NonNull'));
  const generated = [
    ...(isRecord || annotationOf(owner, 'AllArgsConstructor', 'Value') ? [constructorOf(owner, open)] : []),
    ...(annotationOf(owner, 'RequiredArgsConstructor', 'Data') ? [constructorOf(owner, required)] : []),
    ...fields.flatMap((field) => accessorsOf(owner, field, isRecord)),
  ];
  return generated.filter(
    (fn) => !owner.methods.some(({ name, params }) => name === fn.name && params.length === fn.params.length),
  );
}
