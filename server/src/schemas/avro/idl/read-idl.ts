import { posix } from 'node:path';
import { encloses, type Source } from '../../source';
import { partsOf, type AvroType, type Document, type NamedType } from '../model';
import { bindLocally } from '../reading/bind-locally';
import { TypeReader } from '../reading/read-document';
import { parseIdl } from './parse';

export function readIdl(source: Source): Document {
  const idl = parseIdl(source);
  const reader = new TypeReader(source);
  for (const node of idl.types) reader.type(node, idl.namespace);
  const main = idl.main && reader.type(idl.main, idl.namespace);
  const { definitions, references, unions } = reader;
  const { bindings, problems } = bindLocally(definitions, references);
  const tops = topsOf(main, definitions, bindings);
  return {
    source,
    definitions,
    references,
    unions,
    bindings,
    tops,
    root: tops[0] ?? { kind: 'broken', source, node: { type: 'null', offset: 0, length: 0 } },
    imports: idl.imports.map((path) => posix.join(source.file, '..', path)),
    problems: idl.fault ? [{ ...idl.fault, isIdlSyntax: true }] : [...reader.problems, ...problems],
  };
}

/** The main schema, the types that no other uses, and of types that only use each other the first. */
function topsOf(
  main: AvroType | undefined,
  definitions: readonly NamedType[],
  bindings: Document['bindings'],
): AvroType[] {
  const bound = (type: AvroType) => (type.kind === 'reference' && bindings.get(type)) || type;
  const used = new Set(
    [...bindings].flatMap(([reference, target]) => (encloses(target.node, reference.node.offset) ? [] : target)),
  );
  const reached = new Set<AvroType>();
  const tops: AvroType[] = [];
  for (const top of [...(main ? [bound(main)] : []), ...definitions.filter((it) => !used.has(it)), ...definitions]) {
    if (reached.has(top)) continue;
    tops.push(top);
    const pending = [top];
    for (const type of pending) {
      if (!reached.has(type)) pending.push(...partsOf(type).map(bound));
      reached.add(type);
    }
  }
  return tops;
}
