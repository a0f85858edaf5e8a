import type { FieldDecl, TypeDecl } from '../../ir/ir';
import type { ProgramIndex } from '../../index/program-index';
import type { JsonLibrary, JsonMember } from './libraries';

/** Go's `encoding/json`, and the libraries that follow it. */

const isEmbedded = ({ annotations = [] }: FieldDecl): boolean => annotations.some(({ args }) => args.length === 0);

function tagOf({ annotations = [] }: FieldDecl) {
  const value = annotations.find(({ name }) => name === 'json')?.args[0]?.value;
  const text = value?.kind === 'literal' ? String(value.value) : '';
  const [name = '', ...options] = text.split(',');
  return { text, name, options, at: value?.at };
}

/** The name goes into the field's `json` tag, else beside its other tags, else into a new one after its type. */
function namingOf(field: FieldDecl, index: ProgramIndex): JsonMember['naming'] {
  const { file, end } = field.at;
  const { at, name } = tagOf(field);
  if (at) return { at: { file, start: at.start + 1, end: at.start + 1 + name.length }, before: '', after: '' };
  const last = field.annotations?.at(-1)?.at.end;
  if (last !== undefined) return { at: { file, start: last, end: last }, before: ' json:"', after: '"' };
  const text = index.modules.text(file);
  // In `Width, Height int` a tag would be that of both.
  const isAlone = !/,\s*$/.test(text.slice(Math.max(0, field.at.start - 8), field.at.start));
  const type = isAlone
    ? /^[ \t]+[\w.*[\]]+(?=[ \t]*(?:\r?\n|\/\/|[;}]))/.exec(text.slice(end, end + 200))?.[0]
    : undefined;
  return type === undefined
    ? undefined
    : { at: { file, start: end + type.length, end: end + type.length }, before: ' `json:"', after: '"`' };
}

/** Without a name in its tag, the fields of an embedded struct stand among those of its holder. */
const isInlined = (field: FieldDecl): boolean => isEmbedded(field) && tagOf(field).name === '';

const inlinedIn = (type: TypeDecl, index: ProgramIndex) =>
  type.fields.filter(isInlined).map((field) => field.type && index.resolve(field.type, field.at.file));

function structMembers(type: TypeDecl, index: ProgramIndex, outer: readonly TypeDecl[] = []): JsonMember[] {
  const own = type.fields.flatMap((field): JsonMember | [] => {
    const { text, name, options } = tagOf(field);
    if (text === '-' || isInlined(field) || !/^\p{Lu}/u.test(field.name)) return [];
    return { field, name: name || field.name, naming: namingOf(field, index), isConverted: options.includes('string') };
  });
  const inner = inlinedIn(type, index).flatMap((it) =>
    it && !outer.includes(it) ? structMembers(it, index, [...outer, type]) : [],
  );
  return [...own, ...inner.filter(({ name }) => !own.some((it) => it.name === name))];
}

export const goJson: JsonLibrary = {
  kind: 'go',
  members: structMembers,
  ignoresCase: true,
  isOpaque: (lineage, index) =>
    lineage.some(
      (type) =>
        type.fields.length === 0 ||
        type.methods.some(({ name }) => /^(?:Unm|M)arshal(?:JSON|Text)$/.test(name)) ||
        inlinedIn(type, index).includes(undefined),
    ),
};
