import { describe } from 'vitest';
import { testRows } from '../support/table';
import { settings, worker } from './csharp-worker';

const [SAFE, SKIPS] = ['at-least-once', 'no-guarantee failure-skips-record'];
const DROPS = 'at-least-once retries-exhausted-skip';
const save = 'await store.SaveAsync(r.Message.Value);';
const commit = 'consumer.Commit(r);';
const deadLetter = 'await producer.ProduceAsync("dead", r.Message);';

describe('catch clauses', () => {
  testRows(
    [
      ['break', SAFE, `loop { read; try { ${save} ${commit} } catch (Exception) { break; } }`],
      ['return', SAFE, `loop { read; try { ${save} ${commit} } catch { return; } }`],
      [
        'wrapped rethrow',
        SAFE,
        `loop { read; try { ${save} ${commit} } catch (Exception e) { throw new IOException("x", e); } }`,
      ],
      ['exit', SAFE, `loop { read; try { ${save} ${commit} } catch (Exception) { Environment.Exit(1); } }`],
      [
        'stop the host',
        SAFE,
        `loop { read; try { ${save} ${commit} } catch (Exception) { lifetime.StopApplication(); } }`,
      ],
      [
        'a flag that ends the loop',
        SAFE,
        `var running = true; while (running) { read; try { ${save} ${commit} } catch { running = false; } }`,
      ],
      [
        'only the client’s failures',
        SAFE,
        `loop { try { read; ${save} ${commit} } catch (KafkaException e) { log.LogError(e, "x"); } }`,
      ],
      [
        'only cancellation',
        SAFE,
        `loop { try { read; await store.SaveAsync(r.Message.Value, ct); ${commit} } catch (OperationCanceledException) { } }`,
      ],
      [
        'a filter for cancellation',
        SAFE,
        `loop { read; try { ${save} ${commit} } catch (Exception e) when (e is OperationCanceledException) { } }`,
      ],
      [
        'a unique violation',
        SAFE,
        `loop { read; try { ${save} } catch (PostgresException e) when (e.SqlState == "23505") { } ${commit} }`,
      ],
      [
        'one kind of failure',
        `${SKIPS} => ${SAFE}`,
        `loop { read; try { ${save} ${commit} } catch (HttpRequestException) { continue; } }`,
      ],
      [
        'all but cancellation',
        `${SKIPS} => ${SAFE}`,
        `loop { read; try { ${save} ${commit} } catch (Exception e) when (e is not OperationCanceledException) { } }`,
      ],
      ['a commit in the catch', SKIPS, `loop { read; try { ${save} ${commit} } catch (Exception) { ${commit} } }`],
      ['a commit in finally', `${SKIPS} => ${SAFE}`, `loop { read; try { ${save} } finally { ${commit} } }`],
      ['a commit on the way out', SKIPS, `try { loop { read; ${save} } } finally { consumer.Commit(); }`],
      [
        'a helper’s rethrow that the loop swallows',
        `${SKIPS} => ${SAFE}`,
        `loop { read; try { await Handle(r); ${commit} } catch { } } --- async Task Handle(ConsumeResult<string, string> r) { try { ${save} } catch { throw; } }`,
      ],
      [
        'two swallows in a row',
        `${SKIPS} => ${SAFE}`,
        `loop { read; try { await Handle(r); ${commit} } catch { } } --- async Task Handle(ConsumeResult<string, string> r) { try { ${save} } catch { } }`,
      ],
      [
        'an outer loop that keeps the consumer',
        SKIPS,
        `loop { try { while (true) { read; ${save} ${commit} } } catch (Exception) { await Task.Delay(1000); } }`,
      ],
      [
        'a checked status',
        SKIPS,
        `loop { read; try { var answer = await http.PutAsync("u", new StringContent(r.Message.Value)); if (!answer.IsSuccessStatusCode) throw new BadGateway(); ${commit} } catch (BadGateway) { } }`,
      ],
      [
        'later work does not mend earlier work',
        SKIPS,
        `loop { read; try { ${save} } catch { } store.Save(r.Message.Value); ${commit} }`,
      ],
      [
        'a filter is success',
        SAFE,
        `loop { read; if (r.Message.Value is null) { ${commit} continue; } ${save} ${commit} }`,
      ],
      ['an unseen false is no failure', SAFE, `loop { read; if (await handler.TryAsync(r.Message.Value)) ${commit} }`],
    ],
    worker(settings.manual),
  );
});

describe('dead letters and seeks', () => {
  testRows(
    [
      [
        'under a flag',
        SAFE,
        `loop { read; var ok = false; try { ${save} ok = true; } catch { } if (!ok) ${deadLetter} ${commit} }`,
      ],
      [
        'after a result object',
        SAFE,
        `loop { read; var outcome = await Try(r); if (outcome.IsFailure) { ${deadLetter} } ${commit} } --- record Outcome(bool IsSuccess) { public bool IsFailure => !IsSuccess; } async Task<Outcome> Try(ConsumeResult<string, string> r) { try { ${save} return new Outcome(true); } catch { return new Outcome(false); } }`,
      ],
      [
        'after an enum',
        SAFE,
        `loop { read; switch (await Try(r)) { case Step.Done: ${commit} break; case Step.Again: consumer.Seek(r.TopicPartitionOffset); break; } } --- enum Step { Done, Again } async Task<Step> Try(ConsumeResult<string, string> r) { try { ${save} return Step.Done; } catch { return Step.Again; } }`,
      ],
      [
        'after a tuple',
        SAFE,
        `loop { read; var (ok, error) = await Try(r); if (!ok) throw error; ${commit} } --- async Task<(bool, Exception)> Try(ConsumeResult<string, string> r) { try { ${save} return (true, null); } catch (Exception e) { return (false, e); } }`,
      ],
      [
        'with the record declared outside',
        SAFE,
        `loop { ConsumeResult<string, string> r = null; try { r = consumer.Consume(ct); ${save} ${commit} } catch (Exception) { if (r != null) consumer.Seek(r.TopicPartitionOffset); } }`,
      ],
      [
        'after a status that the catch makes up',
        SAFE,
        `loop { read; if ((int)await Post(r) >= 300) ${deadLetter} ${commit} } --- async Task<HttpStatusCode> Post(ConsumeResult<string, string> r) { try { return (await http.PutAsync("u", new StringContent(r.Message.Value))).StatusCode; } catch { return HttpStatusCode.BadGateway; } }`,
      ],
      [
        'to a table',
        SAFE,
        `loop { read; try { ${save} } catch (Exception e) { await parked.AddAsync(new Parked { Payload = r.Message.Value, Why = e.Message }); } ${commit} }`,
      ],
      [
        'that only logs',
        SKIPS,
        `loop { read; try { ${save} } catch { await Park(r); } ${commit} } --- Task Park(ConsumeResult<string, string> r) { log.LogError("{V}", r.Message.Value); return Task.CompletedTask; }`,
      ],
      [
        'whose failure is swallowed',
        SKIPS,
        `loop { read; try { ${save} } catch { try { ${deadLetter} } catch { } } ${commit} }`,
      ],
      [
        'an alert is none',
        SKIPS,
        `loop { read; try { ${save} } catch { await alerts.RaiseAsync(r.Message.Key); } ${commit} }`,
      ],
      [
        'a seek and then the commit',
        SKIPS,
        `loop { read; try { ${save} } catch { consumer.Seek(r.TopicPartitionOffset); } ${commit} }`,
      ],
      [
        'a seek that guards only the commit',
        SKIPS,
        `loop { read; try { ${save} } catch { } try { ${commit} } catch (KafkaException) { consumer.Seek(r.TopicPartitionOffset); } }`,
      ],
    ],
    worker(settings.manual),
  );
});

describe('retries', () => {
  testRows(
    [
      [
        'for ever',
        SAFE,
        `loop { read; while (true) { try { ${save} break; } catch { await Task.Delay(9, ct); } } ${commit} }`,
      ],
      [
        'until a flag',
        SAFE,
        `loop { read; var done = false; while (!done) { try { ${save} ${commit} done = true; } catch { } } }`,
      ],
      [
        'thrown on the last',
        SAFE,
        `loop { read; for (var n = 1; n <= 3; n++) { try { ${save} break; } catch { if (n == 3) throw; } } ${commit} }`,
      ],
      [
        'filtered by the count',
        SAFE,
        `loop { read; for (var n = 0; n < max; n++) { try { ${save} break; } catch (Exception) when (n < max - 1) { } } ${commit} }`,
      ],
      [
        'counted in the catch',
        SAFE,
        `loop { read; var n = 0; while (n < 3) { try { ${save} break; } catch { if (++n >= 3) ${deadLetter} } } ${commit} }`,
      ],
      [
        'then a dead letter',
        SAFE,
        `loop { read; var ok = false; for (var n = 0; n < 3 && !ok; n++) { try { ${save} ok = true; } catch { } } if (!ok) { ${deadLetter} } ${commit} }`,
      ],
      [
        'in a helper that returns',
        SAFE,
        `loop { read; await Retry(() => store.SaveAsync(r.Message.Value)); ${commit} } --- static async Task Retry(Func<Task> act) { Exception last = null; for (var n = 0; n < 3; n++) { try { await act(); return; } catch (Exception e) { last = e; } } throw last; }`,
      ],
      [
        'by a policy whose making is unseen',
        'unknown',
        `loop { read; await policy.ExecuteAsync(async () => { ${save} }); ${commit} }`,
      ],
      [
        'counting down',
        DROPS,
        `loop { read; var left = 3; while (left > 0) { try { ${save} break; } catch { left--; } } ${commit} }`,
      ],
      [
        'by seeking, a few times',
        DROPS,
        `var n = 0; loop { read; try { ${save} n = 0; } catch { if (++n < 5) { consumer.Seek(r.TopicPartitionOffset); continue; } } ${commit} }`,
      ],
      [
        'in a helper that gives false',
        DROPS,
        `loop { read; if (await Try(r)) ${commit} } --- async Task<bool> Try(ConsumeResult<string, string> r) { for (var n = 0; n < 3; n++) { try { ${save} return true; } catch { } } return false; }`,
      ],
    ],
    worker(settings.manual),
  );
});

describe('a record that cannot be read, while a batch is gathered', () => {
  const [make, add] = ['var batch = new List<string>();', 'read; batch.Add(r.Message.Value);'];
  const finish = 'await store.SaveAllAsync(batch); consumer.Commit();';
  const skip = 'catch (ConsumeException e) { log.LogError(e, "x"); }';
  testRows(
    [
      [
        // There is no fix: after a rethrow, that record would stop the consumer at every start.
        'takes the batch along',
        SKIPS,
        `loop { try { ${make} while (batch.Count < 100) { ${add} } ${finish} } ${skip} }`,
      ],
      ['is skipped alone', SAFE, `loop { ${make} while (batch.Count < 100) { try { ${add} } ${skip} } ${finish} }`],
      [
        'leaves a batch that outlives the try',
        SAFE,
        `${make} loop { try { while (batch.Count < 100) { ${add} } ${finish} batch.Clear(); } ${skip} }`,
      ],
      ['stops the consumer', SAFE, `loop { ${make} while (batch.Count < 100) { ${add} } ${finish} }`],
    ],
    worker(settings.manual),
  );
});

describe('a failure that is kept for later', () => {
  const collect = `var errors = new List<Exception>(); try { ${save} } catch (Exception e) { errors.Add(e); }`;
  const capture = `ExceptionDispatchInfo? failure = null; try { ${save} } catch (Exception e) { failure = ExceptionDispatchInfo.Capture(e); }`;
  testRows(
    [
      [
        'in a list that is counted',
        SAFE,
        `loop { read; ${collect} if (errors.Count > 0) throw new AggregateException(errors); ${commit} }`,
      ],
      [
        'in a list that is asked',
        SAFE,
        `loop { read; ${collect} if (errors.Any()) throw new AggregateException(errors); ${commit} }`,
      ],
      [
        'in a list that leads to a dead letter',
        SAFE,
        `loop { read; ${collect} if (errors.Count != 0) ${deadLetter} ${commit} }`,
      ],
      [
        'in a list that is only logged',
        SKIPS,
        `loop { read; ${collect} if (errors.Any()) log.LogError("x"); ${commit} }`,
      ],
      [
        'in a list that only holds back its own commit',
        SKIPS,
        `loop { read; ${collect} if (errors.Count == 0) ${commit} }`,
      ],
      [
        'in a list that is cleared',
        SKIPS,
        `loop { read; ${collect} errors.Clear(); if (errors.Any()) throw new IOException(); ${commit} }`,
      ],
      ['and thrown if there is one', SAFE, `loop { read; ${capture} failure?.Throw(); ${commit} }`],
      [
        'with its record, which is tried again',
        SAFE,
        `ConsumeResult<string, string>? r = null; loop { r ??= consumer.Consume(ct); try { ${save} ${commit} r = null; } catch (Exception) { } }`,
      ],
    ],
    worker(settings.manual),
  );
});
