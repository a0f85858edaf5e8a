import type { Mismatch } from '../format';
import type { JsonSchema } from './references';
import type { Shape } from './shapes';

export type Effect = Mismatch['effect'];

/** What a reader's shape asks for that a writer's does not promise. */
export interface Cause {
  /**
   * `keyword`: the reader's keyword `name` is stricter. `required`, `added-to-open` and `absent-from-closed` are about
   * the property or position `name`. `branch`: no branch takes all that the writer's does. `overlap`: two do.
   */
  readonly kind: 'type' | 'keyword' | 'required' | 'added-to-open' | 'absent-from-closed' | 'branch' | 'overlap';
  readonly name: string;
  readonly writer: Shape;
  readonly reader: Shape;
}

export interface Difference {
  readonly effect: Effect;
  readonly cause: Cause;
  /** The properties that lead to it, outermost first. */
  readonly trail: readonly { readonly name: string; readonly writer: Shape; readonly reader: Shape }[];
}

/** A writer's shape and a reader's, with the means to compare what is inside them. */
export interface Shapes {
  readonly writer: Shape;
  readonly reader: Shape;
  readonly schemas: { readonly writer: JsonSchema; readonly reader: JsonSchema };
  compare(writer: Shape, reader: Shape): readonly Difference[];
  /** For a comparison in which the reader's schema is the one that writes. */
  reversed(): Pick<Shapes, 'compare'>;
}

export const differ = (
  { writer, reader }: Pick<Shapes, 'writer' | 'reader'>,
  kind: Cause['kind'],
  name = '',
  effect: Effect = 'refused',
): Difference[] => [{ effect, cause: { kind, name, writer, reader }, trail: [] }];

export const isRefused = (differences: readonly Difference[]): boolean =>
  differences.some(({ effect }) => effect !== 'unnoticed');

/** For what lies where the registry does not look. */
export const unnoticed = (differences: readonly Difference[]): Difference[] =>
  differences.map((it) => ({ ...it, effect: 'unnoticed' }));
