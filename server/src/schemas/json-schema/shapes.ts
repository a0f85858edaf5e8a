import type { Node } from 'jsonc-parser';
import { getOrInsert } from '../../support/memo';
import { itemsOf } from '../json';
import type { Subschema } from './document';
import { keywordsOf, topicOfKeyword, typeNames, type Topic } from './keywords';

/**
 * The registry does not compare keywords. It first sorts them into shapes, each of one kind, and compares those.
 * `{"type": "string", "enum": ["a"]}` becomes an `allOf` of a string and an enum, and a list of types an `anyOf`.
 * It has one loader for the drafts up to 7 and another for the later ones, and the two differ in small ways.
 */

export type Combinator = 'allOf' | 'anyOf' | 'oneOf';

export interface Shape extends Subschema {
  readonly kind: Topic | Combinator | 'empty' | 'false' | 'boolean' | 'null' | 'enum' | 'const' | 'not' | '$ref';
  /** Those of its node's keywords that went into it. */
  readonly keywords: ReadonlyMap<string, Node>;
  /** The `type` that it was made for. Without one it lets values of other types pass. */
  readonly type?: string;
  readonly branches?: readonly Shape[];
  /** The later loader spills the parts of a branch among the other branches. This is the combinator without that. */
  readonly unspilt?: Shape;
  /** A combinator that the loader made, and nobody wrote. */
  readonly isImplied?: boolean;
  /** It stands for all of its node, and so has that node's custom keywords. */
  readonly isWhole?: boolean;
}

const combinators: readonly Combinator[] = ['allOf', 'anyOf', 'oneOf'];
const topics: readonly Topic[] = ['array', 'object', 'number', 'string', 'if'];

const shapes = new WeakMap<Node, Shape>();

export const shapeAt = ({ document, node }: Subschema): Shape =>
  getOrInsert(shapes, node, () => {
    const at = { document, node };
    if (node.type === 'boolean') return bare(at, node.value === true ? 'empty' : 'false');
    return { ...(document.draft === 2020 ? newerShape(at) : olderShape(at)), ...at, isWhole: true };
  });

/** The shape of a schema that stands inside this one. */
export const inner = ({ document }: Subschema, node: Node): Shape => shapeAt({ document, node });

export const bare = (
  { document, node }: Subschema,
  kind: Shape['kind'],
  keywords: Iterable<[string, Node]> = [],
): Shape => ({
  document,
  node,
  kind,
  keywords: new Map(keywords),
});

const implied = (at: Subschema, kind: Combinator, branches: readonly Shape[]): Shape => ({
  ...bare(at, kind),
  branches,
  isImplied: true,
});

const allOrOnly = (at: Subschema, parts: readonly Shape[]): Shape =>
  parts.length > 1 ? implied(at, 'allOf', parts) : (parts[0] ?? bare(at, 'empty'));

function typed(at: Subschema, value: Node, keywordsFor: (kind: Shape['kind']) => Iterable<[string, Node]>): Shape {
  const one = (name: Node): Shape => {
    const type = String(name.value);
    const known = typeNames.find((it) => it === type) ?? 'empty';
    const kind = known === 'integer' ? 'number' : known;
    return { ...bare(at, kind, keywordsFor(kind)), type };
  };
  return value.type === 'array' ? implied(at, 'anyOf', itemsOf(value).map(one)) : one(value);
}

const subshapes = (at: Subschema, list: Node): Shape[] => itemsOf(list).map((node) => inner(at, node));

/** A type takes the keywords that suit it, and those that are left make shapes of their own. */
function olderShape(at: Subschema): Shape {
  const { draft } = at.document;
  const keywords = [...keywordsOf(draft, at.node)];
  const about = (kind: Shape['kind']) => keywords.filter(([name]) => topicOfKeyword(draft, name) === kind);
  const parts = keywords.flatMap(([name, value]): Shape | [] => {
    if (name === 'type') return typed(at, value, about);
    if (name === 'enum' || name === 'const' || name === 'not' || name === '$ref')
      return bare(at, name, [[name, value]]);
    const kind = combinators.find((it) => it === name);
    return kind ? { ...bare(at, kind), branches: subshapes(at, value) } : [];
  });
  const taken = parts.flatMap((part) => (part.isImplied ? (part.branches ?? []) : part)).map(({ kind }) => kind);
  const strays = topics.filter((topic) => !taken.includes(topic) && about(topic).length > 0);
  return allOrOnly(at, [...parts, ...strays.map((topic) => bare(at, topic, about(topic)))]);
}

const isImplied = (shape: Shape, kind: Combinator): boolean => shape.kind === kind && shape.isImplied === true;

const flattened = (shape: Shape): readonly Shape[] => (isImplied(shape, 'allOf') ? (shape.branches ?? []) : [shape]);

function spilt(combinator: Shape): Shape {
  const branches = combinator.branches?.flatMap(flattened);
  const isAltered = combinator.kind !== 'allOf' && branches?.length !== combinator.branches?.length;
  return { ...combinator, branches, unspilt: isAltered ? combinator : undefined };
}

const canMerge = (one: Shape, other: Shape): boolean =>
  one.kind === other.kind && one.kind !== 'if' && topics.some((topic) => topic === one.kind);

const merged = (one: Shape, other: Shape): Shape => ({
  ...one,
  type: [one.type, other.type].includes('integer') ? 'integer' : (one.type ?? other.type),
  keywords: new Map([...one.keywords, ...other.keywords]),
});

function withPart(parts: readonly Shape[], part: Shape): readonly Shape[] {
  const index = parts.findIndex((it) => canMerge(it, part));
  return index < 0 ? [...parts, part] : parts.map((it, place) => (place === index ? merged(it, part) : it));
}

function joined(at: Subschema, one: Shape, other: Shape): Shape {
  if (canMerge(one, other)) return merged(one, other);
  for (const [list, part] of [
    [one, other],
    [other, one],
  ] as const) {
    const types = isImplied(list, 'anyOf') ? (list.branches ?? []) : [];
    if (types.some(({ kind }) => kind === part.kind)) return implied(at, 'anyOf', withPart(types, part));
  }
  return implied(at, 'allOf', [...flattened(one), ...flattened(other)].reduce(withPart, []));
}

const readLast = ['properties', 'patternProperties', 'unevaluatedItems', 'unevaluatedProperties'];

/** Each keyword makes a shape, and these are joined in the order in which they are written. */
function newerShape(at: Subschema): Shape {
  const keywords = keywordsOf(2020, at.node);
  const partOf = ([name, value]: [string, Node]): Shape | [] => {
    if (name === 'type') return typed(at, value, () => []);
    if (name === 'enum' || name === 'const' || name === 'not' || name === '$ref')
      return bare(at, name, [[name, value]]);
    const kind = combinators.find((it) => it === name);
    if (kind) return spilt({ ...bare(at, kind), branches: subshapes(at, value) });
    if (name === 'format') return implied(at, 'allOf', []);
    const topic = topicOfKeyword(2020, name);
    if (topic === 'if')
      return name === 'if'
        ? bare(
            at,
            topic,
            [...keywords].filter(([it]) => topicOfKeyword(2020, it) === topic),
          )
        : [];
    const isVoid = (name === 'properties' || name === 'patternProperties') && value.children?.length === 0;
    return topic && !isVoid ? bare(at, topic, [[name, value]]) : [];
  };
  const parts = [...keywords].sort(([a], [b]) => readLast.indexOf(a) - readLast.indexOf(b)).flatMap(partOf);
  const [first = implied(at, 'allOf', []), ...rest] = parts;
  return allOrOnly(at, flattened(rest.reduce((all, part) => joined(at, all, part), first)));
}
