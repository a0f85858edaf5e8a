import type { Fix } from '../../report/finding';
import type { Span } from '../../report/span';
import { once } from '../../support/memo';
import { canUndo } from '../facts';
import type { Mismatch, MismatchExplanation } from '../format';
import { itemsOf, keyNodeOf, member, printJson } from '../json';
import { inReadingOrder, inTimeOrder, type Direction } from '../settings';
import type { Pair } from '../source';
import { appendItems } from '../syntax/json-edits';
import { clip, listOf, quote } from '../wording';
import { renamesBetween } from './changes';
import { compareSchemas } from './compare';
import { contentModelOf, isOpen, valuesOf } from './content-model';
import type { Cause } from './difference';
import { anchorIn, rootOf, spanIn } from './document';
import { refOf, type JsonSchema } from './references';
import {
  fixOf,
  renamePropertyBack,
  restoreKeywords,
  restoreProperty,
  restoreSchema,
  unconstrained,
  withoutRequired,
  withRequired,
} from './repairs';
import type { Shape } from './shapes';

/** Puts the differences between two JSON Schemas into words, with their places and fixes. */

interface Told extends Pick<MismatchExplanation, 'origin' | 'reason' | 'advice' | 'timeline'> {
  readonly fixes?: () => Fix[];
}

/** A cause, with its two shapes in the order of time. */
interface Scene extends Cause, Pair<Shape> {
  readonly schema: JsonSchema;
  readonly isBackward: boolean;
  /** The property that holds it, in quotes. */
  readonly subject: string;
}

export function jsonMismatches(schemas: Pair<JsonSchema>, direction: Direction): Mismatch<JsonSchema>[] {
  const { reader, writer } = inReadingOrder(direction, schemas);
  const { document } = schemas.after;
  return compareSchemas(writer, reader).map(({ effect, cause, trail }) => {
    const told = once(() => {
      const step = trail.at(-1);
      const subject = step ? memberName(step.name) : 'the record';
      return tell({
        ...cause,
        ...inTimeOrder({ direction }, cause),
        schema: schemas.after,
        isBackward: direction === 'backward',
        subject,
      });
    });
    return {
      effect,
      explain() {
        const { origin, reason, advice, timeline } = told();
        const gateway = trail
          .map((step) => inTimeOrder({ direction }, step).after)
          .findLast((it) => it.document === document);
        const at = origin.file === document.source.file ? origin : anchorIn(gateway ?? rootOf(document));
        return { at, origin, reason, advice, timeline, key: `${cause.kind} ${cause.name}` };
      },
      fixes: (facts) => (canUndo(facts, schemas) || cause.kind === 'required' ? (told().fixes?.() ?? []) : []),
    };
  });
}

const memberName = (name: string): string => (/^\d+$/.test(name) ? `item ${name}` : quote(name));

export function describeShape(shape: Shape): string {
  const { kind, type, branches, node } = shape;
  if (branches && shape.isImplied) return branches.map(describeShape).join(kind === 'allOf' ? ' with ' : ' or ');
  if (branches) return `${kind} ${clip(branches.map(describeShape).join(', '))}`;
  if (kind === 'enum' || kind === 'const') return `the ${kind} ${clip([...valuesOf(shape)].join(', '))}`;
  if (kind === '$ref') return clip(refOf(node) ?? kind);
  if (kind === 'empty' || kind === 'false') return kind === 'empty' ? 'anything' : 'nothing';
  return type ?? listOf([...shape.keywords.keys()].map((keyword) => `"${keyword}"`));
}

function tell(scene: Scene): Told {
  const { kind, name, writer, reader, after, subject, schema } = scene;
  const keywordPlace = (keyword: string) => {
    const value = member(after.node, keyword);
    return value ? spanIn(after, keyNodeOf(value)) : anchorIn(after);
  };
  switch (kind) {
    case 'type':
      return {
        origin: anchorIn(after),
        reason: `${subject} is written as ${describeShape(writer)} and read as ${describeShape(reader)}`,
        fixes: () => restoreSchema(schema, scene, subject),
      };
    case 'keyword':
      return { origin: keywordPlace(name), reason: stricterKeyword(scene), fixes: () => keywordFixes(scene) };
    case 'branch':
      return {
        origin: keywordPlace(after.kind),
        reason:
          name === 'allOf'
            ? `their allOf asks more of ${subject} than its writer's does`
            : `${subject} is written in a form that no branch of their ${name} takes whole`,
      };
    case 'overlap':
      return {
        origin: anchorIn(after),
        reason: `${subject} can match two branches of their oneOf, which takes exactly one`,
      };
    case 'required':
      return newlyRequired(scene);
    case 'added-to-open':
      return addedToOpen(scene);
    case 'absent-from-closed':
      return absentFromClosed(scene);
  }
}

function stricterKeyword({ name, writer, reader, subject }: Scene): string {
  if (name === 'enum' || name === 'const') {
    const missing = [...valuesOf(writer)].filter((value) => !valuesOf(reader).has(value));
    return `${subject} can be ${clip(listOf(missing, 'or'))}, which they do not allow`;
  }
  const [written, read] = [writer, reader].map(({ document, node }) => {
    const value = member(node, name);
    return value ? `"${name}": ${clip(printJson(document.source, value))}` : `no "${name}"`;
  });
  return `${subject} is written under ${written} and read under ${read}`;
}

function keywordFixes(scene: Scene): Fix[] {
  const { name, after, before, isBackward, schema } = scene;
  const list = member(after.node, 'enum');
  if (name !== 'enum' || !isBackward || !list)
    return restoreKeywords(schema, scene, name === 'if' ? ['if', 'then', 'else'] : [name]);
  const missing = [...valuesOf(before)].filter((value) => !valuesOf(after).has(value));
  return fixOf(`Restore ${clip(listOf(missing))}`, [appendItems(after.document.source, list, missing)]);
}

/** The property in the new version, else its mention as required, else the list that it is gone from. */
function propertyPlace({ after, name }: Scene): Span {
  const property = contentModelOf(after).listed.get(name);
  if (property) return anchorIn(property);
  const mention = itemsOf(member(after.node, 'required')).find((item) => item.value === name);
  const list = member(after.node, 'properties');
  const place = mention ?? (list && keyNodeOf(list));
  return place ? spanIn(after, place) : anchorIn(after);
}

const openModelAdvice =
  'declare it without a type, or close the object with "additionalProperties": false in one version that is registered under NONE';

const openModelTimeline = (name: string): string[] => [
  `An object without "additionalProperties": false is open, so an old record may already hold ${name}, with any value.`,
  `The new schema limits what ${name} may be, so such a record would no longer be valid, optional or not.`,
  'The registry cannot know that nobody sent one. It also refuses to close an open object, so that takes one version under NONE.',
  'A closed object can gain optional properties under BACKWARD; an open one can under FORWARD.',
];

function renameFixes(scene: Scene): Fix[] {
  const rename = renamesBetween(scene).find(({ before, after }) => before === scene.name || after === scene.name);
  const property = rename && contentModelOf(scene.after).listed.get(rename.after);
  return rename && property ? [renamePropertyBack(scene.after, property.node, rename)] : [];
}

function newlyRequired(scene: Scene): Told {
  const { name, after, before, isBackward, schema } = scene;
  const property = contentModelOf(after).listed.get(name);
  const isAddedToOpen =
    isBackward &&
    property &&
    property.kind !== 'empty' &&
    isOpen(contentModelOf(before)) &&
    !contentModelOf(before).listed.has(name);
  const loosen = () =>
    isAddedToOpen
      ? fixOf(`Make ${quote(name)} optional and untyped, which an open object allows`, [
          unconstrained(property),
          ...withoutRequired(after, name),
        ])
      : fixOf(`Make ${quote(name)} optional`, withoutRequired(after, name));
  const restore = () =>
    fixOf(
      `Restore ${quote(name)} as required`,
      property ? withRequired(after, name) : restoreProperty(schema, scene, name, true),
    );
  return {
    origin: propertyPlace(scene),
    reason: `they require ${quote(name)}, which those records may lack`,
    timeline: isAddedToOpen ? openModelTimeline(quote(name)) : undefined,
    fixes: () => [...renameFixes(scene), ...(isBackward ? loosen() : restore())],
  };
}

function addedToOpen(scene: Scene): Told {
  const { after, isBackward, schema } = scene;
  const name = memberName(scene.name);
  const origin = propertyPlace(scene);
  if (!isBackward) {
    return {
      origin,
      reason: `${name} is removed from an open ${after.kind}, where a new record may now hold any value under that name`,
      fixes: () => fixOf(`Restore ${name}`, restoreProperty(schema, scene, scene.name, true)),
    };
  }
  const property = contentModelOf(after).listed.get(scene.name);
  const isObject = after.kind === 'object';
  return {
    origin,
    reason: `${name} is added to an open ${after.kind}, where an old record may already hold any value in its place`,
    advice: isObject ? openModelAdvice : undefined,
    timeline: isObject ? openModelTimeline(name) : undefined,
    fixes: () => [
      ...renameFixes(scene),
      ...fixOf(`Declare ${name} without a type: any value then passes`, property ? [unconstrained(property)] : []),
    ],
  };
}

function absentFromClosed(scene: Scene): Told {
  const { after, isBackward, schema } = scene;
  const name = memberName(scene.name);
  return {
    origin: propertyPlace(scene),
    reason: `their ${after.kind} is closed and does not list ${name}`,
    advice: isBackward ? 'keep it as an optional property' : undefined,
    fixes: () => [
      ...renameFixes(scene),
      ...(isBackward ? fixOf(`Keep ${name} as optional`, restoreProperty(schema, scene, scene.name, false)) : []),
    ],
  };
}
