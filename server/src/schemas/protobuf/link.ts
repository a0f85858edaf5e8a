import { getOrInsert, once, memoizeWeak } from '../../support/memo';
import { nearest } from '../catalogue';
import { fileNameOf } from '../file-names';
import type { Lookup } from '../format';
import { spanOf, type SchemaProblem } from '../source';
import { quote } from '../wording';
import {
  declaredType,
  messagesOf,
  type Declared,
  type Definition,
  type Field,
  type Imports,
  type ProtoFile,
  type ProtoSchema,
  type ProtoType,
  type Word,
} from './model';
import { scalars } from './scalars';

/** The registry has these files built in. */
const builtInFile = /^(?:google\/protobuf|confluent(?:\/type)?)\/\w+\.proto$/;
const builtInName = /^(?:google\.(?:protobuf|type)|confluent(?:\.type)?)\.([A-Z].*)$/;
const builtInEnums = new Set([
  'NullValue',
  'Syntax',
  'Field.Kind',
  'Field.Cardinality',
  'DayOfWeek',
  'Month',
  'CalendarPeriod',
]);

/** Imports are relative to a root that only the build knows, so the nearest file whose path ends that way is taken. */
function find(from: ProtoFile, { text: path }: Word, lookup: Lookup<ProtoFile>): ProtoFile | undefined {
  const tail = `/${path.replace(/^(?:\.\.?\/)+/, '')}`;
  const others = lookup(fileNameOf(path)).filter(({ file }) => file.endsWith(tail) && file !== from.source.file);
  return nearest(from.source.file, others)?.document;
}

function importsOf(document: ProtoFile, lookup: Lookup<ProtoFile>): Imports {
  /** Each file, with the document's own import through which it was first reached. */
  const reached = new Map<ProtoFile, Word | undefined>([[document, undefined]]);
  let isIncomplete = false;
  let circular: Word | undefined;
  for (const [file, through] of reached) {
    for (const path of file.imports) {
      if (builtInFile.test(path.text)) continue;
      const target = find(file, path, lookup);
      if (target?.source.file === document.source.file) circular ??= through;
      else if (!target || target.problems.length > 0) isIncomplete ||= !path.text.startsWith('google/type/');
      else if (!reached.has(target)) reached.set(target, through ?? path);
    }
  }
  return { files: [...reached.keys()], isIncomplete, circular };
}

export const fullNameIn = (file: ProtoFile, { localName }: Definition): string =>
  file.package ? `${file.package.text}.${localName}` : localName;

function definitionIn(file: ProtoFile, fullName: string): Definition | undefined {
  const prefix = file.package ? `${file.package.text}.` : '';
  return fullName.startsWith(prefix) ? file.definitions.get(fullName.slice(prefix.length)) : undefined;
}

/** The full names that a name may mean inside a scope, innermost first. */
function candidatesFor(name: string, scope: string): string[] {
  if (name.startsWith('.')) return [name.slice(1)];
  const candidates = [];
  for (let end = scope.length; end > 0; end = scope.lastIndexOf('.', end - 1))
    candidates.push(`${scope.slice(0, end)}.${name}`);
  return [...candidates, name];
}

const scalarTypes = new Map(
  [...scalars.keys()].map((localName) => [localName, { kind: 'scalar', localName } as const]),
);

/** What a name means inside a message, given by its full name. */
export function resolveIn(files: readonly ProtoFile[], scope: string, name: string): ProtoType {
  const scalar = scalarTypes.get(name);
  if (scalar) return scalar;
  const candidates = candidatesFor(name, scope);
  for (const candidate of candidates) {
    for (const file of files) {
      const definition = definitionIn(file, candidate);
      if (definition) return definition;
    }
  }
  const builtIn = candidates.map((it) => builtInName.exec(it)?.[1]).findLast(Boolean);
  if (builtIn) return { kind: 'built-in', localName: builtIn, isEnum: builtInEnums.has(builtIn) };
  return { kind: 'unknown', localName: name };
}

export function linkProto(document: ProtoFile, lookup: Lookup<ProtoFile>): ProtoSchema {
  const imports = once(() => importsOf(document, lookup));
  const types = new Map<Field, ProtoType>();
  const fileOf = ({ source }: Declared) => imports().files.find((file) => file.source === source) ?? document;
  const resolve = (field: Field) => resolveIn(imports().files, fullNameIn(fileOf(field), field.owner), field.type);
  return {
    document,
    imports,
    fileOf,
    typeOf: (field) => scalarTypes.get(field.type) ?? getOrInsert(types, field, resolve),
  };
}

/** What the fields of a file are made of, beyond that file. */
export const usesOf = memoizeWeak((schema: ProtoSchema) => {
  const messages = messagesOf(schema.document);
  const imported = new Set<Definition>();
  const unknown: Field[] = [];
  for (const message of messages) {
    for (const field of message.fields) {
      const type = schema.typeOf(field);
      if (type.kind === 'unknown') unknown.push(field);
      if (!('source' in type) || type.source === schema.document.source || imported.has(type)) continue;
      imported.add(type);
      if (type.kind === 'message') messages.push(type);
    }
  }
  return { imported: [...imported], unknown };
});

export function protoProblems(schema: ProtoSchema): readonly SchemaProblem[] {
  const { problems, source } = schema.document;
  if (problems.length > 0) return problems;
  const { circular, isIncomplete } = schema.imports();
  if (circular) {
    const message = `${quote(circular.text)} leads back to this file, and imports may not form a circle: move what both need into a third file.`;
    return [{ severity: 'error', message, at: spanOf(source, circular) }];
  }
  // A file that is not here may well define it.
  const undefinedTypes = isIncomplete ? [] : usesOf(schema).unknown.filter((field) => field.source === source);
  return undefinedTypes.map((field) => ({
    severity: 'error',
    at: spanOf(source, field.typeAt),
    message: `Neither this file nor its imports define ${quote(field.type)}: correct the name, or import its file.`,
  }));
}

const printed = memoizeWeak((definition: Definition): string => {
  const members =
    definition.kind === 'enum'
      ? definition.values.map(({ name, number }) => `${name}=${number}`)
      : definition.fields.map((it) => `${it.oneof?.name} ${declaredType(it)} ${it.name}=${it.number}`);
  const nested = definition.kind === 'message' ? definition.nested.map(printed) : [];
  return `${definition.localName}{${[...members, ...nested].join(';')}}`;
});

/** A change to an imported type is a change to every file that uses it. */
export const protoContent = (schema: ProtoSchema): string =>
  schema.document.content + usesOf(schema).imported.map(printed).join('');
