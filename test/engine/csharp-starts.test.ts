import { describe, expect, test } from 'vitest';
import { analyse } from '../support/analyse';
import { testRows } from '../support/table';
import { settings, worker } from './csharp-worker';

const SAFE = 'at-least-once';
const loop = (end: string) => `while (true) { var r = c.Consume(); File.WriteAllText("f", r.Message.Value); ${end} }`;
const committing = loop('c.Commit(r);');
const built = (config: string, more = '') =>
  `var c = new ConsumerBuilder<string, string>(new ConsumerConfig { GroupId = "g", ${config} })${more}.Build();\n`;
const manual = 'EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest';
const file = (code: string) => ({ 'Program.cs': `using Confluent.Kafka;\n${code}` });

describe('where reading starts', () => {
  const assigned = (offset: string) =>
    `.SetPartitionsAssignedHandler((_, all) => all.Select(p => new TopicPartitionOffset(p, ${offset})))`;
  const IGNORED = `${SAFE} committed-offset-ignored => ${SAFE}`;
  testRows(
    [
      [
        'a handler that starts over',
        IGNORED,
        `${built(manual, assigned('Offset.Beginning'))} c.Subscribe("t"); ${committing}`,
      ],
      ['a handler that resumes', SAFE, `${built(manual, assigned('Offset.Stored'))} c.Subscribe("t"); ${committing}`],
      [
        'a handler that only logs',
        SAFE,
        `${built(manual, '.SetPartitionsAssignedHandler((_, all) => Console.WriteLine(all))')} c.Subscribe("t"); ${committing}`,
      ],
      [
        'a seek after assigning',
        IGNORED,
        `${built(manual)} c.Assign(new TopicPartition("t", 0));\nc.Seek(new TopicPartitionOffset("t", 0, new Offset(7)));\n${committing}`,
      ],
      [
        'a replay on request',
        SAFE,
        `${built(manual)} if (args.Length > 0) c.Assign(new TopicPartitionOffset("t", 0, 0)); else c.Subscribe("t"); ${committing}`,
      ],
      [
        'a start that is given',
        SAFE,
        `${built(manual)} c.Assign(new TopicPartitionOffset("t", 0, long.Parse(args[0]))); ${committing}`,
      ],
      [
        'a partition with no start',
        `${SAFE} implicit-offset-reset => ${SAFE}`,
        `${built('EnableAutoCommit = false')} c.Assign(new TopicPartition("t", 0)); ${committing}`,
      ],
      [
        'latest, written out',
        SAFE,
        `${built('EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Latest')} c.Subscribe("t"); ${committing}`,
      ],
      [
        'a group per run that never commits',
        'untracked',
        `${built(manual).replace('"g"', 'Guid.NewGuid().ToString()')} c.Subscribe("t"); ${loop('')}`,
      ],
      [
        'a group per run that commits',
        `${SAFE} unstable-group-id`,
        `${built(manual).replace('"g"', '"g-" + DateTime.UtcNow.Ticks')} c.Subscribe("t"); ${committing}`,
      ],
    ],
    file,
  );
});

describe('rebalances, waits and closing', () => {
  const revoked = '.SetPartitionsRevokedHandler((k, positions) => k.Commit(positions))';
  const batched =
    'var rows = new List<string>(); while (true) { rows.Add(c.Consume().Message.Value); if (rows.Count < 9) continue; File.AppendAllLines("f", rows); rows.Clear(); c.Commit(); }';
  const timed = 'EnableAutoOffsetStore = false, AutoOffsetReset = AutoOffsetReset.Earliest';
  const service = (dispose: string) =>
    `class W : IDisposable { readonly IConsumer<string, string> ${built(timed).slice(4)} void Run() { c.Subscribe("t"); ${loop('c.StoreOffset(r);')} } public void Dispose() { ${dispose} c.Dispose(); } }`;
  testRows(
    [
      ['a revoke handler between records', SAFE, `${built(manual, revoked)} c.Subscribe("t"); ${committing}`],
      [
        'a revoke handler over a buffer',
        'no-guarantee failure-skips-record',
        `${built(manual, revoked)} c.Subscribe("t"); ${batched}`,
      ],
      [
        'a wait past a set limit',
        `${SAFE} handler-outlasts-timeout`,
        `${built(`${manual}, MaxPollIntervalMs = 60_000`)} c.Subscribe("t"); ${loop('Thread.Sleep(2 * 60 * 1000); c.Commit(r);')}`,
      ],
      [
        'a wait within a raised limit',
        SAFE,
        `${built(`${manual}, MaxPollIntervalMs = 900_000`)} c.Subscribe("t"); ${loop('Thread.Sleep(TimeSpan.FromMinutes(10)); c.Commit(r);')}`,
      ],
      ['a service that only disposes', `${SAFE} consumer-not-closed`, service('')],
    ],
    file,
  );

  test('a service that closes gets no hint', async () => {
    expect((await analyse(file(service('c.Close();')))).findings).toEqual([]);
  });
});

describe('what the lens says', () => {
  const save = 'await store.SaveAsync(r.Message.Value);';
  test.each([
    [
      'At-most-once at best · loses a record on a crash or when SaveAsync fails',
      settings.store,
      'loop { read; _ = store.SaveAsync(r.Message.Value); consumer.StoreOffset(r); }',
    ],
    [
      'At-most-once · loses a record on a crash or when SaveAsync fails',
      settings.manual,
      `loop { read; consumer.Commit(r); ${save} }`,
    ],
    ['No guarantee · loses a record on a crash', settings.defaults, `loop { read; ${save} }`],
    [
      'No guarantee · loses a record when SaveAsync fails',
      settings.manual,
      `loop { read; try { await http.GetAsync(r.Message.Key); ${save} } catch { } consumer.Commit(r); }`,
    ],
    [
      'No guarantee · loses a record in a rebalance',
      settings.manual,
      `var batch = new List<string>();
      using var other = new ConsumerBuilder<string, string>(config).SetPartitionsRevokedHandler((c, _) => c.Commit()).Build();
      loop { batch.Add(other.Consume(ct).Message.Value); if (batch.Count < 9) continue; await store.SaveAllAsync(batch); batch.Clear(); other.Commit(); }`,
    ],
    [
      'No guarantee · loses a record at shutdown',
      settings.manual,
      `var batch = new List<string>();
      loop { read; batch.Add(r.Message.Value); if (batch.Count < 9) continue; await store.SaveAllAsync(batch); batch.Clear(); consumer.Commit(); }
      consumer.Commit();`,
    ],
    [
      'At-least-once · drops a record after 4 failures',
      settings.manual,
      `loop { read; for (var n = 1; n <= 4; n++) { try { ${save} break; } catch { } } consumer.Commit(r); }`,
    ],
    [
      'At-least-once · drops a record that cannot be parsed',
      settings.manual,
      `loop { try { read; ${save} consumer.Commit(r); } catch (ConsumeException) { } }`,
    ],
    [
      'Unknown · cannot see EnableAutoCommit, from the environment variable AUTO',
      'EnableAutoCommit = bool.Parse(Environment.GetEnvironmentVariable("AUTO"))',
      `loop { read; ${save} consumer.Commit(r); }`,
    ],
  ])('%s', async (label, setting, code) => {
    expect((await analyse(worker(setting)(code))).verdicts.map((verdict) => verdict.label)).toEqual([label]);
  });

  test('an assumed setting decides what the code does not show', async () => {
    const files = worker('EnableAutoCommit = Flags.Auto')(`loop { read; ${save} consumer.Commit(r); }`);
    const [verdict] = (await analyse(files, { assumedSettings: () => ({ 'enable.auto.commit': false }) })).verdicts;
    expect(verdict).toMatchObject({
      mode: SAFE,
      settings: expect.arrayContaining([{ name: 'EnableAutoCommit', value: 'false', source: 'assumed' }]) as unknown,
    });
  });

  test('a framework that is not modelled is marked', async () => {
    const { unanalysed } = await analyse({ 'H.cs': 'using Wolverine.Kafka; options.ListenToKafkaTopic("orders");' });
    expect(unanalysed.map(({ framework }) => framework)).toEqual(['Wolverine']);
  });
});
