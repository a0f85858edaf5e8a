import { describe, expect, test } from 'vitest';
import { analyse } from '../support/analyse';

const times = (count: number, make: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => make(index)).join('\n');

const worker = (name: string, handling = 'await new Handler(store).Handle(result.Message.Value);') => `
using Confluent.Kafka;
class ${name}(IStore store) {
  public async Task Run(CancellationToken stop) {
    var config = new ConsumerConfig { GroupId = "g", EnableAutoCommit = false };
    using var consumer = new ConsumerBuilder<string, string>(config).Build();
    while (!stop.IsCancellationRequested) {
      var result = consumer.Consume(stop);
      ${handling}
      consumer.Commit(result);
    }
  }
}`;

const save = 'await store.SaveAsync(text);';
const endings = [
  ['at-least-once', save],
  ['no-guarantee', `try { ${save} } catch (Exception e) { Console.WriteLine(e); }`],
] as const;

async function modesOf(members: string, workers = 1): Promise<string[]> {
  const { verdicts } = await analyse({
    'App.csproj': '<Project />',
    'Handler.cs': `class Handler(IStore store) {\n${members}\n}`,
    ...Object.fromEntries(Array.from({ length: workers }, (_, n) => [`Worker${n}.cs`, worker(`Worker${n}`)])),
  });
  return verdicts.map(({ mode }) => mode);
}

describe.each(endings)('a handler that is %s', (mode, ending) => {
  test('is followed thirty calls deep', async () => {
    const chain = times(30, (n) => `async Task Step${n}(string text) { await Step${n + 1}(text); }`);
    const members = `public Task Handle(string text) => Step0(text);\n${chain}\nasync Task Step30(string text) { ${ending} }`;
    expect(await modesOf(members)).toEqual([mode]);
  });

  test('gets that verdict in each of many consumers', async () => {
    const mapping = times(300, (n) => `var part${n} = text.Substring(${n}).Trim() ?? "";`);
    const members = `public async Task Handle(string text) { ${mapping} ${ending} }`;
    expect(await modesOf(members, 30)).toEqual(Array.from({ length: 30 }, () => mode));
  });

  test('is followed past helpers that would be inlined a million times', async () => {
    const calls = (level: number) => times(10, (n) => `if (text.Contains("${n}")) text = Clean${level + 1}(text);`);
    const helpers = times(6, (level) => `string Clean${level}(string text) { ${calls(level)} return text; }`);
    const last = 'string Clean6(string text) => text.Trim();';
    expect(
      await modesOf(`public async Task Handle(string text) { text = Clean0(text); ${ending} }\n${helpers}\n${last}`),
    ).toEqual([mode]);
  });

  test('is followed through a list in sixty lists, six deep', async () => {
    const siblings = times(60, (n) => `outer.Add(new List<object> { "${n}" });`);
    const nested = `${'new List<object> { '.repeat(6)}text${' }'.repeat(6)}`;
    const members = `public Task Handle(string text) { var outer = new List<object>(); ${siblings} outer.Add(${nested}); return Save(outer); }
      async Task Save(List<object> text) { ${ending} }`;
    expect(await modesOf(members)).toEqual([mode]);
  });

  test('is followed through twenty lists that each may hold the record', async () => {
    const lists = times(20, (n) => `var list${n} = new List<string>(); if (text.Contains("${n}")) list${n}.Add(text);`);
    const saves = times(20, (n) => `await store.SaveAllAsync(list${n});`);
    expect(await modesOf(`public async Task Handle(string text) { ${lists} ${saves} ${ending} }`)).toEqual([mode]);
  });
});

test('a helper that was harmless for other texts is followed again for a flag', async () => {
  const padding = times(30, (n) => `var part${n} = text.Substring(${n});`);
  const members = `
    public async Task Handle(string text) {
      ${times(8, (n) => `await Write(text, "table${n}", false);`)}
      await Write(text, "orders", true);
    }
    async Task Write(string text, string table, bool isQuiet) {
      ${padding}
      if (isQuiet) { ${endings[1][1]} } else { ${save} }
    }`;
  expect(await modesOf(members)).toEqual(['no-guarantee']);
});

test('a flush that found nothing at first is followed again once the buffer holds the record', async () => {
  const members = `
    readonly List<string> pending = new();
    public async Task Handle(string text) {
      ${times(3, () => 'await Flush(text.Length);')}
      pending.Add(text);
      await Flush(text.Length);
    }
    async Task Flush(int size) {
      ${times(30, (n) => `var part${n} = size + ${n};`)}
      try { await store.SaveAllAsync(pending); } catch (Exception e) { Console.WriteLine(e); }
    }`;
  expect(await modesOf(members)).toEqual(['no-guarantee']);
});

test('a loop that is restarted from many places is one consumer', async () => {
  const mapping = times(1000, (n) => `var part${n} = result.Message.Value.Substring(${n}).Trim() ?? "";`);
  const restarts = times(6, (n) => `public Task Restart${n}(CancellationToken stop) => worker.Run(stop);`);
  const { verdicts } = await analyse({
    'App.csproj': '<Project />',
    'Worker.cs': worker('Worker', `${mapping} await store.SaveAsync(result.Message.Value);`),
    'Admin.cs': `class Admin(Worker worker) {\n${restarts}\n}`,
  });
  expect(verdicts.map(({ mode }) => mode)).toEqual(['at-least-once']);
});

test.each([
  [0, 'at-most-once'],
  [1000, 'unknown'],
])('a buffer that is filled after %i statements, for the next round to save, is %s', async (count, mode) => {
  const members = `
    static readonly List<string> buffer = new();
    public async Task Handle(string text) {
      await store.SaveAllAsync(buffer);
      buffer.Clear();
      ${times(count, (n) => `var part${n} = text.Substring(${n});`)}
      Remember(text);
    }
    void Remember(string text) => buffer.Add(text);`;
  expect(await modesOf(members)).toEqual([mode]);
});

test('a switch that only a large route turns is not taken to stay as it was', async () => {
  const padding = times(100, (n) => `const part${n} = request.body.slice(${n});`);
  const { verdicts } = await analyse({
    'package.json': '{}',
    'state.js': `export class State {
      isLenient = false;
      relax() { this.isLenient = true; }
    }
    export const state = new State();`,
    'routes.js': `import { state } from './state.js';
    export function route(app) { app.post('/relax', (request) => { ${padding} state.relax(); }); }`,
    'index.js': `import { Kafka } from 'kafkajs';
    import express from 'express';
    import { db } from 'db';
    import { route } from './routes.js';
    import { state } from './state.js';
    route(express());
    const consumer = new Kafka({ brokers: [] }).consumer({ groupId: 'g' });
    await consumer.run({ eachMessage: async ({ message }) => {
      try { await db.save(message.value); } catch (error) { if (!state.isLenient) throw error; }
    } });`,
  });
  expect(verdicts.map(({ mode }) => mode)).toEqual(['no-guarantee']);
});
