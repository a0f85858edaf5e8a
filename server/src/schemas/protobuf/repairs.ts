import type { Fix } from '../../report/finding';
import type { Edit } from '../../report/span';
import { encloses, endOf, textOf, type Extent, type Pair } from '../source';
import { between, insertAfter, insertInBlock, lineEndOf, replace, withLineEndsOf } from '../syntax/layout';
import { clip, listOf, quote } from '../wording';
import { fullNameIn, resolveIn } from './link';
import {
  declaredType,
  forbiddenNumbers,
  isAmong,
  largestNumber,
  membersIn,
  messagesOf,
  withName,
  type Definition,
  type Field,
  type Message,
  type Numbered,
  type ProtoFile,
  type ProtoSchema,
  type ProtoType,
  type Word,
} from './model';

/** The fixes for a `.proto` file. Each gives nothing where its result would not compile. */

/** Whether the type of an old field is still to be had in the message that the field goes back to. */
function canName(schema: ProtoSchema, owner: Message, { type }: Field): boolean {
  return resolveIn(schema.imports().files, fullNameIn(schema.fileOf(owner), owner), type).kind !== 'unknown';
}

export function restoreType(schemas: Pair<ProtoSchema>, { before, after }: Pair<Field>): Fix[] {
  const isSameSyntax = schemas.before.fileOf(before).isProto3 === schemas.after.fileOf(after).isProto3;
  const canKeepLabel = isSameSyntax && Boolean(before.oneof) === Boolean(after.oneof);
  const type = declaredType(canKeepLabel ? before : { ...before, label: after.label });
  const isLegal = canKeepLabel || (!before.key && !after.key);
  if (!isLegal || type === declaredType(after) || after.default || !canName(schemas.after, after.owner, before))
    return [];
  return [{ title: `Restore ${quote(after.name)} as ${type}`, edits: [replace(after.source, after.typeAt, type)] }];
}

export function madeOptional(field: Field): Fix[] {
  const edits = [replace(field.source, field.typeAt, declaredType({ ...field, label: 'optional' }))];
  return field.label === 'required' ? [{ title: `Make ${quote(field.name)} optional`, edits }] : [];
}

/** The last statement of a definition that has a number, or the oneof around it. */
function lastMemberOf(definition: Definition, below = Infinity): Extent | undefined {
  if (definition.kind === 'enum') return definition.values.findLast(({ number }) => number < below)?.extent;
  const field = definition.fields.findLast(({ number }) => number < below);
  return (field?.oneof ?? field)?.extent;
}

export const appendMembers = (definition: Definition, texts: readonly string[], below?: number): Edit =>
  insertInBlock(definition.source, definition.braces, lastMemberOf(definition, below), texts);

const isFree = (definition: Definition, { name, number }: Numbered): boolean =>
  !membersIn(definition).some((it) => it.name === name || it.number === number) &&
  !isAmong(definition.reservedNumbers, number) &&
  !definition.reservedNames.includes(name);

/** Puts a removed field or enum value back, as it was written. */
export function restoreMember(schemas: Pair<ProtoSchema>, home: Definition, member: Numbered | Field): Fix[] {
  const field = 'owner' in member ? member : undefined;
  if (!isFree(home, member) || (field && home.kind === 'message' && !canName(schemas.after, home, field))) return [];
  const text = withLineEndsOf(home.source, textOf(member.source, member.extent));
  const neighbour =
    home.kind === 'message' && field?.oneof
      ? home.fields.findLast((it) => it.oneof?.name === field.oneof?.name)
      : undefined;
  // Back in its oneof, it would shut out a field that has since moved in there.
  const hasMovedIn = (it: Field) =>
    it.oneof === neighbour?.oneof &&
    field?.owner.fields.some((old) => old.number === it.number && old.oneof !== field.oneof);
  if (field?.oneof && (!neighbour || neighbour.owner.fields.some(hasMovedIn))) return [];
  const edit = neighbour
    ? insertAfter(home.source, neighbour.extent, [text])
    : appendMembers(home, [text], member.number);
  return [{ title: `Restore ${quote(member.name)}`, edits: [edit] }];
}

export function restoreMessage(schemas: Pair<ProtoSchema>, message: Message, holder: Message | undefined): Fix[] {
  const { source, definitions } = holder ? schemas.after.fileOf(holder) : schemas.after.document;
  const isInside = (type: ProtoType) =>
    'source' in type && type.source === message.source && encloses(message.extent, type.extent.offset);
  const fields = messagesOf(schemas.before.fileOf(message))
    .filter(isInside)
    .flatMap((it) => it.fields);
  const isWhole = fields.every(
    (it) => isInside(schemas.before.typeOf(it)) || canName(schemas.after, { ...it.owner, source }, it),
  );
  if (!isWhole || definitions.has(message.localName)) return [];
  const text = withLineEndsOf(source, textOf(message.source, message.extent));
  const [end, lineEnd] = [source.text.trimEnd().length, lineEndOf(source)];
  const edit = holder ? appendMembers(holder, [text]) : between(source, end, end, lineEnd + lineEnd + text);
  return [{ title: `Restore ${quote(message.name)}`, edits: [edit] }];
}

export function renameMessageBack(schema: ProtoSchema, before: Message, after: Message): Fix[] {
  const { source } = after;
  const file = schema.fileOf(after);
  if (file.rpcTypes.some((name) => name.split('.').includes(after.name))) return [];
  const isUse = (field: Field) => {
    const type = schema.typeOf(field);
    return 'source' in type && type.source === source && `${type.localName}.`.startsWith(`${after.localName}.`);
  };
  const respelt = (field: Field) =>
    field.type
      .split('.')
      .map((part) => (part === after.name ? before.name : part))
      .join('.');
  const uses = messagesOf(file).flatMap(({ fields }) => fields.filter(isUse));
  const edits = uses.map((field) => replace(source, field.typeAt, declaredType({ ...field, type: respelt(field) })));
  return [
    {
      title: `Rename ${quote(after.name)} back to ${quote(before.name)}`,
      edits: [replace(source, after.nameAt, before.name), ...edits],
    },
  ];
}

export function renameBack(home: Definition, { before, after }: Pair<Numbered>): Fix[] {
  if (withName(membersIn(home), before.name) || home.reservedNames.includes(before.name)) return [];
  return [
    {
      title: `Rename ${quote(after.name)} back to ${quote(before.name)}`,
      edits: [replace(after.source, after.nameAt, before.name)],
    },
  ];
}

export function keepJsonName({ source, jsonName, optionsAt, numberAt }: Field, name: string): Fix {
  const option = `json_name = ${JSON.stringify(name)}`;
  const insert = (offset: number, text: string) => between(source, offset, offset, text);
  const addition = optionsAt ? insert(endOf(optionsAt) - 1, `, ${option}`) : insert(endOf(numberAt), ` [${option}]`);
  const edit = jsonName ? replace(source, jsonName, JSON.stringify(name)) : addition;
  return { title: `Keep ${JSON.stringify(name)} as its JSON name`, kind: 'repair', edits: [edit] };
}

/** The statements that keep a member's number, and its name if that is free, from being used again. */
export function reservation(home: Definition, { name, number }: Numbered): string[] {
  const isNameFree = !withName(membersIn(home), name) && !home.reservedNames.includes(name);
  return [
    ...(isAmong(home.reservedNumbers, number) ? [] : [`reserved ${number};`]),
    ...(isNameFree ? [`reserved "${name}";`] : []),
  ];
}

/** Numbers that neither this definition nor any of its earlier versions has used or set aside, lowest first. */
export function freshNumbers(versions: readonly Definition[], count: number): number[] {
  const ranges = versions.flatMap((it) => [...it.reservedNumbers, ...(it.kind === 'message' ? it.otherNumbers : [])]);
  const taken = [...ranges, forbiddenNumbers];
  const numbers: number[] = [];
  let number = versions.flatMap(membersIn).reduce((highest, it) => Math.max(highest, it.number), 0) + 1;
  while (numbers.length < count && number <= largestNumber) {
    const range = taken.find((it) => isAmong([it], number));
    if (!range) numbers.push(number);
    number = (range?.to ?? number) + 1;
  }
  return numbers;
}

export const renumber = (member: Numbered, number: number): Edit =>
  replace(member.source, member.numberAt, String(number));

/** Gives every member that has moved its old number again, and those that took such a number a new one. */
export function restoreNumbers(versions: readonly Definition[], { before, after }: Pair<Definition>): Fix[] {
  const members = membersIn(after);
  const formerNumber = ({ name }: Numbered) => withName(membersIn(before), name)?.number;
  const moved = members.filter((it) => (formerNumber(it) ?? it.number) !== it.number);
  const wanted = moved.flatMap((it) => formerNumber(it) ?? []);
  const displaced = members.filter((it) => !moved.includes(it) && wanted.includes(it.number));
  const fresh = freshNumbers(versions, displaced.length);
  if (fresh.length < displaced.length || wanted.some((number) => isAmong(after.reservedNumbers, number))) return [];
  const numbers = new Map([...moved, ...displaced].map((member, index) => [member, [...wanted, ...fresh][index] ?? 0]));
  const [first] = members;
  const zero = members.find((it) => (numbers.get(it) ?? it.number) === 0);
  const rewritten = (member: Numbered) => {
    const { source, extent, numberAt } = member;
    const number = numbers.get(member) ?? member.number;
    return (
      source.text.slice(extent.offset, numberAt.offset) +
      String(number) +
      source.text.slice(endOf(numberAt), endOf(extent))
    );
  };
  // The value 0 has to come first in its enum, so the two change places.
  const partners = new Map(
    after.kind === 'enum' && first && zero
      ? [
          [first, zero],
          [zero, first],
        ]
      : [],
  );
  const edits = [...new Set([...numbers.keys(), ...partners.keys()])].map((it) =>
    replace(it.source, it.extent, rewritten(partners.get(it) ?? it)),
  );
  return [
    {
      title: `Restore the old ${moved.length > 1 ? 'numbers' : 'number'} of ${clip(listOf(moved.map(({ name }) => quote(name))))}`,
      edits,
    },
  ];
}

/** Types that are named with the package follow it. */
export function restorePackage(file: ProtoFile, { before, after }: Pair<Word>): Fix {
  const respelt = messagesOf(file).flatMap(({ fields }) =>
    fields.flatMap((field) => {
      const name = field.type.replace(/^\./, '');
      const localName = name.slice(after.text.length + 1);
      const isOwn = name.startsWith(`${after.text}.`) && file.definitions.has(localName);
      return isOwn
        ? replace(file.source, field.typeAt, declaredType({ ...field, type: `.${before.text}.${localName}` }))
        : [];
    }),
  );
  return {
    title: `Restore the package ${quote(before.text)}`,
    edits: [replace(file.source, after, before.text), ...respelt],
  };
}
