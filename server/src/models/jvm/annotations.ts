import type { Annotation, Expr } from '../../ir/ir';

/** Reading the annotations of lowered Java. */

interface Annotated {
  readonly annotations?: readonly Annotation[];
}

export const annotationOf = (holder: Annotated | undefined, ...names: string[]): Annotation | undefined =>
  holder?.annotations?.find(({ name }) => names.includes(name));

/** The first of these attributes that is given; one with no name is `value`. */
export const attributeOf = (annotation: Annotation | undefined, ...names: string[]): Expr | undefined =>
  names.map((name) => annotation?.args.find((arg) => (arg.name ?? 'value') === name)?.value).find(Boolean);

/** An attribute may be given one value or a list of them. */
export const elementsOf = (attribute: Expr | undefined): Expr[] =>
  attribute?.kind === 'list' ? attribute.entries.map(({ value }) => value) : attribute ? [attribute] : [];
