import { sourceKindOf } from '../../frontends/catalog';
import type { FieldDecl, TypeDecl } from '../../ir/ir';
import { anyOf } from '../../engine/library/table';
import type { ProgramIndex } from '../../index/program-index';
import type { JsonProperty } from '../summary';
import { goJson } from './go-json';
import { pythonJson, typescriptJson } from './script-json';

/** How each JSON library names a class's properties on the wire. */
export interface JsonLibrary {
  readonly kind: string;
  /** The calls and serializer classes by which it is known; the last of a language stands for any other. */
  readonly signs?: RegExp;
  /** The annotation that sets a wire name, where the library has one. */
  readonly renaming?: Renaming;
  /** The properties that a type itself declares. */
  members(type: TypeDecl, index: ProgramIndex): JsonMember[];
  /** Its types say only what a value is like, so that an interface is as good as a class. */
  readonly isStructural?: boolean;
  /** Whether something other than the fields of these types, a type and its bases, decides their JSON. */
  isOpaque?(lineage: readonly TypeDecl[], index: ProgramIndex): boolean;
  /** It matches names in any case when it reads. */
  readonly ignoresCase?: boolean;
}

export interface Renaming {
  readonly namespace: string;
  readonly name: string;
  /** How the annotation is written around the quoted name. */
  annotate(name: string, isParameter: boolean): readonly [before: string, after: string];
}

export interface JsonMember {
  readonly field: FieldDecl;
  /** The name that the library derives for it. */
  readonly name: string;
  readonly naming?: JsonProperty['naming'];
  /** Its type does not tell what kind of JSON value it is. */
  readonly isConverted?: boolean;
}

export const ignores = anyOf('JsonIgnore(Attribute)? IgnoreDataMember JsonExtensionData JsonAnySetter JsonUnwrapped');
export const converts = anyOf('JsonConverter JsonNumberHandling Json(Serialize|Deserialize|Format|Adapter|Value)');
export const aliasing = 'JsonAlias';

/** Text that sets a naming policy for a whole application. */
export const setsNaming =
  /Naming_?(Policy|Strateg)|naming-strategy|ContractResolver|JsonSerializerDefaults\.Web|alias_generator/i;

export const isParameter = ({ at }: FieldDecl, { methods }: TypeDecl): boolean =>
  methods.some((fn) => fn.isConstructor && fn.params.some((param) => param.at.start === at.start));

const instanceFields = ({ fields }: TypeDecl) => fields.filter(({ isStatic }) => !isStatic);

const dotnet = {
  kind: 'csharp',
  members: (type) =>
    instanceFields(type)
      .filter(({ writers, name }) => writers === 'anyone' || /^\p{Lu}/u.test(name))
      .map((field) => ({ field, name: field.name })),
} satisfies Partial<JsonLibrary>;

const attribute = (namespace: string, name: string): Renaming => ({
  namespace,
  name,
  annotate: (spelt, inHead) => [`[${inHead ? 'property: ' : ''}${spelt}(`, ')]'],
});

const annotation = (namespace: string, name: string): Renaming => ({
  namespace,
  name,
  annotate: (spelt) => [`@${spelt}(`, ')'],
});

/** Jackson goes by getters, so renaming only the field behind one changes nothing. */
function beanMembers(type: TypeDecl): JsonMember[] {
  const fields = instanceFields(type);
  const getters = type.methods.flatMap((fn) => {
    const stem = fn.isStatic || fn.params.length > 0 ? undefined : /^(?:get|is)(\p{Lu}.*)/u.exec(fn.name)?.[1];
    return stem === undefined ? [] : { fn, name: stem.replace(/^\p{Lu}+/u, (head) => head.toLowerCase()) };
  });
  const byGetter = getters.map(({ fn, name }) => {
    const own = fields.find((field) => [name, fn.name].some((each) => each.toLowerCase() === field.name.toLowerCase()));
    const annotations = [...(own?.annotations ?? []), ...(fn.annotations ?? [])];
    const field: FieldDecl = own ?? { at: fn.at, name, type: fn.returns, isStatic: false, writers: 'nobody' };
    return { own, name, field: { ...field, annotations } };
  });
  const isShown = (field: FieldDecl) =>
    getters.length === 0 ||
    field.writers === 'anyone' ||
    isParameter(field, type) ||
    field.annotations?.some(({ name }) => name === 'JsonProperty');
  const bare = fields.filter((field) => isShown(field) && !byGetter.some(({ own }) => own === field));
  return [...byGetter, ...bare.map((field) => ({ field, name: field.name }))];
}

const libraries: readonly JsonLibrary[] = [
  { ...dotnet, signs: /^(Serialize|Deserialize)Object$/, renaming: attribute('Newtonsoft.Json', 'JsonProperty') },
  { ...dotnet, renaming: attribute('System.Text.Json.Serialization', 'JsonPropertyName') },
  {
    kind: 'java',
    signs: /^(to|from)Json$/,
    renaming: annotation('com.google.gson.annotations', 'SerializedName'),
    members: (type) => instanceFields(type).map((field) => ({ field, name: field.name })),
  },
  { kind: 'java', renaming: annotation('com.fasterxml.jackson.annotation', 'JsonProperty'), members: beanMembers },
  typescriptJson,
  ...pythonJson,
  goJson,
];

export const jsonLibraryOf = (file: string, calls: readonly string[]): JsonLibrary | undefined =>
  libraries.find(
    ({ kind, signs }) =>
      kind === sourceKindOf(file)?.id.replace('kotlin', 'java') && (!signs || calls.some((call) => signs.test(call))),
  );

const scalarKinds: readonly (readonly [kind: string, names: RegExp])[] = [
  ['a whole number', anyOf('u?(int\\d*|long|short) s?byte U?Int(16|32|64) Integer Long Short Byte BigInteger')],
  ['a fraction', anyOf('[Dd]ouble [Ff]loat\\d* number [Dd]ecimal Single BigDecimal')],
  ['true or false', anyOf('bool [Bb]oolean')],
  [
    'text',
    anyOf('[Ss]tring str datetime char Character Guid UUID Uri URI DateTime(Offset)? DateOnly TimeOnly TimeSpan'),
  ],
];

export const scalarKindOf = (typeName: string): string | undefined =>
  scalarKinds.find(([, names]) => names.test(typeName))?.[0];

export const listTypes = anyOf(
  'I?(ReadOnly|Immutable)?(List|Collection|Set|Array) IEnumerable (Array|Linked)List HashSet \\[\\] list Sequence',
);
export const optionalTypes = anyOf('Nullable Optional');
