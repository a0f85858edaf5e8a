import type { FieldDecl, TypeDecl } from '../../ir/ir';
import type { ProgramIndex } from '../../index/program-index';
import type { JsonLibrary, JsonMember } from './libraries';

/** `JSON.stringify` on a TypeScript type, and Python's pydantic models and dataclasses. */

const hasMethod = (lineage: readonly TypeDecl[], names: RegExp): boolean =>
  lineage.some(({ methods }) =>
    methods.some(({ name, annotations = [] }) => [{ name }, ...annotations].some((it) => names.test(it.name))),
  );

/** A base that is not at hand may hold any property, as `Omit<Order, 'id'>` does. */
const outsideBases = (lineage: readonly TypeDecl[], index: ProgramIndex): string[] =>
  lineage.flatMap(({ bases, at }) => bases.flatMap((base) => (index.resolve(base, at.file) ? [] : base.name)));

const isStored = ({ isStatic, getter }: FieldDecl): boolean => !isStatic && !getter;

const hasNoFields = (lineage: readonly TypeDecl[]): boolean => lineage.every(({ fields }) => fields.length === 0);

export const typescriptJson: JsonLibrary = {
  kind: 'typescript',
  isStructural: true,
  members: ({ fields }) =>
    fields.filter((it) => isStored(it) && !it.name.startsWith('#')).map((field) => ({ field, name: field.name })),
  isOpaque: (lineage, index) =>
    hasNoFields(lineage) || hasMethod(lineage, /^toJSON$/) || outsideBases(lineage, index).length > 0,
};

const modelFields = ({ fields }: TypeDecl): FieldDecl[] =>
  fields.filter((it) => isStored(it) && it.type && it.type.name !== 'ClassVar' && !/^_|^model_config$/.test(it.name));

function aliased(field: FieldDecl): JsonMember {
  const alias = field.annotations?.find(({ name }) => name === 'alias')?.args[0]?.value;
  if (alias?.kind !== 'literal') return { field, name: field.name };
  return { field, name: String(alias.value), naming: { at: alias.at, before: '"', after: '"' } };
}

const python = {
  kind: 'python',
  isOpaque(lineage, index) {
    const bases = outsideBases(lineage, index);
    const isModel =
      bases.length > 0 && bases.every((name) => /^(?:BaseModel|SQLModel|TypedDict|object)$|dataclass/i.test(name));
    return !isModel || hasMethod(lineage, /^model_(?:serializer|validator|dump\w*)$|^root_validator$/);
  },
} satisfies Partial<JsonLibrary>;

/** Pydantic reads a field by its alias, and writes it so only when it is asked to. */
export const pythonJson: readonly JsonLibrary[] = [
  { ...python, signs: /^by_alias$|^loads$|validate|^parse_/, members: (type) => modelFields(type).map(aliased) },
  { ...python, members: (type) => modelFields(type).map((field) => ({ field, name: field.name })) },
];
