import { expect, test } from 'vitest';
import { afterEveryEdit } from '../dotnet/fixes';
import { examplesIn } from '../lesson/examples';
import { typescript } from '../lesson/typescript';
import { snippetsOf } from '../snippets/snippets';
import { casesOf } from '../support/cases';
import { reportOn } from '../support/judge-case';
import { javascript } from './program';
import { typeErrorsOf } from './types';

const snippets = [
  ...snippetsOf('javascript').map(({ prefix, body }) => ({ prefix, files: javascript.wrap(body) })),
  ...examplesIn('typescript').map(({ name, body }) => ({ prefix: name, files: typescript.wrap(body) })),
];
const snippetErrors = typeErrorsOf(snippets.map(({ files }) => files));

test.for(snippets.map((snippet, index) => ({ ...snippet, index })))(
  'snippet or example $index, $prefix, passes tsc',
  ({ index }) => {
    expect(snippetErrors[index]).toEqual([]);
  },
);

test('tsc sees the real types of each client', () => {
  const misuses = [
    "import { Kafka } from 'kafkajs'; new Kafka({ brokers: [] }).consumer({ groupId: 'a', fromBeginning: true });",
    "import { KafkaJS } from '@confluentinc/kafka-javascript'; new KafkaJS.Kafka().consumer({ groupId: 'a' });",
    "import { KafkaConsumer } from 'node-rdkafka'; new KafkaConsumer({ 'enable.auto.commit': 'no' }, {});",
  ];
  expect(typeErrorsOf(misuses.map((text) => ({ 'misuse.ts': text }))).map(({ length }) => length)).toEqual([1, 1, 1]);
});

const cases = await Promise.all(
  casesOf('javascript').map(async ({ name, files }) => ({
    name,
    files,
    edits: afterEveryEdit(files, await reportOn(files)),
  })),
);
const edited = cases.flatMap(({ name, files, edits }) => edits.map((edit) => ({ ...edit, name, original: files })));
const units = [...new Set(edited.flatMap(({ original, files }) => [original, files]))];
const errors = new Map(typeErrorsOf(units).map((found, index) => [units[index], found]));

// Many cases are loosely typed as written, so an edit answers only for what it adds.
test.for(edited)('$name, after “$title”, has no new type error', ({ original, files }) => {
  expect(errors.get(files)?.filter((error) => !errors.get(original)?.includes(error))).toEqual([]);
});
