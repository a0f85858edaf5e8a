import { getOrInsert } from '../../support/memo';
import { Catalogue, nearest } from '../catalogue';
import type { Entry, Lookup } from '../format';
import { hasError } from '../source';
import { isNamed, type AvroType, type Document, type NamedType, type Reference, type Schema } from './model';

/** Resolves the names that a document leaves open from an imported file, else from the nearest that defines them. */
export function link(document: Document, lookup: Lookup<Document>): Schema {
  const documents = new Map([[document.source, document]]);
  const found = new Map<Reference, AvroType>();

  function find(reference: Reference): AvroType {
    const local = documents.get(reference.source)?.bindings.get(reference);
    if (local) return local;
    for (const name of reference.candidates) {
      // A file of its own wins over an inline copy.
      const isInline = ({ document: { root } }: Entry<Document>) => Number(!isNamed(root) || root.fullName !== name);
      const definers = lookup(name);
      const imported = definers.find(({ file }) => documents.get(reference.source)?.imports.includes(file));
      const home = (imported ?? nearest(reference.source.file, definers, isInline))?.document;
      const type = home?.definitions.find((definition) => definition.fullName === name);
      if (!home || !type) continue;
      documents.set(home.source, home);
      return hasError(home.problems) ? { kind: 'broken', source: type.source, node: type.nameNode } : type;
    }
    return reference;
  }

  return {
    document,
    resolve: (type) => (type.kind === 'reference' ? getOrInsert(found, type, find) : type),
  };
}

export const openReferences = (document: Document): Reference[] =>
  document.references.filter((reference) => !document.bindings.has(reference));

export const knownTypes = (catalogue: Catalogue<Schema>): NamedType[] =>
  catalogue.entries().flatMap(({ document }) => document.definitions);
