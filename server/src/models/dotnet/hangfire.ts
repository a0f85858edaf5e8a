import { functionsUsing } from '../../index/callers';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import { anyOf, namesOf } from '../../engine/library/table';
import { derivedTaint } from '../../engine/taint';
import { Obj, type Value } from '../../engine/values';
import { memoizeWeak } from '../../support/memo';

/** A Hangfire job is durable once it is enqueued, unless the storage is in memory. */

const clients = anyOf('BackgroundJob IBackgroundJobClient(V2)?');
const enqueues = anyOf('Enqueue Schedule ContinueJobWith');
const inMemory = ['UseInMemoryStorage', 'UseMemoryStorage'];
const durable = ['SqlServer', 'PostgreSql', 'Redis', 'Mongo', 'SQLite', 'LiteDb'].map((name) => `Use${name}Storage`);

const storageOf = memoizeWeak(({ index }: Evaluator): 'memory' | 'either' | 'durable' => {
  const isCalled = (names: readonly string[]) =>
    names.some((name) => index.filesWith(name).some((file) => functionsUsing(index, file, [name]).length > 0));
  if (!isCalled(inMemory)) return 'durable';
  return isCalled(durable) ? 'either' : 'memory';
});

export function enqueueJob(call: Call, ev: Evaluator): Value | undefined {
  const { name, at, receiver } = call;
  if (!enqueues.test(name) || !namesOf(receiver).some((each) => clients.test(each))) return undefined;
  if (storageOf(ev) === 'durable') return undefined;
  if (storageOf(ev) === 'memory') return (ev.start(at, name, 'detached', () => ev.callLibrary(call)), new Obj({ at }));
  const job = ev.callLibrary(call);
  ev.doubt(at, { reason: 'storage', subject: name, call, taint: derivedTaint([job]) });
  return job;
}
