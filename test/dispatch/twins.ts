import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Files } from '../support/analyse';

/**
 * A `.twins` file lists programs. `=== title` starts one, and `-- path` starts one of its files. Two marks are expanded:
 *
 * - `CONSUME statement` is a consumer that runs the statement on each record's `kind` and value `v`, and then commits.
 * - `SWALLOW(call)` makes the call. In the lossy twin its failure is only logged.
 *
 * The safe twin is at-least-once and the lossy one has no guarantee, unless the title ends in `=> SAFE, LOSSY`.
 */
export interface Twin {
  readonly title: string;
  readonly files: Files;
  readonly mode: string;
}

interface Idioms {
  readonly project: Files;
  /** Goes first in each file. */
  readonly imports: string;
  readonly consume: (statement: string) => string;
  readonly raise: (call: string) => string;
  readonly swallow: (call: string) => string;
}

const idioms = {
  csharp: {
    project: { 'App.csproj': '<Project Sdk="Microsoft.NET.Sdk.Worker" />' },
    imports: '',
    consume: (statement) => `public async Task Run(CancellationToken ct) {
  var consumer = new Confluent.Kafka.ConsumerBuilder<string, string>(new ConsumerConfig { GroupId = "g", EnableAutoCommit = false }).Build();
  consumer.Subscribe("orders");
  while (true) { var r = consumer.Consume(ct); var kind = r.Message.Key; var v = r.Message.Value; ${statement} consumer.Commit(r); }
}`,
    raise: (call) => `${call};`,
    swallow: (call) => `try { ${call}; } catch (Exception e) { Console.WriteLine(e); }`,
  },
  java: {
    project: { 'pom.xml': '<project><artifactId>app</artifactId></project>' },
    imports: '',
    consume: (statement) => `public void run() throws Exception {
  var consumer = new KafkaConsumer<String, String>(Map.of("group.id", "g", "enable.auto.commit", "false"));
  consumer.subscribe(List.of("orders"));
  while (true) { for (var r : consumer.poll(Duration.ofSeconds(1))) { String kind = r.key(), v = r.value(); ${statement} } consumer.commitSync(); }
}`,
    raise: (call) => `${call};`,
    swallow: (call) => `try { ${call}; } catch (Exception e) { e.printStackTrace(); }`,
  },
  javascript: {
    project: { 'package.json': '{ "name": "app" }' },
    imports: "import { db } from 'some-db';\n",
    consume: (statement) => `const consumer = new (require('kafkajs').Kafka)({ brokers }).consumer({ groupId: 'g' });
await consumer.subscribe({ topic: 'orders' });
await consumer.run({ eachMessage: async ({ message }) => { const kind = message.key.toString(), v = message.value; ${statement} } });`,
    raise: (call) => `${call};`,
    swallow: (call) => `try { ${call}; } catch (e) { console.error(e); }`,
  },
  python: {
    project: { 'pyproject.toml': '[project]\nname = "app"\n' },
    imports: 'import logging\nfrom some_db import db\n',
    consume: (statement) => `from confluent_kafka import Consumer
consumer = Consumer({"group.id": "g", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    r = consumer.poll(1.0)
    if r is None:
        continue
    kind, v = r.key(), r.value()
    ${statement.replaceAll('\\n', '\n    ')}
    consumer.commit(message=r, asynchronous=False)`,
    raise: (call) => call,
    swallow: (call) => `try:\n    ${call}\nexcept Exception:\n    logging.exception("failed")`,
  },
  go: {
    project: { 'go.mod': 'module example.com/app\n\ngo 1.24\n' },
    imports: '',
    consume: (statement) => `reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "g", Topic: "orders"})
for {
  r, err := reader.FetchMessage(ctx)
  if err != nil { return err }
  kind, v := string(r.Key), r.Value
  ${statement}
  if err := reader.CommitMessages(ctx, r); err != nil { return err }
}`,
    raise: (call) => `if err := ${call}; err != nil { return err }`,
    swallow: (call) => `if err := ${call}; err != nil { log.Println(err) }`,
  },
} satisfies Record<string, Idioms>;

export const languages = Object.keys(idioms) as (keyof typeof idioms)[];

const GO_HEAD =
  'package main\nimport ("context"; "log"; "slices"; "example.org/db"; "github.com/segmentio/kafka-go")\n';
const swallowMark = /SWALLOW\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)/g;

/** `TIMES 3 text` is the text three times, with 1, 2 and 3 in place of `#`. */
const repeated = (text: string): string =>
  text.replace(/^( *)TIMES (\d+) (.*)$/gm, (_, indent: string, count: string, line: string) =>
    Array.from({ length: Number(count) }, (_, index) => indent + line.replaceAll('#', String(index + 1))).join('\n'),
  );

function expand(text: string, { consume, raise, swallow }: Idioms, isLossy: boolean): string {
  const expandLine = (line: string) =>
    line
      .replace(swallowMark, (_, call: string) => (isLossy ? swallow : raise)(call))
      .replace(/CONSUME ([^]*)/, (_, statement: string) => consume(statement))
      .replaceAll('\n', `\n${/^ */.exec(line)?.[0] ?? ''}`);
  return repeated(text).split('\n').map(expandLine).join('\n');
}

export function twinsOf(language: keyof typeof idioms): Twin[] {
  const own: Idioms = idioms[language];
  const programs = readFileSync(path.join(import.meta.dirname, `${language}.twins`), 'utf8').split(/^=== /m);
  return programs.slice(1).flatMap((program) => {
    const [head = '', ...sections] = program.split(/^-- /m);
    const [title = '', modes = 'at-least-once, no-guarantee'] = head.trim().split(' => ');
    return modes.split(', ').map((mode, position) => {
      const files = sections.map((section) => {
        const [name = '', ...lines] = section.split('\n');
        const text = expand(lines.join('\n'), own, position === 1);
        const isBareGo = name.endsWith('.go') && !text.startsWith('package ');
        return [name, (isBareGo ? GO_HEAD : /\.(?:py|ts|js)$/.test(name) ? own.imports : '') + text] as const;
      });
      return {
        title: `${title} (${position ? 'lossy' : 'safe'})`,
        mode,
        files: { ...own.project, ...Object.fromEntries(files) },
      };
    });
  });
}
