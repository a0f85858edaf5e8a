import type { Span } from '../../report/span';
import { once } from '../../support/memo';
import type { CheckId, Hazard, Mismatch, Overview, SchemaFormat } from '../format';
import { inReadingOrder, type Direction } from '../settings';
import { spanOf, type Pair } from '../source';
import { canonicalForm, canonicalFormOf, contentOf } from './canonical';
import { changedMeanings } from './checks/changed-meanings';
import { identityLossesOf } from './checks/identity-losses';
import { idlSyntaxProblems, problemsWithFixes } from './checks/invalid';
import { movedNamespaces } from './checks/moved-namespaces';
import { silentRenames } from './checks/silent-renames';
import { fixesOfBreak } from './editing/break-fixes';
import { eventOf, rootRecord } from './event';
import { explain } from './evolution/explain-break';
import { findMismatches } from './evolution/resolution';
import { withChanges, type AvroFacts } from './facts';
import { readIdl } from './idl/read-idl';
import { formerSubject, subjectsOf } from './idl/subjects';
import { link, openReferences } from './link';
import { anchorOf, isIdl, isNamed, isOpaque, reachableTypes, type Schema } from './model';
import { readDocument } from './reading/read-document';
import { validate } from './reading/validate';
import { completionsAt } from './services/completion';
import { fieldStoryAt } from './services/field-story';
import { definitionAt, outlineOf } from './services/navigation';

const checks: Partial<Record<CheckId, (facts: AvroFacts) => Iterable<Hazard>>> = {
  'avro-invalid': problemsWithFixes,
  'schema-invalid': idlSyntaxProblems,
  'namespace-changed': movedNamespaces,
  'meaning-changed': changedMeanings,
  'rename-with-default': silentRenames,
};

function mismatchesOf(schemas: Pair<Schema>, direction: Direction): Mismatch<Schema>[] {
  const { reader, writer } = inReadingOrder(direction, schemas);
  return findMismatches(reader, writer).map((failure) => {
    const dated = { ...failure, direction, schemas };
    return {
      effect: 'refused',
      explain: once(() => explain(dated)),
      fixes: (facts) => fixesOfBreak(withChanges(facts), dated),
    };
  });
}

function overviewOf(schema: Schema): Overview {
  const { root, source } = schema.document;
  const record = rootRecord(schema);
  return {
    at: anchorOf(root),
    extent: spanOf(source, root.node),
    typeNames: record ? [record.name] : [],
    isPartial: [...reachableTypes(schema)].some(isOpaque),
  };
}

function firstEditOf({ changes, schema, previous }: AvroFacts): Span | undefined {
  const edited = changes.fields.find(
    ({ before, after }) =>
      after?.source === schema.document.source &&
      (!before || !previous || canonicalFormOf(previous.schema, before) !== canonicalFormOf(schema, after)),
  );
  return edited?.after && anchorOf(edited.after);
}

export const avro: SchemaFormat<Schema> = {
  name: 'Avro',
  read: (source) => (isIdl(source) ? readIdl(source) : readDocument(source)),
  subjectsOf,
  formerSubject,
  rootNamesOf: ({ tops }) => tops.filter(isNamed).map(({ fullName }) => fullName),
  keysOf: ({ document }) => document.definitions.map((type) => type.fullName),
  wantsOf: (document) => openReferences(document).flatMap((open) => open.candidates),
  link,
  problemsOf: validate,
  contentOf,
  canonicalFormOf: canonicalForm,
  overviewOf,
  eventOf,
  mismatchesOf,
  hazardsOf: (rule, facts) => checks[rule]?.(withChanges(facts)) ?? [],
  identityLossesOf: (facts) => identityLossesOf(withChanges(facts)),
  firstEditOf: (facts) => firstEditOf(withChanges(facts)),
  fieldStoryAt: (facts, offset) => fieldStoryAt(withChanges(facts), offset),
  language: {
    completionsAt,
    definitionAt,
    outlineOf: ({ document }) => (isIdl(document.source) ? document.definitions : document.tops).flatMap(outlineOf),
  },
};
