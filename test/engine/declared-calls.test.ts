import { describe, expect, test } from 'vitest';
import type { CallBehaviour, DeclaredCall } from '../../server/src/report/declared-call';
import { analyse, type Files } from '../support/analyse';

const csharp = (work: string, head = 'using Acme.Resilience;'): Files => ({
  'Worker.cs': `using Confluent.Kafka;
${head}
class Worker(IStore store, IScheduler scheduler, ITracker tracker) : Job {
  async Task Run() {
    using var consumer = new ConsumerBuilder<string, string>(new ConsumerConfig { GroupId = "g", EnableAutoCommit = false }).Build();
    consumer.Subscribe("orders");
    while (true) { var record = consumer.Consume(); ${work} consumer.Commit(record); }
  }
}`,
});

const java = (work: string, head: string): Files => ({
  'Worker.java': `import org.apache.kafka.clients.consumer.*;
${head}
class Worker { Store store; Guard guard;
  void run() {
    var consumer = new KafkaConsumer<String, String>(Map.of("group.id", "g", "enable.auto.commit", false));
    consumer.subscribe(List.of("orders"));
    while (true) { for (var record : consumer.poll(timeout)) { ${work} } consumer.commitSync(); }
  }
}`,
});

const typescript = (work: string, head: string): Files => ({
  'worker.ts': `import { Kafka } from 'kafkajs';
import { store } from 'storage';
${head}
const consumer = new Kafka({ brokers: [] }).consumer({ groupId: 'g' });
await consumer.run({ eachMessage: async ({ message }) => { ${work} } });`,
});

const python = (work: string, head: string): Files => ({
  'worker.py': `from kafka import KafkaConsumer
import store
${head}
consumer = KafkaConsumer("orders", group_id="g", enable_auto_commit=False)
for message in consumer:
    ${work}
    consumer.commit()
`,
});

const go = (work: string): Files => ({
  'main.go': `package main
import ("github.com/segmentio/kafka-go"; "acme.dev/kit/guard"; "acme.dev/store")
func run(ctx context.Context, breaker *guard.Fuse) error {
  reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "g", Topic: "orders"})
  for {
    message, err := reader.FetchMessage(ctx)
    if err != nil { return err }
    if err := ${work}(func() error { return store.Save(message.Value) }); err != nil { return err }
    reader.CommitMessages(ctx, message)
  }
}`,
});

async function verdictOn(files: Files, ...calls: DeclaredCall[]) {
  const { verdicts } = await analyse(files, { declaredCalls: () => calls });
  expect(verdicts).toHaveLength(1);
  return verdicts[0];
}

const modeOf = async (files: Files, match: string, does: CallBehaviour) =>
  (await verdictOn(files, { match, does }))?.mode;

const save = 'store.SaveAsync(record.Message.Value)';
const [inJava, inScript, inPython] = [
  '(() -> store.save(record.value()));',
  '(() => store.save(message));',
  '(lambda: store.save(message))',
];

describe.each<[suggested: string, qualified: string, files: Files]>([
  ['Retry.RunAsync', 'Acme.Resilience.Retry.RunAsync', csharp(`await Retry.RunAsync(() => ${save});`)],
  [
    'Acme.Resilience.Retry.RunAsync',
    'Acme.Resilience.*',
    csharp(`await Acme.Resilience.Retry.RunAsync(() => ${save});`, ''),
  ],
  ['Acme.Retry.RunAsync', 'Retry.*', csharp(`await RunAsync(() => ${save});`, 'using static Acme.Retry;')],
  ['IScheduler.GuardAsync', 'Acme.Jobs.IScheduler.*', csharp(`await scheduler.GuardAsync(() => ${save});`)],
  ['Worker.GuardAsync', 'Acme.Jobs.Job.GuardAsync', csharp(`await GuardAsync(() => ${save});`)],
  ['com.acme.Guard.protect', 'com.acme.*', java(`guard.protect${inJava}`, 'import com.acme.Guard;')],
  ['com.acme.Guards.protect', 'com.acme.Guards.*', java(`Guards.protect${inJava}`, 'import com.acme.Guards;')],
  ['com.acme.Guards.protect', 'com.acme.Guards.*', java(`protect${inJava}`, 'import static com.acme.Guards.protect;')],
  [
    '@acme/guard.protect',
    '@acme/guard.*',
    typescript(`await safely${inScript}`, "import { protect as safely } from '@acme/guard';"),
  ],
  [
    'acme-guard.Guard.protect',
    'Guard.protect',
    typescript(`await guard.protect${inScript}`, "import { Guard } from 'acme-guard'; const guard = new Guard();"),
  ],
  ['acme-guard.protect', 'acme-*', typescript(`await protect${inScript}`, "import protect from 'acme-guard';")],
  ['acme.guard.protect', 'acme.*', python(`protect${inPython}`, 'from acme.guard import protect')],
  ['acme.Guard.protect', 'acme.Guard.*', python(`guard.protect${inPython}`, 'import acme\nguard = acme.Guard()')],
  ['acme.dev/kit/guard.Protect', 'guard.Protect', go('guard.Protect')],
  ['acme.dev/kit/guard.Fuse.Protect', 'acme.dev/kit/*', go('breaker.Protect')],
])('%s', (suggested, qualified, files) => {
  test('is a doubt that names the call', async () => {
    expect((await verdictOn(files))?.doubts).toMatchObject([{ call: { name: suggested, question: 'callback' } }]);
  });

  test(`is settled by that name or by ${qualified}, and by no other`, async () => {
    expect(await modeOf(files, suggested, 'runs-callback')).toBe('at-least-once');
    expect(await modeOf(files, qualified, 'starts-callback')).toBe('at-most-once');
    expect(await modeOf(files, 'Other.Thing.*', 'runs-callback')).toBe('unknown');
  });
});

test('a callback that is run passes its failure on', async () => {
  const files = csharp(`try { await Retry.RunAsync(() => ${save}); } catch (Exception) { }`);
  expect(await modeOf(files, 'Retry.RunAsync', 'runs-callback')).toBe('no-guarantee');
});

test('the last entry that fits wins', async () => {
  const entries = [
    { match: 'Retry.*', does: 'starts-callback' },
    { match: 'Retry.RunAsync', does: 'runs-callback' },
  ] as const;
  expect((await verdictOn(csharp(`await Retry.RunAsync(() => ${save});`), ...entries))?.mode).toBe('at-least-once');
});

test('a possible wait is settled either way', async () => {
  const files = csharp(`var task = ${save}; await Patience.WithinAsync(task);`);
  expect((await verdictOn(files))?.doubts).toMatchObject([
    { call: { name: 'Patience.WithinAsync', question: 'wait' } },
  ]);
  expect(await modeOf(files, 'Patience.WithinAsync', 'waits')).toBe('at-least-once');
  expect(await modeOf(files, 'Patience.WithinAsync', 'observes')).toBe('at-most-once');
});

describe('a whole namespace that only observes', () => {
  const counting = `await ${save}; _ = tracker.CountAsync(record.Message.Value);`;
  const modeWith = (work: string, head: string) => modeOf(csharp(work, head), 'Acme.Telemetry.*', 'observes');

  test('covers a type that no other using could hold', async () => {
    expect(await modeWith(counting, 'using Acme.Telemetry; using System.Text;')).toBe('at-least-once');
  });

  test('never hides work that may come from elsewhere', async () => {
    expect(await modeWith(counting, 'using Acme.Telemetry; using Acme.Orders;')).toBe('at-most-once');
    expect(await modeWith(`await ${save}; _ = ${save};`, 'using Acme.Telemetry;')).toBe('at-most-once');
  });
});

test('an entry never overrides a body that the workspace holds', async () => {
  const own =
    'static class Retry { public static Task RunAsync(Func<Task> work) { _ = work(); return Task.CompletedTask; } }';
  expect(
    await modeOf(
      { ...csharp(`await Retry.RunAsync(() => ${save});`, ''), 'Retry.cs': own },
      'Retry.RunAsync',
      'runs-callback',
    ),
  ).toBe('at-most-once');
});
