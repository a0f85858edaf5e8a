import type { Edit } from '../../../report/span';
import { itemsOf, member } from '../../json';
import { textOf } from '../../source';
import { insertItems, jsonList, removeItems, setMembers } from '../../syntax/json-edits';
import { gapBefore } from '../../syntax/layout';
import { isIdl, type AvroType, type Field, type RecordType, type UnionType } from '../model';
import type { Notation } from './notation';
import { transplant } from './transplant';

function moveBranchFirst({ source, node }: UnionType, branch: AvroType): Edit[] {
  if (itemsOf(node)[0] === branch.node) return [];
  const insertion = insertItems(source, node, 0, [textOf(source, branch.node)]);
  return [insertion, ...removeItems(source, node, (item) => item === branch.node)];
}

function makeOptional(field: Field): Edit[] {
  const { source, type } = field;
  if (type.kind !== 'union') {
    const nullable = type.kind === 'null' ? '"null"' : jsonList(['"null"', textOf(source, type.node)]);
    return setMembers(field, { type: nullable, default: 'null' });
  }
  const nullBranch = type.branches.find((branch) => branch.kind === 'null');
  const union = nullBranch ? moveBranchFirst(type, nullBranch) : [insertItems(source, type.node, 0, ['"null"'])];
  return [...union, ...setMembers(field, { default: 'null' })];
}

/** It is laid out like the record's last field. */
function optionalField({ source, fields }: RecordType, name: string, type: string): string {
  const model = fields.at(-1)?.node;
  const firstMember = model?.children?.[0];
  const gap = firstMember ? gapBefore(source, firstMember) : ' ';
  const isSpread = model && gap !== ' ';
  const [open, close] = isSpread ? [`{${gap}`, `${gapBefore(source, model)}}`] : ['{', '}'];
  return (
    open + [`"name": ${JSON.stringify(name)}`, `"type": ["null", ${type}]`, '"default": null'].join(`,${gap}`) + close
  );
}

export const jsonNotation: Notation = {
  spell: (name) => JSON.stringify(name),
  logicalType: (carrier, name) => `{"type": "${carrier}", "logicalType": "${name}"}`,
  setMembers: (owner, texts) => setMembers(owner, { ...texts }),
  makeOptional,
  moveBranchFirst,
  insertFields: ({ source, node }, index, texts) => insertItems(source, member(node, 'fields') ?? node, index, texts),
  optionalField,
  transplant: (part, from, to) => (isIdl(part.source) ? undefined : transplant(part, from, to)),
};
