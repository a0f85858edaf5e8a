import type { Span } from '../../report/span';
import { memoizeWeak } from '../../support/memo';
import { baseOf, type SchemaFacts } from '../facts';
import { fileNameOf } from '../file-names';
import type { IdentityLoss } from '../format';
import { canHaveIdentity, identityField, type EventField, type EventShape, type NewField } from '../identity';
import type { Pair } from '../source';
import { quote } from '../wording';
import { usesOf } from './link';
import {
  declaredType,
  isMessage,
  messagesOf,
  placeOf,
  withName,
  withNumber,
  type Definition,
  type Field,
  type Message,
  type ProtoFile,
  type ProtoSchema,
} from './model';
import { appendMembers, freshNumbers, renameBack, restoreMember, restoreType } from './repairs';
import { hasPresence } from './wire';

/** The messages that are sent on their own, as far as the file shows: no field holds them, and no service takes them. */
export const eventsOf = memoizeWeak((file: ProtoFile): Message[] => {
  const messages = file.topLevel.filter(isMessage);
  const lastName = (name: string) => name.slice(name.lastIndexOf('.') + 1);
  const held = messagesOf(file).flatMap(({ fields, name }) =>
    fields.map(({ type }) => lastName(type)).filter((it) => it !== name),
  );
  const parts = new Set([...held, ...file.rpcTypes.map(lastName)]);
  const events = messages.filter(({ name }) => !parts.has(name));
  return events.length > 0 ? events : messages.slice(0, 1);
});

/** What clients are seen to send tells more than the file, which may hold a gRPC service's messages too. */
function eventsIn(file: ProtoFile, { sentTypes = [] }: SchemaFacts): Message[] {
  const sent = file.topLevel.filter(isMessage).filter(({ name }) => sentTypes.includes(name));
  return sent.length > 0 ? sent : eventsOf(file);
}

/** The parser stops at a fault, but a file must not cease to be a schema while it is being typed in. */
export function typeNamesOf(file: ProtoFile): string[] {
  const parsed = [...eventsOf(file), ...file.topLevel.filter(isMessage)].map(({ name }) => name);
  const unparsed = file.problems.length > 0 ? (file.source.text.match(/(?<=\bmessage +)\w+/g) ?? []) : [];
  return [...new Set([...parsed, ...unparsed])];
}

export const mainMessageOf = (file: ProtoFile): Message | undefined => eventsOf(file)[0];

export function mainPlaceOf(file: ProtoFile): Span {
  const main = mainMessageOf(file) ?? file.topLevel[0];
  return main ? placeOf(main) : { file: file.source.file, start: 0, end: 0 };
}

interface ProtoEventField extends EventField {
  readonly field: Field;
  inner(): readonly ProtoEventField[];
}

const protoEventFields = (schema: ProtoSchema, message: Message): ProtoEventField[] =>
  message.fields.map((field) => {
    const type = schema.typeOf(field);
    return {
      field,
      name: field.name,
      holds: type.localName === 'Timestamp' ? 'timestamp' : undefined,
      inner: () => (type.kind === 'message' && field.label !== 'repeated' ? protoEventFields(schema, type) : []),
    };
  });

/** The earlier versions of a definition, oldest first, and then itself. */
export const versionsOf = ({ versions, format }: SchemaFacts<ProtoSchema>, definition: Definition): Definition[] => [
  ...versions.flatMap((it) => (it.format === format && it.schema.document.definitions.get(definition.localName)) || []),
  definition,
];

const newTypes: Record<NewField['type'], string> = {
  string: 'string',
  int: 'int32',
  long: 'int64',
  timestamp: 'int64',
};

export function protoEventOf(facts: SchemaFacts<ProtoSchema>): EventShape | undefined {
  const { schema, catalogue, file } = facts;
  const [message] = eventsIn(schema.document, facts);
  if (!message) return undefined;
  const label = schema.document.isProto3 ? '' : 'optional ';
  return {
    name: message.name,
    at: placeOf(message),
    fields: protoEventFields(schema, message),
    isShared: () =>
      catalogue.hasUser(fileNameOf(file), (user) => usesOf(user).imported.some((it) => it.source === message.source)),
    add(fields) {
      const numbers = freshNumbers(versionsOf(facts, message), fields.length);
      const texts = fields.map(({ name, type }, index) => `${label}${newTypes[type]} ${name} = ${numbers[index]};`);
      const canAdd =
        numbers.length === fields.length && !fields.some(({ name }) => message.reservedNames.includes(name));
      return canAdd ? { edits: [appendMembers(message, texts)], outcome: 'old records read as empty' } : undefined;
    },
  };
}

/** The identity field of each event, as it was, with the message that now stands for its own. */
export const formerIdentities = memoizeWeak((facts: SchemaFacts<ProtoSchema>): { before: Field; home: Message }[] => {
  const [base, { schema, settings }] = [baseOf(facts), facts];
  if (!base || !canHaveIdentity(facts)) return [];
  const imported = usesOf(schema).imported.filter(isMessage);
  return eventsIn(base.document, facts).flatMap((event) => {
    const before = identityField(protoEventFields(base, event), settings.identity)?.field;
    const name = before?.owner.localName ?? '';
    const home = schema.document.definitions.get(name) ?? imported.find(({ localName }) => localName === name);
    return before && home?.kind === 'message' ? { before, home } : [];
  });
});

export const wasIdentity = (facts: SchemaFacts<ProtoSchema>, field: Field): boolean =>
  formerIdentities(facts).some(({ before }) => before === field);

function harmToIdentity({ before, after }: Pair<Field>): string | undefined {
  if (before.name !== after.name) return `renamed to ${quote(after.name)}`;
  const form = ({ type, key, label }: Field) =>
    [type.slice(type.lastIndexOf('.') + 1), key, label === 'repeated'].join();
  if (form(before) !== form(after)) return `changed from ${declaredType(before)} to ${declaredType(after)}`;
  const mayBeUnset = (field: Field) => hasPresence(field) && field.label !== 'required';
  return mayBeUnset(after) && !mayBeUnset(before) ? 'made optional' : undefined;
}

export function protoIdentityLosses(facts: SchemaFacts<ProtoSchema>): IdentityLoss[] {
  const base = baseOf(facts);
  if (!base) return [];
  const schemas = { before: base, after: facts.schema };
  return formerIdentities(facts).flatMap(({ before, home }) => {
    const after = withName(home.fields, before.name) ?? withNumber(home.fields, before.number);
    const harm = after ? harmToIdentity({ before, after }) : 'removed';
    if (!harm) return [];
    const undo =
      after &&
      (after.name === before.name ? restoreType(schemas, { before, after }) : renameBack(home, { before, after }));
    const at = home.source.file === facts.file ? placeOf(after ?? home) : facts.at;
    return { name: before.name, harm, at, fixes: undo ?? restoreMember(schemas, home, before) };
  });
}
