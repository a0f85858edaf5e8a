import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  clientsIn,
  parseSnippets,
  ranked,
  snippetLanguages,
  withTopics,
  type SnippetLanguage,
} from '../../client/src/snippets/catalogue';
import { importsFor } from '../../client/src/snippets/imports';
import { analyse } from '../support/analyse';
import { promisedModes } from './promises';
import { withDefaults } from './snippets';

const snippetsIn = (language: SnippetLanguage) =>
  parseSnippets(
    readFileSync(new URL(`../../snippets/${snippetLanguages[language]}.code-snippets`, import.meta.url), 'utf8'),
  );

/** The text with the imports, for a snippet at the `|`. */
function imported(language: SnippetLanguage, imports: Record<string, readonly string[]>, text: string): string {
  const { offset = 0, text: added = '' } = importsFor(imports, language, text, text.indexOf('|')) ?? {};
  return text.slice(0, offset) + added + text.slice(offset);
}

describe.each([
  ['typescript', 'ts'],
  ['go', 'go'],
  ['python', 'py'],
  ['csharp', 'cs'],
] as const)('in an empty %s file', (language, extension) => {
  test.each(snippetsIn(language))('$name gets its verdict', async ({ template, imports, prefix, client }) => {
    const text = imported(language, imports, '|').replace('|', () => withDefaults(template));
    const { verdicts, findings } = await analyse({ [`example.${extension}`]: text });
    if (prefix === 'kafka-handler') expect([...findings, ...verdicts.flatMap(({ drops }) => drops)]).toEqual([]);
    expect(verdicts.map(({ mode, client: found }) => [mode, found])).toEqual(
      promisedModes[prefix]?.map((mode) => [mode, client]),
    );
  });
});

test.each(snippetsIn('java'))('$name imports every class that it names', ({ template, imports }) => {
  const named = template.replace(/\/\/.*/g, '').match(/(?<![.\w])[A-Z][a-z]\w+/g) ?? [];
  expect(named.filter((name) => name !== 'String' && !Object.values(imports).flat().includes(name))).toEqual([]);
});

const kafka = { kafkajs: ['Kafka'] };
const go = { context: [], time: [] };

test.each<[SnippetLanguage, Record<string, string[]>, string, string]>([
  [
    'typescript',
    kafka,
    "import {\n  a,\n} from 'a';\n\n// Why\n|",
    "import {\n  a,\n} from 'a';\nimport { Kafka } from 'kafkajs';\n\n// Why\n|",
  ],
  [
    'typescript',
    kafka,
    "import { Kafka, logLevel } from 'kafkajs';\n|",
    "import { Kafka, logLevel } from 'kafkajs';\n|",
  ],
  [
    'javascript',
    kafka,
    "'use strict';\r\nconst a = require('a');\r\n|",
    "'use strict';\r\nconst a = require('a');\nconst { Kafka } = require('kafkajs');\r\n|",
  ],
  ['go', go, '// Licence\npackage shop\n\n|', '// Licence\npackage shop\n\nimport (\n\t"context"\n\t"time"\n)\n\n|'],
  [
    'go',
    go,
    'package shop\n\nimport (\n\t"context"\n)\n\n|',
    'package shop\n\nimport (\n\t"context"\n\t"time"\n)\n\n|',
  ],
  [
    'java',
    { 'java.util': ['List'], 'java.time': ['Duration'] },
    'package a;\n\nimport java.util.*;\n\nclass A { | }',
    'package a;\n\nimport java.util.*;\nimport java.time.Duration;\n\nclass A { | }',
  ],
  [
    'python',
    { kafka: ['KafkaConsumer'] },
    '#!/bin/python\n"""Doc.\n\nimport a\n"""\n|',
    '#!/bin/python\n"""Doc.\n\nimport a\n"""\n\nfrom kafka import KafkaConsumer\n|',
  ],
  [
    'csharp',
    { 'Confluent.Kafka': [] },
    'using System;\nusing var a = B();\n|',
    'using System;\nusing Confluent.Kafka;\nusing var a = B();\n|',
  ],
])('%s: adds %j to %j', (language, imports, before, after) => expect(imported(language, imports, before)).toBe(after));

test.each<[SnippetLanguage, string[], string]>([
  [
    'go',
    ['package shop', 'require github.com/twmb/franz-go v1.18.0\nrequire github.com/IBM/sarama v1 // indirect'],
    'franz-go',
  ],
  [
    'go',
    ['import "github.com/confluentinc/confluent-kafka-go/v2/kafka"', 'require github.com/IBM/sarama v1'],
    'confluent-go',
  ],
  ['python', ['', '{ "dependencies": { "kafkajs": "2" } }', 'aiokafka==0.12'], 'aiokafka'],
  ['typescript', ['', '{ "dependencies": { "node-rdkafka": "3" } }'], 'node-rdkafka'],
])("%s: the project's client comes first, given %j", (language, texts, client) => {
  const all = snippetsIn(language);
  expect(ranked(all, clientsIn(texts, all)).find(({ prefix }) => prefix === 'kafka-effectively-once')?.client).toBe(
    client,
  );
});

test("topics become choices, a loop's output is not its input, and a name that is no topic's stays out", () => {
  const template = 'read("${3:orders}"); write("${5:invoices}"); group("${2:my-service}")';
  expect(withTopics(template, ['a', 'b.c', 'x"|}$0'])).toBe(
    'read("${3|a,b.c|}"); write("${5|b.c,a|}"); group("${2:my-service}")',
  );
  expect(withTopics(template, ['a'])).toContain('${5|invoices,a|}');
  expect(withTopics(template, [])).toBe(template);
});
