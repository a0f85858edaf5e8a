import type { Annotation, Argument, FieldDecl, TypeDecl } from '../../../ir/ir';
import type { ProgramIndex } from '../../../index/program-index';
import { annotationOf, attributeOf } from '../annotations';

/** An annotation of the workspace stands for those on its own declaration, as Spring reads it. */

const MAX_DEPTH = 4;

interface Annotated {
  readonly annotations?: readonly Annotation[];
}

/** The attribute of `base` that an element sets: the one that `@AliasFor` names, or its namesake. */
function aliasOf(element: FieldDecl, base: Annotation): string | undefined {
  const alias = annotationOf(element, 'AliasFor');
  const [owner, attribute] = [attributeOf(alias, 'annotation'), attributeOf(alias, 'attribute', 'value')];
  if (owner?.kind !== 'type') return element.name === 'value' ? undefined : element.name;
  if (owner.type.name !== base.name) return undefined;
  return attribute?.kind === 'literal' ? String(attribute.value) : element.name;
}

function inPlaceOf(use: Annotation, decl: TypeDecl, base: Annotation): Annotation {
  const given = decl.fields.flatMap((element): Argument[] => {
    const [name, value] = [aliasOf(element, base), attributeOf(use, element.name) ?? element.initial?.()];
    // An empty default means that the attribute is not set.
    const isBlank =
      value?.kind === 'literal' ? value.value === '' : value?.kind === 'list' && value.entries.length === 0;
    return name && value && !isBlank ? [{ name, value }] : [];
  });
  return { at: use.at, name: base.name, args: [...given, ...base.args] };
}

function expanded(index: ProgramIndex, annotation: Annotation, file: string, depth: number): Annotation[] {
  const decl = depth < MAX_DEPTH ? index.resolve({ name: annotation.name, args: [] }, file) : undefined;
  if (!decl || index.modelled.has(decl.namespace)) return [annotation];
  return (decl.annotations ?? []).flatMap((base) =>
    expanded(index, inPlaceOf(annotation, decl, base), decl.at.file, depth + 1),
  );
}

export const annotationsOn = (index: ProgramIndex, holder: Annotated | undefined): Annotation[] =>
  (holder?.annotations ?? []).flatMap((annotation) => expanded(index, annotation, annotation.at.file, 0));

/** The names of the workspace's annotations that are built on this one. */
export function namesBuiltOn(index: ProgramIndex, name: string, depth = 0): string[] {
  const direct = (depth < MAX_DEPTH ? index.filesWith(`@${name}`) : [])
    .filter((file) => index.modules.has(file, '@interface'))
    .flatMap((file) => index.modules.module(file)?.types ?? [])
    .flatMap((decl) => (decl.kind === 'interface' && annotationOf(decl, name) ? decl.name : []));
  return direct.flatMap((each) => [each, ...namesBuiltOn(index, each, depth + 1)]);
}
