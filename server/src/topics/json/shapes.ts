import type { Annotation, FieldDecl, TypeDecl, TypeRef } from '../../ir/ir';
import { lastName, nodesIn } from '../../ir/walk';
import type { ProgramIndex } from '../../index/program-index';
import type { Span } from '../../report/span';
import { wordsOf } from '../../schemas/names';
import type { JsonObject, JsonProperty } from '../summary';
import {
  aliasing,
  converts,
  ignores,
  isParameter,
  listTypes,
  optionalTypes,
  scalarKindOf,
  type JsonLibrary,
} from './libraries';

/** How a property's name is spelt on the wire. */
export type Spelling = 'asWritten' | 'camel' | 'snake' | 'unseen';

interface Codec {
  readonly library: JsonLibrary;
  readonly spelling: Spelling;
  readonly index: ProgramIndex;
}

const MAX_DEPTH = 4;

/** The policy that one of these names stands for, if any does. */
export function spellingIn(names: readonly string[]): Spelling | undefined {
  if (names.some((name) => /upper|kebab/i.test(name))) return 'unseen';
  if (names.some((name) => /snake/i.test(name))) return 'snake';
  return names.some((name) => /camel|^Web$/i.test(name)) ? 'camel' : undefined;
}

function spelt(name: string, spelling: Spelling): string {
  if (spelling === 'snake') return wordsOf(name).join('_');
  return spelling === 'camel' ? name.replace(/^\p{Lu}(?:\p{Lu}(?!\p{Ll}))*/u, (head) => head.toLowerCase()) : name;
}

const nodesOf = (annotations: readonly Annotation[]) =>
  annotations.flatMap(({ args }) => args.flatMap(({ value }) => nodesIn(value)));

const textsOf = (annotations: readonly Annotation[]): { text: string; at: Span }[] =>
  nodesOf(annotations).flatMap((node) =>
    node.kind === 'literal' && typeof node.value === 'string' ? { text: node.value, at: node.at } : [],
  );

/** An annotation goes on a line of its own where the declaration starts one, and else just before it. */
function namingOf(field: FieldDecl, owner: TypeDecl, { library, index }: Codec): JsonProperty['naming'] {
  if (!library.renaming) return undefined;
  const { file, start } = field.at;
  const { namespace, name: rename } = library.renaming;
  const module = index.modules.module(file);
  const isImported =
    module?.imports?.some(({ local, from }) => local === rename || (local === '*' && from === namespace)) === true ||
    (library.kind === 'csharp' && module?.uses.includes(namespace) === true);
  const inHead = isParameter(field, owner);
  const [open, close] = library.renaming.annotate(isImported ? rename : `${namespace}.${rename}`, inHead);
  const [before, after] = [`${open}"`, `"${close}`];
  if (inHead) return { at: { file, start, end: start }, before, after: `${after} ` };

  const text = index.modules.text(file);
  const lineStart = text.lastIndexOf('\n', start - 1) + 1;
  const [, earlier = '', indent = ''] = /^(.*[;{}])?(\s*)/.exec(text.slice(lineStart, start)) ?? [];
  const offset = lineStart + earlier.length + indent.length;
  const gap = earlier === '' ? (text.includes('\r\n') ? '\r\n' : '\n') + indent : ' ';
  return { at: { file, start: offset, end: offset }, before, after: after + gap };
}

function contentOf(
  type: TypeRef | undefined,
  file: string,
  codec: Codec,
  outer: readonly TypeDecl[],
): Pick<JsonProperty, 'kind' | 'nested'> {
  if (!type) return { kind: undefined };
  if (optionalTypes.test(type.name)) return contentOf(type.args[0], file, codec, outer);
  if (listTypes.test(type.name)) {
    const { kind, nested } = contentOf(type.args[0], file, codec, outer);
    return { kind: kind && `a list, each item ${kind}`, nested };
  }
  const decl = codec.index.resolve(type, file);
  if (!decl) return { kind: scalarKindOf(type.name) };
  const nested = shapeOf(decl, codec, outer);
  return { kind: nested && 'an object', nested };
}

function nameAt({ at, name }: FieldDecl, { index }: Codec): Span {
  const text = index.source(at);
  const offset = [...text.matchAll(/"[^"]*"|\w+|[{=]/g)]
    .filter((_, position, all) => !all.slice(0, position).some(({ 0: word }) => word === '{'))
    .findLast(({ 0: word }) => word === name)?.index;
  return offset === undefined ? at : { ...at, start: at.start + offset, end: at.start + offset + name.length };
}

/** Undefined for a type that is no object on the wire, or that a converter of its own writes. */
export function shapeOf(decl: TypeDecl, codec: Codec, outer: readonly TypeDecl[] = []): JsonObject | undefined {
  const { library, index } = codec;
  const lineage = index.lineage(decl).filter(({ kind }) => kind !== 'interface' || library.isStructural);
  const ownAnnotations = lineage.flatMap(({ annotations }) => annotations ?? []);
  const isConverted = (annotations: readonly Annotation[]) => annotations.some(({ name }) => converts.test(name));
  if (decl.kind === 'enum' || lineage.length === 0 || outer.includes(decl) || outer.length > MAX_DEPTH)
    return undefined;
  if (isConverted(ownAnnotations) || library.isOpaque?.(lineage, index)) return undefined;
  const policies = nodesOf(ownAnnotations).flatMap((node) =>
    node.kind === 'type' ? node.type.name : (lastName(node) ?? []),
  );
  const spelling = spellingIn(policies) ?? codec.spelling;

  const properties = lineage.flatMap((owner) =>
    library.members(owner, index).flatMap((member): JsonProperty | [] => {
      const { field, name } = member;
      const { annotations = [], type } = field;
      // With a condition, it is left out only where it has no value.
      if (annotations.some((each) => ignores.test(each.name) && each.args.length === 0)) return [];
      const renames = annotations.filter((each) => each.name === library.renaming?.name);
      const [stated, ...alternates] = textsOf(renames);
      const constant = renames.flatMap(({ args }) => args).find((arg) => arg.name === undefined && !stated)?.value;
      const content = contentOf(type, field.at.file, codec, [...outer, decl]);
      const canName = renames.length === 0 && spelling !== 'unseen';
      const aliases = [...alternates, ...textsOf(annotations.filter((each) => each.name === aliasing))];
      const renaming = stated && { at: stated.at, before: '"', after: '"' };
      return {
        name: field.name,
        at: nameAt(field, codec),
        ...(member.isConverted === true || isConverted(annotations) ? { kind: undefined } : content),
        // A constant's name stands for its value.
        wireName: stated?.text ?? (constant && lastName(constant)) ?? spelt(name, spelling),
        aliases: aliases.map(({ text }) => text),
        naming: member.naming ?? renaming ?? (canName ? namingOf(field, owner, codec) : undefined),
      };
    }),
  );
  const at = nameAt({ ...decl, isStatic: false, writers: 'nobody' }, codec);
  return { name: decl.name, at, properties, isSpellingUnseen: spelling === 'unseen', ignoresCase: library.ignoresCase };
}
