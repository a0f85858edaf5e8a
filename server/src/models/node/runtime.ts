import type { Host } from '../../engine/dialect';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import type { TypeRef } from '../../ir/ir';
import { doubtIfGivenGenerator } from '../../engine/library/callbacks';
import { readElement } from '../../engine/library/collections';
import { resume } from '../../engine/library/generators';
import { anyOf } from '../../engine/library/table';
import { derivedTaint } from '../../engine/taint';
import { literal, nothing, objectsOf, Obj, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { builtins } from './builtins';
import { callObserved, callWithCallback, Listeners, promisedSleep, startTimer, subscribeToRequest } from './callbacks';
import { callDecorated } from './decorators';
import { newProxy } from './dispatch';
import { library, logNames } from './library';
import { continuations } from '../../frontends/javascript/promised';
import { callRxjs, emptyObservable } from './observables';
import { allSettled, continuation, newPromise } from './promises';
import { newWorkQueue, postToThread } from './queues';
import { Convict } from './convict';
import { callForSettings, settingsMember } from './settings';

const timers = anyOf('setTimeout setInterval setImmediate queueMicrotask nextTick');

/** An object literal that the code shows whole. */
const isClosed = ({ home, decl, inputs, unseen, native, collection }: Obj): boolean =>
  home !== undefined && (!decl || decl.kind === 'interface') && !(inputs ?? unseen ?? native ?? collection);

/** Node: its globals, its promises and its event loop. */
export class NodeRuntime implements Host {
  readonly setupCalls = [];
  readonly around = callDecorated;
  readonly aroundEntry = callDecorated;
  private readonly listeners = new Listeners();

  instancesOf(): Obj[] {
    return [];
  }

  /** Code that asks for a class gets the instance that a container already holds. */
  inject(type: TypeRef, ev: Evaluator): Value | undefined {
    const decl = library.observers.test(type.name) ? undefined : ev.declarationOf(type);
    return decl && ev.instances.get(decl)?.find(({ isService }) => isService);
  }

  construct(object: Obj, call: Call, ev: Evaluator): Value | undefined {
    if (call.name === 'Proxy') return newProxy(ev, call);
    if (call.name === 'Date' && call.args.length === 0) object.randomAt = call.at;
    return call.name === 'Promise' ? newPromise(ev, call) : object.randomAt && object;
  }

  member(object: Obj, name: string, ev: Evaluator, at: Span): Value | undefined {
    if (object.collection && Number.isInteger(Number(name))) return readElement(ev, object, literal(Number(name)), at);
    if (object.path === 'rxjs' && name === 'EMPTY') return emptyObservable(at);
    return isClosed(object) ? nothing : settingsMember(object, name, ev, at);
  }

  call(call: Call, ev: Evaluator): Value | undefined {
    const { name, receiver } = call;
    const [owner] = objectsOf(receiver);
    const streamed = callRxjs(ev, call);
    if (streamed) return streamed;
    const isOfPackage = call.isOfValue === true || call.module !== undefined || !receiver;
    if (isOfPackage && !call.isImplicit) doubtIfGivenGenerator(ev, call);
    if ((owner ? owner.module === 'convict' && call.isOfValue : name === 'convict') && call.args[0])
      return new Obj({ at: call.at, native: new Convict(call.args[0]) });
    if (call.isOfValue) {
      const isKnownByName = logNames.test(name) || (owner?.module !== undefined && !owner.parent);
      const module = owner?.module;
      const queue = isKnownByName && module ? newWorkQueue(ev, { ...call, module, name: module }) : undefined;
      return queue ?? (isKnownByName ? ev.callLibrary({ ...call, isOfValue: false }) : undefined);
    }
    if (continuations.includes(name)) return continuation(ev, call);
    if (receiver?.kind === 'task') return this.refine(ev, call, receiver);
    if (owner?.path === 'Promise' && name === 'allSettled') return allSettled(ev, call);
    return (
      (timers.test(name) ? startTimer(ev, call) : undefined) ??
      callForSettings(ev, call) ??
      promisedSleep(ev, call) ??
      (builtins.get(`${owner?.path}.${name}`) ?? builtins.get(name))?.(ev, call) ??
      newWorkQueue(ev, call) ??
      postToThread(ev, call) ??
      (name === 'next' ? resume(ev, call) : undefined) ??
      subscribeToRequest(ev, call) ??
      this.listeners.call(ev, call) ??
      callWithCallback(ev, call) ??
      callObserved(ev, call)
    );
  }

  /** What looked like a promise is a query that is still being built, as in `updateOne(…).exec()`. */
  private refine(ev: Evaluator, call: Call, query: Value): Value {
    const isFinished = call.use === 'used' || derivedTaint(call.args) !== undefined;
    return isFinished ? ev.callMember(ev.waitFor(query), call) : query;
  }
}
