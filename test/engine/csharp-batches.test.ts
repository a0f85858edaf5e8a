import { describe } from 'vitest';
import { testRows } from '../support/table';
import { settings, worker } from './csharp-worker';

const [SAFE, SKIPS, LOSES] = ['at-least-once', 'no-guarantee failure-skips-record', 'at-most-once unawaited-handler'];
const saving = 'store.SaveAsync(r.Message.Value)';
const commit = 'consumer.Commit();';

const withBatch = (work: string) =>
  worker(settings.manual)(`loop {
    var batch = new List<ConsumeResult<string, string>>();
    while (batch.Count < 100) { read; batch.Add(r); }
    ${work}
  } ---
  async Task<bool> TrySave(ConsumeResult<string, string> r) { try { await ${saving}; return true; } catch (Exception) { return false; } }`);

describe('the results of a batch', () => {
  const results = 'var results = await Task.WhenAll(batch.Select(TrySave));';
  testRows(
    [
      [
        'stop the loop if any failed',
        SAFE,
        `${results} if (results.Any(ok => !ok)) throw new IOException(); ${commit}`,
      ],
      ['stop the loop unless all succeeded', SAFE, `${results} if (!results.ToList().All(ok => ok)) break; ${commit}`],
      ['allow a commit if any succeeded', SKIPS, `${results} if (results.Any(ok => ok)) ${commit}`],
      ['only hold back their own commit', SKIPS, `${results} if (results.All(ok => ok)) ${commit}`],
      ['are only logged', SKIPS, `${results} if (results.Any(ok => !ok)) log.LogError("x"); ${commit}`],
      [
        'are counted by several threads',
        SAFE,
        `var failures = 0;
        await Parallel.ForEachAsync(batch, async (r, _) => { try { await ${saving}; } catch (Exception) { Interlocked.Increment(ref failures); } });
        if (failures > 0) throw new IOException(); ${commit}`,
      ],
    ],
    withBatch,
  );
});

describe('the tasks of a batch', () => {
  const query = `var tasks = (from r in batch where r.Message.Value != null select ${saving}).ToArray();`;
  const each = `await foreach (var task in Task.WhenEach(batch.Select(r => ${saving})))`;
  testRows(
    [
      ['come from a query, and are waited for', SAFE, `${query} Task.WaitAll(tasks); ${commit}`],
      ['come from a query, and are not', LOSES, `${query} ${commit}`],
      ['are awaited as they end', SAFE, `${each} await task; ${commit}`],
    ],
    withBatch,
  );
});
