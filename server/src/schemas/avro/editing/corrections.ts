import { distance as editDistance } from 'fastest-levenshtein';
import { parseTree, type ParseError } from 'jsonc-parser';
import type { Fix } from '../../../report/finding';
import { member, printJson } from '../../json';
import { splitName, strictName } from '../../names';
import { appendItems } from '../../syntax/json-edits';
import { replace } from '../../syntax/layout';
import { quote } from '../../wording';
import { logicalTypes } from '../logical-types';
import {
  complexKinds,
  primitives,
  type EnumType,
  type Field,
  type NamedType,
  type Reference,
  type Schema,
} from '../model';
import { fits } from '../reading/defaults';
import { describeType } from '../wording';
import { notationOf } from './notation';
import { giveDefault, setDefault } from './repairs';

/** What other languages call Avro's types. */
const foreignNames = new Map(
  Object.entries({
    integer: 'int',
    short: 'int',
    int32: 'int',
    int64: 'long',
    bigint: 'long',
    bool: 'boolean',
    str: 'string',
    text: 'string',
    number: 'double',
    binary: 'bytes',
  }),
);

const mostSuggestions = 3;

/** The nearest names for a type that is not defined. */
export function typeNameFixes(reference: Reference, known: readonly NamedType[]): Fix[] {
  const { source, node, nameNode } = reference;
  const notation = notationOf(reference);
  const typed = splitName(reference.name, '').name.toLowerCase();
  const { namespace } = splitName(reference.candidates[0] ?? '', '');
  const builtIn = [...primitives, ...(node === nameNode ? [] : complexKinds)];
  const options = [
    ...builtIn.map((name) => ({ name, spelling: name })),
    ...known.map((type) => ({
      name: type.name,
      spelling: type.namespace === namespace && !reference.name.includes('.') ? type.name : type.fullName,
    })),
  ];
  const nearest = options
    .map(({ name, spelling }) => ({
      spelling,
      distance: foreignNames.get(typed) === name ? 0 : editDistance(typed, name.toLowerCase()),
    }))
    .filter(({ distance }) => distance <= Math.max(2, typed.length / 4) && distance < typed.length)
    .sort(
      (a, b) =>
        a.distance - b.distance || editDistance(reference.name, a.spelling) - editDistance(reference.name, b.spelling),
    );
  const fixes = [...new Set(nearest.map(({ spelling }) => spelling))].slice(0, mostSuggestions).map((spelling) => ({
    title: `Change to ${quote(spelling)}`,
    edits: [replace(source, nameNode, notation.spell(spelling))],
  }));

  // A decimal needs a precision, which only the user knows.
  const carrier = typed === 'decimal' ? undefined : logicalTypes.get(typed)?.on[0];
  if (!carrier || carrier === 'fixed') return fixes;
  const logical = replace(source, node, notation.logicalType(carrier, typed));
  return [{ title: `Change to ${carrier} with the logical type ${quote(typed)}`, edits: [logical] }, ...fixes];
}

/** For an enum whose default is not among its symbols. */
export function enumDefaultFixes(type: EnumType): Fix[] {
  const written = type.default ?? '';
  const meant = type.symbols.filter(
    (symbol) => editDistance(symbol.toLowerCase(), written.toLowerCase()) <= written.length / 4,
  );
  const list = member(type.node, 'symbols');
  const changes = meant.map((symbol) => ({
    title: `Change to ${quote(symbol)}`,
    edits: notationOf(type).setMembers(type, { default: JSON.stringify(symbol) }),
  }));
  if (list?.type !== 'array' || !strictName.test(written)) return changes;
  const addition = appendItems(type.source, list, [notationOf(type).spell(written)]);
  return [...changes, { title: `Add the symbol ${quote(written)}`, edits: [addition] }];
}

/** For a default that does not fit its type. `before` is the same field in the previous version. */
export function defaultFixes(schema: Schema, field: Field, before: Field | undefined): Fix[] {
  const { source, type, default: value } = field;
  if (!value) return [];
  const branch = type.kind === 'union' && type.branches.find((it) => fits(schema, it, source, value));
  if (branch)
    return [
      {
        title: `Put ${describeType(branch)} first in the union`,
        edits: notationOf(field).moveBranchFirst(type, branch),
      },
    ];

  // The same value with or without its quotes or its decimal point is no invention.
  const text = value.type === 'string' ? String(value.value).trim() : String(value.value);
  const respellings = value.type === 'null' || value.children ? [] : [text, JSON.stringify(text)];
  const respelt = respellings.flatMap((it) => defaultIfItFits(schema, field, it)).slice(0, 1);
  if (respelt.length > 0) return respelt;
  const removal = {
    title: `Remove the default: ${quote(field.name)} stays required`,
    edits: notationOf(field).setMembers(field, { default: undefined }),
  };
  const undo = before?.default ? formerDefault(schema, field, before) : before ? [removal] : [];
  const fresh = giveDefault(schema, field);
  // A default of null says that the field was meant to be optional.
  return value.type === 'null' ? [...fresh, ...undo] : [...undo, ...fresh];
}

export const formerDefault = (schema: Schema, field: Field, before: Field | undefined): Fix[] =>
  before?.default ? defaultIfItFits(schema, field, printJson(before.source, before.default)) : [];

function defaultIfItFits(schema: Schema, field: Field, text: string): Fix[] {
  const errors: ParseError[] = [];
  const value = parseTree(text, errors, { disallowComments: true });
  const type = field.type.kind === 'union' ? field.type.branches[0] : field.type;
  const isGood = value && type && errors.length === 0 && fits(schema, type, { file: field.source.file, text }, value);
  return isGood ? [setDefault(field, text)] : [];
}
