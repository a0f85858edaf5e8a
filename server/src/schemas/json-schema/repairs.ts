import type { Node } from 'jsonc-parser';
import type { Fix } from '../../report/finding';
import type { Edit } from '../../report/span';
import { itemsOf, keyNodeOf, member, membersOf, printJson } from '../json';
import type { Pair, Written } from '../source';
import { appendItems, insertItems, jsonList, removeItems, setMembers } from '../syntax/json-edits';
import { replace } from '../syntax/layout';
import { clip, quote } from '../wording';
import { namesIn } from './content-model';
import type { Subschema } from './document';
import { objectsIn, refOf, type JsonSchema } from './references';

/** The fixes for a JSON Schema. */

const asWritten = ({ document, node }: Subschema): Written => ({ source: document.source, node });

/** Old text can come back only if what it refers to is still there. */
function textFor(schema: JsonSchema, home: Subschema, from: Subschema, node: Node): string | undefined {
  const refs = [...objectsIn(node)].filter((it) => refOf(it) !== undefined);
  const isWhole = refs.every(
    (ref) => schema.follow({ document: home.document, node: { ...ref, parent: home.node } }) !== 'dangling',
  );
  return isWhole ? printJson(from.document.source, node) : undefined;
}

/** A removed property is compared with the schema that now covers it, which was never its own. */
const areCounterparts = ({ before, after }: Pair<Subschema>): boolean =>
  keyNodeOf(before.node).value === keyNodeOf(after.node).value;

/** Gives keywords their old values, or takes them away where they had none. */
export function restoreKeywords(
  schema: JsonSchema,
  { before, after }: Pair<Subschema>,
  keywords: readonly string[],
): Fix[] {
  if (!areCounterparts({ before, after })) return [];
  const values: Record<string, string | undefined> = {};
  for (const keyword of keywords) {
    const old = member(before.node, keyword);
    values[keyword] = old && textFor(schema, after, before, old);
    if (old && values[keyword] === undefined) return [];
  }
  const [first = ''] = keywords;
  const title = values[first] === undefined ? `Remove "${first}"` : `Restore "${first}": ${clip(values[first])}`;
  const edits = after.node.type === 'object' ? setMembers(asWritten(after), values) : [];
  return edits.length > 0 ? [{ title, edits }] : [];
}

const notes = ['title', 'description', '$comment', 'examples'];

/** Puts a schema back as it was, but for its notes. One that holds other schemas is left to the user. */
export function restoreSchema(schema: JsonSchema, { before, after }: Pair<Subschema>, name: string): Fix[] {
  const holdsMore = ['properties', 'definitions', '$defs'].some((keyword) => member(after.node, keyword));
  const text =
    holdsMore || !after.node.parent || !areCounterparts({ before, after })
      ? undefined
      : textFor(schema, after, before, before.node);
  if (text === undefined) return [];
  const { source } = after.document;
  const ownNotes = [...membersOf(after.node)].filter(([key]) => notes.includes(key));
  const olds = [...membersOf(before.node)].filter(([key]) => !notes.includes(key));
  const members = [...olds.map(printedMember(before)), ...ownNotes.map(printedMember(after))];
  const edits = [replace(source, after.node, before.node.type === 'object' ? `{${members.join(', ')}}` : text)];
  return [{ title: `Restore the old type of ${name}`, edits }];
}

const printedMember =
  ({ document }: Subschema) =>
  ([key, value]: [string, Node]): string =>
    `${JSON.stringify(key)}: ${printJson(document.source, value)}`;

export function withoutRequired({ document, node }: Subschema, name: string): Edit[] {
  const list = member(node, 'required');
  if (!list) return [];
  // Draft 4 allows no empty list.
  const isLast = itemsOf(list).every((item) => item.value === name);
  return isLast
    ? setMembers({ source: document.source, node }, { required: undefined })
    : removeItems(document.source, list, (item) => item.value === name);
}

export function withRequired(owner: Subschema, name: string): Edit[] {
  const [list, text] = [member(owner.node, 'required'), JSON.stringify(name)];
  if (namesIn(list).includes(name)) return [];
  return list
    ? [appendItems(owner.document.source, list, [text])]
    : setMembers(asWritten(owner), { required: jsonList([text]) });
}

/** The registry takes a new property on an open object only if its schema says nothing of its values. */
export function unconstrained(property: Subschema): Edit {
  const members = [...membersOf(property.node)].filter(([key]) => notes.includes(key)).map(printedMember(property));
  return replace(property.document.source, property.node, `{${members.join(', ')}}`);
}

/** Declares a removed property again, and requires it if it was required and `asRequired` is set. */
export function restoreProperty(
  schema: JsonSchema,
  { before, after }: Pair<Subschema>,
  name: string,
  asRequired: boolean,
): Edit[] {
  const [olds, list] = [before, after].map(({ node }) => member(node, 'properties'));
  const old = olds && member(olds, name);
  const text = old && textFor(schema, after, before, old);
  if (!list || text === undefined) return [];
  const isRequired = asRequired && namesIn(member(before.node, 'required')).includes(name);
  const earlier = [...membersOf(olds ?? list).keys()];
  const place = Math.min(earlier.indexOf(name), list.children?.length ?? 0);
  return [
    insertItems(after.document.source, list, place, [`${JSON.stringify(name)}: ${text}`]),
    ...(isRequired ? withRequired(after, name) : []),
  ];
}

export function renamePropertyBack(owner: Subschema, property: Node, { before, after }: Pair<string>): Fix {
  const mentions = itemsOf(member(owner.node, 'required')).filter((item) => item.value === after);
  const edits = [keyNodeOf(property), ...mentions].map((node) =>
    replace(owner.document.source, node, JSON.stringify(before)),
  );
  return { title: `Rename ${quote(after)} back to ${quote(before)}`, edits };
}

export const fixOf = (title: string, edits: readonly Edit[]): Fix[] => (edits.length > 0 ? [{ title, edits }] : []);
