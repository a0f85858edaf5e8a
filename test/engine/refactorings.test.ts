import { describe, expect, test } from 'vitest';
import type { Fix } from '../../server/src/report/finding';
import { analyse, applyFix, parses, type Files } from '../support/analyse';
import { reportOnCase } from '../support/case-reports';
import { casesOf } from '../support/cases';

const MAKE = 'Make at-least-once';

const worker = (settings: string, body: string): Files => ({
  'Worker.cs': `using Confluent.Kafka;

public class Worker(IHandler handler, IProducer<string, string> producer, ILogger logger)
{
    public async Task RunAsync(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "billing", AutoOffsetReset = AutoOffsetReset.Earliest${settings} };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (!token.IsCancellationRequested)
        {
            var record = consumer.Consume(token);
            ${body}
        }
    }
}
`,
});

async function offered(files: Files, title: string): Promise<Fix | undefined> {
  const { verdicts } = await analyse(files);
  return verdicts.flatMap(({ refactorings }) => refactorings ?? []).find((each) => each.title.startsWith(title));
}

async function afterApplying(files: Files, fix: Fix | undefined) {
  if (!fix) throw new Error('The refactoring is not offered.');
  const fixed = applyFix(files, fix);
  for (const name of Object.keys(fixed).filter((each) => each.endsWith('.cs')))
    expect(await parses(name, fixed[name] ?? '')).toBe(true);
  const { verdicts, findings } = await analyse(fixed);
  const loud = findings.filter(({ severity }) => severity === 'error' || severity === 'warning');
  return { modes: verdicts.map(({ mode }) => mode), loud: loud.map(({ rule }) => rule) };
}

const MANUAL = ', EnableAutoCommit = false';
const [HANDLE, DROP] = ['await handler.HandleAsync(record.Message);', '_ = handler.HandleAsync(record.Message);'];
const COMMIT = 'consumer.Commit(record);';
const swallowing = (work: string) => `try { ${work} } catch (Exception error) { logger.LogError(error, "Failed"); }`;

describe(MAKE, () => {
  test.each([
    ['the default settings', '', HANDLE],
    ['the default settings and a dropped task', '', DROP],
    ['the default settings and a swallowed failure', '', swallowing(HANDLE)],
    ['the default settings, a dropped task and a swallowed failure', '', swallowing(DROP)],
    ['the default settings and an early commit', '', `${COMMIT} ${HANDLE}`],
    ['the default settings and a queued output', '', 'producer.Produce("copies", record.Message);'],
    ['an early store that throws', '', `consumer.StoreOffset(record); ${HANDLE}`],
    ['an early commit and a dropped task', MANUAL, `${COMMIT} ${DROP}`],
    ['an early commit and a swallowed failure', MANUAL, `${COMMIT} ${swallowing(HANDLE)}`],
    ['no commit and a dropped task', MANUAL, DROP],
    ['no commit and a swallowed failure', MANUAL, swallowing(HANDLE)],
  ])('mends %s at once', async (_, settings, body) => {
    const files = worker(settings, body);
    expect(await afterApplying(files, await offered(files, MAKE))).toEqual({ modes: ['at-least-once'], loud: [] });
  });

  test.each([
    ['is at-least-once already', MANUAL, `${HANDLE} ${COMMIT}`],
    ['commits in a finally block', MANUAL, `try { ${HANDLE} } finally { ${COMMIT} }`],
    ['hands its records to a queue', '', 'Channel.CreateUnbounded<string>().Writer.TryWrite(record.Message.Value);'],
  ])('is not offered on a loop that %s', async (_, settings, body) => {
    expect(await offered(worker(settings, body), MAKE)).toBeUndefined();
  });

  test.each(casesOf('csharp'))('is right wherever $name offers it', async (given) => {
    const { verdicts } = await reportOnCase(given);
    for (const [index, { refactorings }] of verdicts.entries()) {
      const fix = refactorings?.find(({ title }) => title.startsWith(MAKE));
      if (fix) expect((await afterApplying(given.files, fix)).modes[index]).toBe('at-least-once');
    }
  });
});

describe('Declare this mode', () => {
  const files = worker(MANUAL, `${COMMIT} ${HANDLE}`);

  test('quiets what only describes the mode', async () => {
    const fix = await offered(files, 'Declare this mode: at-most-once');
    expect(await afterApplying(files, fix)).toEqual({ modes: ['at-most-once'], loud: [] });
  });

  test('leaves nothing to offer on a declared loop', async () => {
    const fix = await offered(files, 'Declare');
    const { verdicts } = await analyse(fix ? applyFix(files, fix) : files);
    expect(verdicts.map(({ refactorings }) => refactorings)).toEqual([[]]);
  });
});
