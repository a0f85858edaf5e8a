import { checksAgainstBase, type ChecksAgainstBase } from '../facts';
import { fileNameOf } from '../file-names';
import type { SchemaFormat } from '../format';
import { eventsOf, mainMessageOf, mainPlaceOf, protoEventOf, protoIdentityLosses, typeNamesOf } from './event';
import { protoFieldStoryAt } from './field-story';
import { fullNameIn, linkProto, protoContent, protoProblems, usesOf } from './link';
import { changedProtoMeanings } from './meaning-checks';
import { protoMismatches } from './mismatches';
import type { ProtoSchema } from './model';
import { changedJsonNames, reusedNumbers, unreservedNumbers } from './number-checks';
import { parseProto } from './parse';

const checks: ChecksAgainstBase<ProtoSchema> = {
  'meaning-changed': changedProtoMeanings,
  'field-number-reused': reusedNumbers,
  'field-number-unreserved': unreservedNumbers,
  'json-name-changed': changedJsonNames,
};

export const protobuf: SchemaFormat<ProtoSchema> = {
  name: 'Protobuf',
  read: parseProto,
  rootNamesOf: (file) => eventsOf(file).map((message) => fullNameIn(file, message)),
  keysOf: ({ file }) => [fileNameOf(file)],
  keyOfFile: fileNameOf,
  wantsOf: ({ imports }) => imports.map(({ text }) => fileNameOf(text)),
  link: linkProto,
  problemsOf: protoProblems,
  contentOf: protoContent,
  canonicalFormOf: protoContent,
  overviewOf(schema) {
    const { document } = schema;
    const { source, topLevel } = document;
    const main = mainMessageOf(document) ?? topLevel[0];
    const { imported, unknown } = usesOf(schema);
    return {
      at: mainPlaceOf(document),
      extent: { file: source.file, start: main?.extent.offset ?? 0, end: source.text.length },
      typeNames: typeNamesOf(document),
      usedFiles: [...new Set(imported.map((type) => type.source.file))],
      isPartial: unknown.length > 0,
    };
  },
  eventOf: protoEventOf,
  mismatchesOf: protoMismatches,
  hazardsOf: checksAgainstBase(checks),
  identityLossesOf: protoIdentityLosses,
  fieldStoryAt: protoFieldStoryAt,
};
