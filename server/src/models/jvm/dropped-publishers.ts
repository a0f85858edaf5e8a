import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import { anyOf } from '../../engine/library/table';
import { derivedTaint, hasContent } from '../../engine/taint';
import { lineageOf, objectsOf, type Obj, type Value } from '../../engine/values';
import type { FunctionDecl, TypeRef } from '../../ir/ir';
import { isResultUnused } from '../../ir/unused';
import { asReturned, isPublisherType } from './publishers';
import { tasksIn } from '../../engine/contents';

/** A publisher that nothing subscribes to never does its work, so it is a task that nothing waits for. */

const reactiveStores = anyOf('(Reactive|Reactor|R2dbc|RxJava)\\w*(Repository|Template|Operations)');
const lazyOperators = anyOf('map flatMap\\w* then\\w* doOn\\w+ doFinally retry\\w* timeout subscribeOn publishOn');

/** The workspace may have a `Publisher` of its own, as a bookshop does. */
const isPublisher = (ev: Evaluator, type: TypeRef | undefined): boolean =>
  type !== undefined && isPublisherType(type.name) && !ev.declarationOf(type);

/** A variable that nothing reads drops it too. */
const isDropped = (ev: Evaluator, { use, at }: Call): boolean => use === 'dropped' || isResultUnused(ev.frame.fn, at);

export const dropsPublisher = (ev: Evaluator, { returns }: FunctionDecl, call: Call): boolean =>
  isPublisher(ev, returns) && isDropped(ev, call);

function givesPublisher(ev: Evaluator, { declared, receiver, name }: Call): boolean {
  if (declared) return isPublisher(ev, declared.returns);
  const isStore = ({ type, decl }: Obj) =>
    type !== undefined &&
    ev.index.ancestors(type, decl).some((each) => !each.decl && reactiveStores.test(each.type.name));
  // `orders.save(order).doOnSuccess(…);`
  const isChain = (object: Obj) => isPublisher(ev, object.type) || lineageOf(object).some(isStore);
  return objectsOf(receiver).some((object) =>
    object.taint?.isOutcome ? lazyOperators.test(name) && isChain(object) : isStore(object),
  );
}

function unsubscribed(value: Value): Value {
  for (const id of tasksIn(value).flatMap(({ ids }) => ids)) id.isPublisher = true;
  return value;
}

/** `orders.save(order);` on a reactive repository or REST client. */
export function dropPublisher(call: Call, ev: Evaluator): Value | undefined {
  const { at, name, receiver, args } = call;
  if (!receiver || !hasContent(derivedTaint([receiver, ...args]))) return undefined;
  if (!givesPublisher(ev, call) || !isDropped(ev, call)) return undefined;
  return unsubscribed(ev.start(at, name, 'task', () => ev.callLibrary(call)));
}

/** The same for what a method of the workspace hands on: `Mono<Order> store(Order o) { return orders.save(o); }` */
export const dropReturned = (ev: Evaluator, fn: FunctionDecl, result: Value): Value =>
  unsubscribed(asReturned(ev, fn, result));
