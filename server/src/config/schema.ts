// The shape of .oncewise.json. The build writes the JSON Schema for completion from this.
import * as z from 'zod/mini';
import { callBehaviours, isCallPattern } from '../report/declared-call';
import { commitTimes, failureHandlings } from '../report/declared-handler';
import { rulesById } from '../rules/catalog';
import { compatibilityModes, rolloutOrders } from '../schemas/settings';

const optional = <Type extends z.ZodMiniType>(type: Type, description: string) =>
  z.optional(type).check(z.describe(description));

const text = z.string().check(z.minLength(1));

const files = z
  .union([text, z.array(text)], { error: 'Expected a glob or a list of globs' })
  .check(z.describe('Globs, relative to this file.'));

const level = z.enum(['error', 'warning', 'info', 'hint', 'off']);

const assumption = z.strictObject({
  files,
  settings: z.record(
    z.string(),
    z.union([z.string(), z.number(), z.boolean()], { error: 'Expected a string, a number, true or false' }),
  ),
});

const topic = z.strictObject({
  compacted: optional(z.boolean(), 'The topic keeps only the latest record of each key.'),
  transactional: optional(z.boolean(), 'Something writes the topic in transactions.'),
});

const schemaEntry = z.strictObject({
  files,
  compatibility: optional(z.enum(compatibilityModes), "The subject's mode in the registry. The default is BACKWARD."),
  rollout: optional(z.enum(rolloutOrders), 'The order in which you deploy.'),
  topic: optional(text, 'The topic that carries these records.'),
  role: optional(z.enum(['key', 'value']), "Whether the schema describes the record's key or its value."),
  identity: optional(text, 'The field that identifies an event.'),
});

const call = z.strictObject({
  match: z
    .string()
    .check(
      z.regex(isCallPattern, 'Expected a qualified name such as "Acme.Retry.RunAsync", with no spaces or brackets'),
      z.describe('The namespace or module, the type and the method, joined by dots. * stands for any text.'),
    ),
  does: z
    .enum(callBehaviours)
    .check(
      z.describe(
        'runs-callback: it runs its callback, waits for it and passes its failure on. starts-callback: it returns at once. waits: it waits for the running work. observes: it is not work.',
      ),
    ),
});

const handler = z
  .strictObject({
    implements: optional(text, 'The qualified name of the interface or base class of a handler.'),
    method: optional(text, 'The method of that type which is given each record.'),
    annotation: optional(text, 'In place of those two: the annotation, attribute or decorator on a handler.'),
    commits: optional(z.enum(commitTimes), "When the wrapper commits a record's offset."),
    onFailure: optional(
      z.enum(failureHandlings),
      'What it does when the handler fails. dead-letter: it writes one, and commits only if that worked. skip: it goes on. retry: it tries until the handler succeeds. stop: the consumer ends.',
    ),
  })
  .check(
    z.refine(
      (entry) => (entry.annotation ? !entry.implements && !entry.method : entry.implements && entry.method),
      'Expected "implements" with "method", or else "annotation"',
    ),
  );

export const configSchema = z.strictObject({
  $schema: z.optional(z.string()),
  extends: optional(text, 'The path, relative to this file, of a configuration to build on.'),
  rules: optional(
    z.strictObject(Object.fromEntries([...rulesById].map(([id, rule]) => [id, optional(level, rule.summary)]))),
    'A severity, or "off", for each rule.',
  ),
  exclude: optional(z.array(text), 'Globs, relative to this file, that a scan does not check.'),
  against: optional(text, 'The git ref that changes are judged against.'),
  assume: optional(z.array(assumption), 'Client settings that only the deployment knows.'),
  calls: optional(z.array(call), 'What code outside the workspace does, where Oncewise has no model of it.'),
  handlers: optional(z.array(handler), 'Wrappers from outside the workspace that run the loop and call your handlers.'),
  topics: optional(z.record(z.string(), topic), 'What the workspace cannot show about each topic.'),
  schemas: optional(
    z.array(schemaEntry),
    'Which Protobuf and JSON files are schemas, and how schemas are registered and deployed.',
  ),
});

export type ConfigValues = z.infer<typeof configSchema>;
