import { Cell } from '../../engine/cells';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { declarationOf } from '../../engine/evaluate/typing';
import type { Call } from '../../engine/extension';
import { typeRef, type FunctionDecl } from '../../ir/ir';
import { nodesIn } from '../../ir/walk';
import { guarded, raiseAgain } from '../../engine/library/failures-as-values';
import { isGenerator } from '../../engine/library/generators';
import { lineageOf, literal, nothing, Obj, objectsOf, type Value } from '../../engine/values';

/** What `with` does around its body. A modelled object takes part by answering `__enter__` and `__exit__`. */

type Body = (entered: Value) => void;

const managing = (call: Call, run: (body: Body) => void): Obj => new Obj({ at: call.at, native: { iterate: run } });

/** Runs `exit` however `body` is left, with the failure if there is one. */
function exiting(ev: Evaluator, { at }: Call, body: () => void, exit: (failure: Value) => void): void {
  const { callContext } = ev.frame;
  const hasFailed = new Cell(ev.region);
  const note = (value: boolean) => {
    ev.assign(hasFailed, literal(value), { site: callContext.stable(at, `failed ${value}`, () => ({})) });
  };
  note(false);
  const attempt = ev.capture(() => {
    guarded(ev, at, body, () => {
      note(true);
      raiseAgain(ev, at);
    });
  });
  const leaving = (failure: Value) => () => (exit(failure), true);
  const cleanup = ev.capture(() =>
    ev.branch(hasFailed.readAny() ?? nothing, leaving(new Obj({ at, isCaughtFailure: true })), leaving(nothing)),
  );
  ev.emit({ op: 'try', body: attempt, handlers: [], cleanup });
}

/** An `__exit__` that returns true ends the failure. One that does so only for some is taken to pick harmless ones. */
function suppresses(exit: FunctionDecl): boolean {
  const nodes = nodesIn(exit.body?.());
  const first = nodes.find((node) => node.kind === 'return');
  const isConditional = nodes.some((node) => node.kind === 'if' && first && nodesIn(node).includes(first));
  const result = first?.kind === 'return' ? first.value : undefined;
  return !isConditional && result?.kind === 'literal' && result.value === true;
}

/** A context manager of the workspace that is not also a function. Used as a decorator, it surrounds each call. */
export function isContextManager(ev: Evaluator, value: Value): boolean {
  const decl = objectsOf(value)[0]?.decl;
  const has = (name: string) => decl !== undefined && ev.index.methods(decl, name).length > 0;
  return isGenerator(value) || ((has('__exit__') || has('__aexit__')) && !has('__call__'));
}

export function contextOf(ev: Evaluator, call: Call): Value {
  const [manager = nothing] = call.args;
  const [object] = objectsOf(manager);
  const calling = (name: string, ...args: Value[]): Call => ({
    ...call,
    name,
    args,
    syntax: [],
    receiverAt: call.at,
    use: 'awaited',
  });
  // A generator under `contextmanager` runs the body where it yields.
  if (object?.native?.iterate && !object.native.call) return object;

  const decl = object && declarationOf(ev, object);
  const prefix = ['__', '__a'].find((each) => decl && ev.index.methods(decl, `${each}exit__`).length > 0);
  if (prefix !== undefined || object?.native?.has?.(calling('__exit__'))) {
    const step = (name: string, ...args: Value[]) =>
      ev.waitFor(ev.callMember(manager, calling(`${prefix ?? '__'}${name}__`, ...args)));
    return managing(call, (body) => {
      const entered = step('enter');
      const exit = (failure: Value) => step('exit', failure, failure, failure);
      const block = () => void exiting(ev, call, () => void body(prefix ? entered : manager), exit);
      const [own] = decl ? ev.index.methods(decl, `${prefix}exit__`) : [];
      if (own && suppresses(own)) guarded(ev, call.at, block, () => undefined);
      else block();
    });
  }
  return managing(call, (body) => {
    body(manager);
    // A session's or a transaction's block saves what was added within it.
    if (object && lineageOf(object).at(-1)?.staged)
      ev.waitFor(ev.callLibrary({ ...calling('commit'), receiver: object }));
  });
}

export function suppressing(ev: Evaluator, call: Call): Value {
  const types = call.args.flatMap((arg) =>
    arg.kind === 'type' ? arg.type : objectsOf(arg).map(({ name }) => typeRef(name ?? '')),
  );
  const ignore = () => undefined;
  return managing(call, (body) => void guarded(ev, call.at, () => void body(nothing), ignore, types));
}
