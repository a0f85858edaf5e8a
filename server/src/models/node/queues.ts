import { fire, openSignal, taskOf } from '../../engine/concurrency/signals';
import { join } from '../../engine/concurrency/waits';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { isPresent } from '../../engine/evaluate/operators';
import type { Call } from '../../engine/extension';
import { nodesIn } from '../../ir/walk';
import { addElement, newList } from '../../engine/library/collections';
import { defer } from '../../engine/library/deferring';
import { failable } from '../../engine/library/failures-as-values';
import { iterate, repeat, takeFrom } from '../../engine/library/iteration';
import { anyOf, namesOf } from '../../engine/library/table';
import { nothing, Obj, objectsOf, primitiveOf, type Activity, type Value } from '../../engine/values';
import { closuresIn, collectionIn } from '../../engine/contents';

/** Queues that run a worker function, and worker threads: what they are given is not done when they have taken it. */

const makers = anyOf('async\\.(queue|priorityQueue) fastq\\.(fastq|promise)');
const adding = anyOf('(push|unshift)(Async)?');
const draining = anyOf('drain drained');

export function newWorkQueue(ev: Evaluator, { module, name, args, at }: Call): Value | undefined {
  const [worker] = closuresIn(args);
  if (!worker || !makers.test(`${module ?? name}.${name}`)) return undefined;
  const isInOrder = primitiveOf(args.at(-1)) === 1 || args.length === 1;
  const waiting = newList(ev, at, { isQueue: true });
  const ids = new Set<Activity>([{ takesFrom: new Set([waiting.collection.location]) }]);

  const finish = (item: Value) => {
    if (worker.fns[0]?.params.length !== 2) return ev.waitFor(ev.callBack(worker, [item], at));
    // The worker says through its second parameter when it is done, and with which error.
    const signal = openSignal(ev, at, 'once');
    const done = ({ args: [error = nothing], at: place }: Call) => {
      const end = (does: 'complete' | 'fail') => () => (fire(ev, signal, place, does), true);
      return (ev.branch(isPresent(error), end('fail'), end('complete')), nothing);
    };
    ev.callBack(worker, [item, new Obj({ at, native: { call: done } })], at);
    return ev.waitFor(taskOf(signal));
  };

  const add = (item: Value, made: Call): Value => {
    const [done] = closuresIn(made.args.slice(1));
    const rejects = name === 'promise' || made.name.endsWith('Async');
    const work = (taken: Value) => {
      if (rejects) return finish(taken);
      const { result, failure } = failable(ev, made.at, () => finish(taken));
      return done ? ev.waitFor(ev.callBack(done, [failure, result], at)) : result;
    };
    const givesPromise = rejects || (module === 'async' && !done);
    if (!isInOrder || (givesPromise && made.use !== 'dropped')) {
      const task = ev.start(made.at, made.name, givesPromise ? 'task' : 'detached', () => work(item));
      for (const id of task.ids) ids.add(id);
      return givesPromise ? task : nothing;
    }
    addElement(ev, waiting, item, made.at, made.at, made);
    const round = () => void work(takeFrom(ev, waiting.collection, at));
    defer(ev, { at, site: at, stage: 'timer', run: () => void repeat(ev, at, round) });
    return nothing;
  };
  const call = (made: Call): Value => {
    const [given = nothing] = made.args;
    if (draining.test(made.name) && made.args.length === 0) join(ev, [...ids], 'outlast');
    if (!adding.test(made.name)) return new Obj({ at: made.at });
    if (module !== 'async' || !collectionIn(given)) return add(given, made);
    iterate(ev, given, made.at, (item) => add(item, made));
    return nothing;
  };
  return new Obj({ at, native: { call } });
}

/** Code that goes on to wait for something, or makes a promise for its caller, may be waiting for the reply. */
export function postToThread(ev: Evaluator, call: Call): Value | undefined {
  const { name, at, receiver } = call;
  if (name !== 'postMessage' || !namesOf(receiver).includes('Worker') || objectsOf(receiver)[0]?.decl) return undefined;
  const later = nodesIn(ev.frame.fn?.body?.()).filter((node) => node.at.start >= at.end);
  if (later.some((node) => node.kind === 'await' || (node.kind === 'return' && node.value))) return undefined;
  ev.start(at, name, 'detached', () => ev.callLibrary(call));
  return nothing;
}
