import { checksAgainstBase, type ChecksAgainstBase } from '../facts';
import type { SchemaFormat } from '../format';
import { member, stringOf } from '../json';
import { spanOf } from '../source';
import { changedJsonMeanings, jsonFieldStoryAt, silentJsonRenames } from './checks';
import { anchorIn, idOf, looksLikeSchema, readJsonDocument, rootOf, typeNameOf } from './document';
import { jsonEventOf, jsonIdentityLosses } from './event';
import { jsonMismatches } from './mismatches';
import { keyOfPath, linkJson, referencesIn, type JsonSchema } from './references';
import { jsonContent, surveyOf } from './survey';

const checks: ChecksAgainstBase<JsonSchema> = {
  'meaning-changed': changedJsonMeanings,
  'rename-with-default': silentJsonRenames,
};

export const jsonSchema: SchemaFormat<JsonSchema> = {
  name: 'JSON Schema',
  read: readJsonDocument,
  isSchema: looksLikeSchema,
  rootNamesOf(document) {
    const name = stringOf(member(document.root, 'title')) ?? idOf(rootOf(document));
    return name === undefined || !looksLikeSchema(document) ? [] : [name];
  },
  keysOf: ({ file }) => [keyOfPath(file)],
  keyOfFile: keyOfPath,
  wantsOf: (document) => referencesIn(document).flatMap((ref) => keyOfPath(ref.split('#')[0] ?? '') || []),
  link: linkJson,
  problemsOf: (schema) => surveyOf(schema).problems,
  contentOf: jsonContent,
  canonicalFormOf: jsonContent,
  overviewOf(schema) {
    const { document } = schema;
    const { borrowed, isPartial } = surveyOf(schema);
    return {
      at: anchorIn(rootOf(document)),
      extent: spanOf(document.source, document.root),
      typeNames: [typeNameOf(document)],
      usedFiles: [...new Set(borrowed.map((it) => it.document.source.file))],
      isPartial,
    };
  },
  eventOf: jsonEventOf,
  mismatchesOf: jsonMismatches,
  hazardsOf: checksAgainstBase(checks),
  identityLossesOf: jsonIdentityLosses,
  fieldStoryAt: jsonFieldStoryAt,
};
