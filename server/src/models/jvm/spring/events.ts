import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { instanceOf } from '../../../engine/evaluate/injection';
import { fitOf, handlersOf } from '../../../engine/evaluate/message-handlers';
import { declarationOf } from '../../../engine/evaluate/typing';
import type { Call } from '../../../engine/extension';
import { typeRef, type FunctionDecl } from '../../../ir/ir';
import { guarded } from '../../../engine/library/failures-as-values';
import { anyOf, namesOf } from '../../../engine/library/table';
import { hasContent } from '../../../engine/taint';
import { nothing, objectsOf, type Obj, type Value } from '../../../engine/values';
import { isComponent, type Beans } from './beans';

/** The methods that get an event from Spring, or from Guava's bus. */

export interface Listener {
  readonly fn: FunctionDecl;
  readonly self?: Obj;
  /** Otherwise it gets the event only if that turns out to be of a subclass. */
  readonly isSure: boolean;
}

const buses = anyOf('(Async)?EventBus');
const REMEDY = 'call the subscriber directly, since the bus only logs its failure';
const annotations = ['EventListener', 'TransactionalEventListener'];

export function listenersOf(ev: Evaluator, beans: Beans, event: Obj, from: string): Listener[] {
  if (!declarationOf(ev, event)) return [];
  const implementing = handlersOf(ev, { name: 'ApplicationListener', method: 'onApplicationEvent' }, event);
  return [...annotations.flatMap((name) => beans.methodsWith(name)), ...implementing.flatMap(({ fns }) => fns)]
    .filter(({ at }) => beans.isVisible(at.file, from))
    .flatMap((fn) => {
      const { owner, params, at } = fn;
      const taken = params[0]?.type;
      const fit = taken && owner && isComponent(owner) && fitOf(ev, event, taken, at.file);
      return fit ? { fn, self: objectsOf(beans.valueOf(owner))[0], isSure: fit === 'sure' } : [];
    });
}

/** Guava's bus logs what a subscriber throws, and its asynchronous one does not wait. */
export function postToEventBus(ev: Evaluator, beans: Beans, { name, receiver, args, at }: Call): Value | undefined {
  const [event] = name === 'post' ? objectsOf(args[0]) : [];
  const bus = event && hasContent(event.taint) ? namesOf(receiver).find((type) => buses.test(type)) : undefined;
  if (!event || !bus) return undefined;
  const takes = ({ params: [param], at }: FunctionDecl) => param?.type && fitOf(ev, event, param.type, at.file);
  const subscribers = beans.methodsWith('Subscribe').filter(takes);
  for (const fn of subscribers) {
    const decl = fn.owner;
    const [self] = objectsOf(decl && instanceOf(ev, { type: typeRef(decl.name), decl }, decl.name));
    const call = () => void ev.invoke(fn, { at, self, args });
    const notify = () => (guarded(ev, at, call, () => undefined, [], REMEDY), nothing);
    if (bus === 'AsyncEventBus') ev.start(at, name, 'detached', notify);
    else notify();
  }
  return subscribers.length > 0 ? nothing : undefined;
}
