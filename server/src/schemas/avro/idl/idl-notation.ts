import type { Edit } from '../../../report/span';
import { member } from '../../json';
import { encloses, endOf, textOf } from '../../source';
import { between, gapBefore, insertInBlock, replace, withLineEndsOf } from '../../syntax/layout';
import type { Destination, MemberTexts, Notation } from '../editing/notation';
import {
  isIdl,
  type AvroType,
  type Field,
  type NamedType,
  type Reference,
  type Schema,
  type UnionType,
} from '../model';
import { idlLogicalTypes } from './parse';

const keywords = new Set([
  ...'protocol namespace import idl schema enum fixed error record array map union void oneway throws true false'.split(
    ' ',
  ),
  ...idlLogicalTypes.keys(),
]);

const spell = (name: string): string => (keywords.has(name) ? `\`${name}\`` : name);

/** In `string a, b;` a change to the type of one field would change the other's. */
const isAlone = ({ node }: Field): boolean => !('isShared' in node);

const isShorthand = ({ source, node }: UnionType): boolean => textOf(source, node).endsWith('?');

const unionOf = (branches: readonly string[]): string => `union { ${branches.join(', ')} }`;

function setMember(owner: Field | NamedType, key: string, text: string | undefined): Edit[] {
  const { source, node, nameNode } = owner;
  const existing = member(node, key);
  const insert = (offset: number, newText: string) => [between(source, offset, offset, newText)];
  if (text === undefined) {
    const whole = existing?.parent;
    // An annotation takes the space after it along.
    const gap = whole && key === 'aliases' ? source.text.slice(endOf(whole)).search(/\S/) : 0;
    return whole ? [between(source, whole.offset, endOf(whole) + gap)] : [];
  }
  const written = key === 'default' && owner.kind === 'enum' ? spell(text.slice(1, -1)) : text;
  if (existing) return textOf(source, existing) === written ? [] : [replace(source, existing, written)];
  if (key === 'default') return insert(endOf(nameNode), ` = ${written}`);
  return owner.kind === 'field'
    ? insert(nameNode.offset, `@${key}(${written}) `)
    : insert(node.offset, `@${key}(${written})${gapBefore(source, node)}`);
}

function setIdlMembers(owner: Field | NamedType, texts: MemberTexts): Edit[] {
  const isRetyped =
    owner.kind === 'field' && texts.type !== undefined && texts.type !== textOf(owner.source, owner.type.node);
  if (isRetyped && !isAlone(owner)) return [];
  return Object.entries<string | undefined>({ ...texts }).flatMap(([key, text]) => setMember(owner, key, text));
}

function makeIdlOptional(field: Field): Edit[] {
  const { source, type } = field;
  const branches = type.kind === 'union' ? type.branches : [type];
  const others = branches.filter(({ kind }) => kind !== 'null').map(({ node }) => textOf(source, node));
  const isReady = (type.kind === 'union' && isShorthand(type)) || branches[0]?.kind === 'null';
  return setIdlMembers(field, { ...(!isReady && { type: unionOf(['null', ...others]) }), default: 'null' });
}

/** Named types stand apart in IDL, so old text fits wherever the types that it names are still defined. */
function idlTransplant(part: Field | AvroType, from: Schema, to: Destination): string | undefined {
  const { source, node } = part;
  const names = from.document.references.filter((it) => it.source === source && encloses(node, it.node.offset));
  const isGone = (reference: Reference) => {
    const target = from.document.bindings.get(reference);
    return target && !to.schema.document.definitions.some(({ fullName }) => fullName === target.fullName);
  };
  if (!isIdl(source) || names.some(isGone)) return undefined;
  if (part.kind !== 'field' || isAlone(part)) return withLineEndsOf(to.source, textOf(source, node));
  return `${textOf(source, part.type.node)} ${spell(part.name)}${part.default ? ` = ${textOf(source, part.default)}` : ''};`;
}

export const idlNotation: Notation = {
  spell,
  logicalType: (carrier, name) =>
    [...idlLogicalTypes].find(([, [, it]]) => it === name)?.[0] ?? `@logicalType("${name}") ${carrier}`,
  setMembers: setIdlMembers,
  makeOptional: makeIdlOptional,
  moveBranchFirst(union, branch) {
    const { source, node, branches } = union;
    const order = [branch, ...branches.filter((it) => it !== branch)];
    return isShorthand(union) ? [] : [replace(source, node, unionOf(order.map((it) => textOf(source, it.node))))];
  },
  insertFields: ({ source, node, fields }, index, texts) =>
    insertInBlock(source, member(node, 'fields') ?? node, fields[index - 1]?.node, texts),
  optionalField: (_, name, type) => `${unionOf(['null', type])} ${spell(name)} = null;`,
  transplant: idlTransplant,
};
