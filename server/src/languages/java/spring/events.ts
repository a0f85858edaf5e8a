import type { Evaluator } from '../../../program/evaluate/evaluator';
import { fitOf, handlersOf } from '../../../program/evaluate/message-handlers';
import { declarationOf } from '../../../program/evaluate/typing';
import type { FunctionDecl } from '../../../program/ir';
import { objectsOf, type Obj } from '../../../program/values';
import { isComponent, type Beans } from './beans';

/** The methods that Spring gives an application event to. */

export interface Listener {
  readonly fn: FunctionDecl;
  readonly self?: Obj;
  /** Otherwise it gets the event only if that turns out to be of a subclass. */
  readonly isSure: boolean;
}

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
