import { chmodSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { JsonReport } from '../../server/src/cli/formats/json';
import { checkAsJson, faultsIn, oncewise, spawnOncewise } from '../cli/run';
import { losingWorker, safeWorker, unawaitedCall, workLine } from '../cli/samples';
import { repository, type Files } from '../workspace/scratch';

const goodFault = `Worker.cs:${workLine} unawaited-handler`;
const besideWorker = (files: Files = {}) => repository({ 'Worker.cs': losingWorker, ...files });

const nested = (open: string, close: string) => open.repeat(10_000) + close.repeat(10_000);
const kafkajs = 'const { Kafka } = require("kafkajs"); new Kafka({}).consumer({ groupId: "a" }).run({});';
const bundle = kafkajs + 'function f(a){return f(a+1)}'.repeat(20_000);
const otherWorker = safeWorker.replace('class Worker', 'class Other');

/** Each file has its message, the run does not pass for clean, and the good file still has its finding. */
function expectRefused(folder: string, messages: Record<string, RegExp>): void {
  const { status, stdout } = spawnOncewise(folder, 'check', '--format', 'json');
  const report = JSON.parse(stdout) as JsonReport;
  const problems = Object.fromEntries(report.problems.map(({ file, message }) => [file, message]));
  expect(Object.keys(problems).sort()).toEqual(Object.keys(messages).sort());
  for (const [file, message] of Object.entries(messages)) expect(problems[file]).toMatch(message);
  expect(faultsIn(report)).toEqual([goodFault]);
  expect(status).toBe(2);
}

describe('past a limit', () => {
  test('10,000 nested brackets in code', () => {
    const files = {
      'Other.cs': otherWorker.replace('consumer.Close();', nested('{', '}')),
      'Other.java': `import org.apache.kafka.clients.consumer.*; class A { void f() { new KafkaConsumer<>(p).poll(1); ${nested('{', '}')} } }`,
      'other.js': `${kafkajs}\nconst a = ${nested('[\n', ']\n')};`,
      'other.py': `from confluent_kafka import Consumer\nConsumer(${nested('[', ']')}).poll()\n`,
      'other.go': `package main\nimport "github.com/segmentio/kafka-go"\nfunc main() { kafka.NewReader(c).ReadMessage(x); ${nested('{', '}')} }\n`,
    };
    const messages = Object.keys(files).map((file) => [file, /nested over 500 levels/] as const);
    expectRefused(besideWorker(files), Object.fromEntries(messages));
  });

  test('10,000 nested brackets in JSON', () => {
    const [deep, message] = [nested('[', ']'), /nested over 1000 levels/];
    const folder = besideWorker({ '.oncewise.json': deep, 'package.json': deep, 'index.js': 'require("kafkajs");' });
    expectRefused(folder, { '.oncewise.json': message, 'package.json': message });
  });

  test('generated files and a minified bundle', () => {
    const padded = (megabytes: number) => otherWorker + 'class G {}\n'.repeat(megabytes * 100_000);
    expectRefused(besideWorker({ 'Huge.cs': padded(50), 'Large.cs': padded(3), 'app.js': bundle }), {
      'Huge.cs': /the limit is 8 MB/,
      'Large.cs': /over 2 MB/,
      'app.js': /minified/,
    });
  });

  test('a bundle that says so in its name is no source file, and naming it is not taken for a check', async () => {
    const folder = repository({ 'app.min.js': bundle });
    expect((await oncewise(folder, 'check')).status).toBe(0);
    expect((await oncewise(folder, 'check', 'app.min.js')).stderr).toContain('Not checked');
  });

  test('a file that has no part in a client does not fail the run, however large', async () => {
    const runtime = 'exports.Consumer = ConsumerBuilder;' + 'function f(a){return f(a+1)}'.repeat(20_000);
    const folder = repository({ 'prisma/runtime.js': runtime, 'Huge.cs': 'class G {}\n'.repeat(900_000) });
    const { status, stderr } = await oncewise(folder, 'check');
    expect([status, stderr]).toEqual([0, '']);
  });

  test('an excluded file is not reported', async () => {
    const folder = repository({ 'app.js': bundle, '.oncewise.json': '{ "exclude": ["app.js"] }' });
    expect((await oncewise(folder, 'check')).status).toBe(0);
  });

  test('calls deeper than the analysis follows give an unknown mode', async () => {
    const parameters = 'IConsumer<string, string> c, ConsumeResult<string, string> r';
    const chain = Array.from(
      { length: 80 },
      (_, level) => `void Step${level}(${parameters}) => Step${level + 1}(c, r);`,
    );
    const text = safeWorker
      .replace(`await ${unawaitedCall};`, 'Step0(consumer, record);')
      .replace(/}\n$/, `${chain.join('\n')} void Step80(${parameters}) { c.Commit(r); database.Save(r); } }`);
    expect((await checkAsJson(repository({ 'Worker.cs': text }))).consumers).toMatchObject([{ mode: 'unknown' }]);
  });

  test('work that is too deep to follow is named, and is not called safe', async () => {
    const verdictWith = async (depth: number) => {
      const steps = Array.from(
        { length: depth },
        (_, level) => `public static void Step${level}(string s) => Step${level + 1}(s);`,
      );
      return (
        await checkAsJson(
          repository({
            'Worker.cs': safeWorker.replace(`await ${unawaitedCall};`, 'Steps.Step0(record.Message.Value);'),
            'Steps.cs': `class Steps { ${steps.join('\n')} static void Step${depth}(string s) => database.Save(s); }`,
          }),
        )
      ).consumers[0];
    };
    expect((await verdictWith(30))?.mode).toBe('at-least-once');
    const tooDeep = await verdictWith(80);
    expect(tooDeep?.mode).toBe('unknown');
    expect(tooDeep?.reason).toMatch(/what Step\d+ does, which lies too many calls deep/);
  });

  test('a loop with more callers than are followed is not called safe', async () => {
    const callers = Array.from({ length: 20 }, (_, n) => `void Start${n}(Worker worker) => worker.Run(default);`);
    const files = { 'Worker.cs': safeWorker, 'Starters.cs': `class Starters { ${callers.join('\n')} }` };
    expect((await checkAsJson(repository(files))).consumers[0]?.reason).toContain(
      'all the users of Run, which are too many to follow',
    );
  });
});

test('recursive calls and circular base types are analysed', async () => {
  const text = losingWorker
    .replace('consumer.StoreOffset(record);', 'Ping(record); consumer.StoreOffset(record);')
    .replace(/}\n$/, 'void Ping(object r) { Pong(r); Ping(r); } void Pong(object r) => Ping(r); }');
  const report = await checkAsJson(
    repository({ 'Worker.cs': `${text} class Database : Store {} class Store : Database {}` }),
  );
  expect([faultsIn(report), report.problems]).toEqual([[goodFault], []]);
});

describe.skipIf(process.platform === 'win32')('on disk', () => {
  test('a cycle of links is not followed, and naming a link that leads nowhere fails', async () => {
    const folder = besideWorker();
    symlinkSync(folder, `${folder}/again`);
    symlinkSync('Loop.cs', `${folder}/Loop.cs`);
    const report = await checkAsJson(folder);
    expect(faultsIn(report)).toEqual([goodFault]);
    expect((await oncewise(folder, 'check', 'Loop.cs')).status).toBe(2);
  });

  // Root may read everything.
  test.skipIf(process.getuid?.() === 0)('a file without permission is reported', () => {
    const folder = besideWorker({ 'Other.cs': otherWorker });
    chmodSync(`${folder}/Other.cs`, 0);
    expectRefused(folder, { 'Other.cs': /permission denied/ });
  });
});
