import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import { typeRef } from '../../ir/ir';
import type { Row } from '../library/table';
import { runnableIn, spawn } from '../library/tasks';
import { derivedTaint, hasContent, taintOf } from '../taint';
import { nothing, Obj, objectsOf, type Task, type Value } from '../values';
import { constructSignal } from './signals';

/** Threads, pools, executors and task groups: objects that start work, and through which it can be waited for. */

/** A later wait on `owner`, such as a pool's `awaitTermination` or a thread's `join`, is for this task too. */
export function startedBy(owner: Value | undefined, task: Task): Task {
  for (const object of objectsOf(owner)) for (const id of task.ids) (object.started ??= new Set()).add(id);
  return task;
}

/** The call with only the arguments after `place`. */
export const argumentsAfter = (call: Call, place: number): Call => ({
  ...call,
  args: call.args.slice(place + 1),
  syntax: call.syntax.slice(place + 1),
});

/** Calls the function that is the argument at `place`, with the arguments of `given`. */
export function callArgument(ev: Evaluator, call: Call, place: number, given = argumentsAfter(call, place)): Value {
  const [callee, written] = [call.args[place], call.syntax[place]?.value];
  if (!callee || !written) return nothing;
  const [method] = objectsOf(callee);
  const made = { ...given, at: written.at, name: ev.quote(written.at), receiver: undefined, use: 'awaited' } as const;
  // `pool.submit(store.save, record)` calls a method of outside code.
  if (written.kind !== 'member' || !method?.parent || method.name !== written.name) return ev.callValue(callee, made);
  return ev.callMember(method.parent, { ...made, name: written.name, receiverAt: written.target.at });
}

/** `pool.submit(new Job(record))`, where `Job` is outside code. */
const runUnseen = (ev: Evaluator, call: Call, job: Value | undefined): Value =>
  ev.callLibrary({ ...call, name: 'run', receiver: job, args: [], use: 'dropped' });

export const poolModels = {
  /** Gives a new object of the row's type, such as a pool from a factory. */
  makes: (ev: Evaluator, call: Call, { type = '' }: Row<unknown>): Value => {
    const object = new Obj({ at: call.at, type: typeRef(type), inputs: call.args });
    return constructSignal(ev, object, call) ?? object;
  },
  /** Starts the function that it is given, and gives its task. */
  submits: (ev: Evaluator, call: Call, { on }: Pick<Row<unknown>, 'on'>): Value | undefined => {
    const { receiver, at, name } = call;
    const [job] = call.args;
    const fn = runnableIn(ev, call.args.slice(0, 1));
    const data = call.args.slice(1).filter((arg) => arg.kind !== 'closure');
    const isUnseenJob = !fn && on !== undefined && hasContent(taintOf(job));
    const task = fn
      ? spawn(ev, fn, data, call, 'task')
      : isUnseenJob
        ? ev.start(at, name, 'task', () => runUnseen(ev, call, job))
        : undefined;
    return task && startedBy(receiver, task);
  },
  /** Starts the function that its receiver was made with. */
  startsThread: (ev: Evaluator, call: Call, { survivesFailure }: Row<unknown>): Value | undefined => {
    const [thread] = objectsOf(call.receiver);
    const fn = thread && runnableIn(ev, [...(thread.inputs ?? []), thread]);
    const isUnseenJob = !fn && thread?.started && hasContent(thread.taint);
    if (!fn && !isUnseenJob) return undefined;
    const started = fn
      ? spawn(ev, fn, call.args, call, 'detached')
      : ev.start(call.at, call.name, 'detached', () => runUnseen(ev, call, thread));
    const task = startedBy(thread, started);
    for (const id of task.ids) id.survivesFailure = survivesFailure;
    return task;
  },
  /** A client that returns before it has done what it is given, and that a flush waits for. */
  worksInBackground: (ev: Evaluator, call: Call): Value | undefined => {
    const { receiver, args, at, name } = call;
    const taint = derivedTaint([receiver, ...args]);
    const fn = runnableIn(ev, args);
    if (!hasContent(taint) && !fn) return undefined;
    const work = () => {
      if (fn) return ev.waitFor(ev.callValue(fn, { ...call, args: [new Obj({ at })], syntax: [] }));
      return (ev.emitEvent('call', at, { call, taint, isCancellable: false }), ev.noteWork(taint), nothing);
    };
    startedBy(receiver, ev.start(at, name, 'detached', work));
    return new Obj({ at });
  },
};
