import { memoizeWeak } from '../../../support/memo';
import { member } from '../../json';
import { hasError, spanOf } from '../../source';
import { quote } from '../../wording';
import {
  anchorOf,
  complexKinds,
  fieldsOf,
  isNamed,
  type Field,
  type Problem,
  type Reference,
  type Schema,
  type UnionType,
} from '../model';
import { describeDefault, describeType } from '../wording';
import { fits, hasNumberAsText, hasValidDefault } from './defaults';

const definingKeys = ['fields', 'symbols', 'size', 'items', 'values'];

/** Everything that a registry would refuse: the document's own problems, and those that need other files to judge. */
export const validate = memoizeWeak((schema: Schema): Problem[] => {
  const { document } = schema;
  return [
    ...document.problems,
    ...document.unions.flatMap((union) => [...checkUnion(schema, union)]),
    // In a broken file a name may be missing only because its definition could not be read.
    ...(hasError(document.problems) ? [] : document.references.flatMap((it) => checkReference(schema, it) ?? [])),
    ...fieldsOf(document).flatMap((field) => checkDefault(schema, field) ?? []),
  ].sort((a, b) => a.at.start - b.at.start);
});

function checkReference(schema: Schema, reference: Reference): Problem | undefined {
  const target = schema.resolve(reference);
  const [at, name] = [anchorOf(reference), quote(reference.name)];
  if (target.kind === 'broken') {
    return { severity: 'warning', at, message: `${name} is defined in a file that is not valid Avro: mend that file.` };
  }
  if (target.kind !== 'reference') return undefined;
  if (complexKinds.some((kind) => kind === reference.name)) {
    const message = `${name} is not a type by itself: nest it, as in "type": {"type": "${reference.name}", …}.`;
    return { severity: 'error', at, message };
  }
  const keyword = complexKinds.find((kind) => kind === reference.name.toLowerCase());
  // Only a definition has "fields" and the like, so no schema reference can be meant.
  if (keyword && definingKeys.some((key) => member(reference.node, key)))
    return {
      severity: 'error',
      at,
      message: `Avro's keywords are in lower case: write "${keyword}".`,
      subject: reference,
    };
  const message = `No Avro file in the workspace defines ${quote(reference.candidates[0] ?? reference.name)}, so the registry refuses it unless a schema reference supplies it.`;
  return { severity: 'warning', at, message, subject: reference };
}

function* checkUnion(schema: Schema, union: UnionType): Iterable<Problem> {
  const seen = new Set<string | undefined>();
  for (const written of union.branches) {
    const branch = schema.resolve(written);
    const at = anchorOf(written);
    const key = isNamed(branch) ? branch.fullName : branch.kind === 'reference' ? branch.candidates[0] : branch.kind;
    if (branch.kind === 'union') {
      yield { severity: 'error', at, message: 'A union cannot hold another union: list all the types in one.' };
    } else if (branch.kind !== 'broken' && seen.has(key)) {
      yield { severity: 'error', at, message: `A union can hold only one ${key}: remove one, or wrap it in a record.` };
    }
    seen.add(key);
  }
}

function checkDefault(schema: Schema, field: Field): Problem | undefined {
  const { source, type, default: value } = field;
  if (!value) return undefined;
  const about = { at: spanOf(source, value), subject: field };
  const what = `The default ${describeDefault(field)} of ${quote(field.name)}`;
  if (!hasValidDefault(schema, field)) {
    const misfit = `${what} does not fit its type, ${describeType(type)}`;
    return hasNumberAsText(field)
      ? { ...about, severity: 'error', message: `${misfit}: write a number.` }
      : {
          ...about,
          severity: 'warning',
          message: `${misfit}: recent registries refuse it, and older ones let it fail on read.`,
        };
  }
  const first = type.kind === 'union' ? type.branches[0] : undefined;
  if (!first || fits(schema, first, source, value)) return undefined;
  const message = `${what} does not fit the first type of its union, which Avro before 1.12 requires: put its type first.`;
  return { ...about, severity: 'warning', message };
}
