import type { Fix } from '../../../report/finding';
import type { Edit } from '../../../report/span';
import { member, printJson } from '../../json';
import { encloses, type Pair } from '../../source';
import { appendItems, insertItems, jsonList } from '../../syntax/json-edits';
import { replace } from '../../syntax/layout';
import { listOf, quote } from '../../wording';
import { formerPosition } from '../evolution/changes';
import { symbolsMissingFrom } from '../evolution/resolution';
import type { AvroType, EnumType, Field, NamedType, RecordType, Reference, Schema } from '../model';
import { describeType } from '../wording';
import { notationOf } from './notation';

const json = (text: string): string => JSON.stringify(text);

function addAlias(owner: Field | NamedType, alias: string): Edit[] {
  const list = member(owner.node, 'aliases');
  return list
    ? [appendItems(owner.source, list, [json(alias)])]
    : notationOf(owner).setMembers(owner, { aliases: jsonList([json(alias)]) });
}

export const addFieldAlias = ({ before, after }: Pair<Field>): Fix => ({
  title: `Add the alias ${quote(before.name)}, so that old records keep their values`,
  edits: addAlias(after, before.name),
});

/** The members that take these names out of a field's aliases. */
export function withoutAliases(field: Field, names: readonly string[]): { aliases?: string } {
  const rest = field.aliases.filter((alias) => !names.includes(alias));
  if (rest.length === field.aliases.length) return {};
  return { aliases: rest.length > 0 ? jsonList(rest.map(json)) : undefined };
}

const makeOptional = (field: Field): Fix => ({
  title: `Make ${quote(field.name)} optional: records without it read as null`,
  edits: notationOf(field).makeOptional(field),
});

export const setDefault = (field: Field, value: string): Fix => ({
  title: `Default ${quote(field.name)} to ${value}: records without it read as ${value}`,
  edits: notationOf(field).setMembers(field, { default: value }),
});

const emptyValues: Partial<Record<AvroType['kind'], string>> = {
  boolean: 'false',
  int: '0',
  long: '0',
  float: '0.0',
  double: '0.0',
  string: '""',
  bytes: '""',
  array: '[]',
  map: '{}',
};

export function emptyDefault(schema: Schema, field: Field): Fix[] {
  const type = schema.resolve(field.type);
  const empty = type.kind === 'enum' && type.default !== undefined ? json(type.default) : emptyValues[type.kind];
  return empty === undefined ? [] : [setDefault(field, empty)];
}

/** The nullable form comes first, because any other default is a value that nobody sent. */
export const giveDefault = (schema: Schema, field: Field): Fix[] => [
  makeOptional(field),
  ...emptyDefault(schema, field),
];

/** The members that give a field its old type and default again. */
function oldTypeAndDefault(schemas: Pair<Schema>, { before, after }: Pair<Field>) {
  const { node } = after.type;
  const destination = { schema: schemas.after, source: after.source, beside: node, replacing: node };
  return {
    type: notationOf(after).transplant(before.type, schemas.before, destination),
    default: before.default && printJson(before.source, before.default),
  };
}

/** Whether a type's text can go without leaving a name that is used elsewhere undefined. */
function canReplace({ document }: Schema, { node }: AvroType, newText: string): boolean {
  const isInside = (type: AvroType) => encloses(node, type.node.offset);
  return [...document.bindings].every(
    ([reference, target]) => isInside(reference) || !isInside(target) || newText.includes(`${target.name}"`),
  );
}

/** Gives a field its old name, type and default, and keeps the rest, such as its doc. */
export function revertField(schemas: Pair<Schema>, fields: Pair<Field>): Fix[] {
  const { before, after } = fields;
  const old = oldTypeAndDefault(schemas, fields);
  if (old.type === undefined || !canReplace(schemas.after, after.type, old.type)) return [];
  const title =
    before.name === after.name
      ? `Restore ${quote(after.name)} as ${describeType(before.type)}`
      : `Rename ${quote(after.name)} back to ${quote(before.name)}`;
  return [
    {
      title,
      edits: notationOf(after).setMembers(after, {
        name: notationOf(after).spell(before.name),
        ...old,
        ...withoutAliases(after, [before.name]),
      }),
    },
  ];
}

export function restoreField(schemas: Pair<Schema>, record: Pair<RecordType>, removed: Field): Edit[] {
  const { source, node, fields } = record.after;
  const list = member(node, 'fields') ?? node;
  const notation = notationOf(record.after);
  const text = notation.transplant(removed, schemas.before, {
    schema: schemas.after,
    source,
    beside: fields[0]?.node ?? list,
  });
  if (text === undefined) return [];
  // Older registries want a type defined before it is used.
  const needed = schemas.after.document.definitions.filter((type) => text.includes(json(type.fullName)));
  const lastNeeded = fields.findLastIndex((field) => needed.some((type) => encloses(field.node, type.node.offset)));
  return [notation.insertFields(record.after, Math.max(formerPosition(record, removed), lastNeeded + 1), [text])];
}

export function restoreSymbols({ before, after }: Pair<EnumType>): Fix {
  const missing = symbolsMissingFrom(after, before);
  const list = member(after.node, 'symbols') ?? after.node;
  const position = Math.min(before.symbols.indexOf(missing[0] ?? ''), after.symbols.length);
  return {
    title: `Restore ${listOf(missing.map(quote))} in ${quote(after.name)}`,
    edits: [
      insertItems(
        after.source,
        list,
        position,
        missing.map((symbol) => notationOf(after).spell(symbol)),
      ),
    ],
  };
}

export function renameTypeBack({ document }: Schema, { before, after }: Pair<NamedType>): Fix[] {
  if (document.definitions.some((type) => type.name === before.name)) return [];
  const uses = [...document.bindings].filter(([, target]) => target === after).map(([reference]) => reference);
  const rename = (it: NamedType | Reference) =>
    replace(
      it.source,
      it.nameNode,
      notationOf(it).spell(String(it.nameNode.value).replace(/[^.]*$/, () => before.name)),
    );
  return [{ title: `Rename ${quote(after.name)} back to ${quote(before.name)}`, edits: [after, ...uses].map(rename) }];
}

export const addTypeAlias = ({ before, after }: Pair<NamedType>): Fix => {
  // A short alias takes the new namespace, and a leading dot says that there was none.
  const alias = before.namespace === after.namespace ? before.name : `${before.namespace}.${before.name}`;
  return { title: `Add the alias ${quote(alias)} to ${quote(after.name)}`, edits: addAlias(after, alias) };
};
