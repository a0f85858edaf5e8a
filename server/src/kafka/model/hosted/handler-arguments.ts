import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { suppliedArguments } from '../../../engine/evaluate/injection';
import type { Call, Native } from '../../../engine/extension';
import { collectionIn } from '../../../engine/library/collections';
import { raiseAgain } from '../../../engine/library/failures-as-values';
import { taintOf, type Taint } from '../../../engine/taint';
import { nothing, Obj, objectsOf, type Closure, type Value } from '../../../engine/values';
import type { Parameter } from '../../../ir/ir';
import type { Span } from '../../../report/span';
import { rowOf } from '../../../support/rows';
import type { Client } from '../client';
import { move } from '../consumer-calls';
import type { Behaviour } from './behaviour';
import type { Action, Framework, Part } from './description';
import { constantOf } from './layers';
import { backToRecord } from './loop';

/** What a framework gives a handler, made from its description's `parameters` and `objects`. */

export function partFor({ parameters = [] }: Framework, param: Parameter): Part {
  const row = parameters.find(
    ({ annotation, type }) =>
      (!annotation || param.annotations?.some(({ name }) => annotation.test(name))) &&
      (!type || type.test(param.type?.name ?? '')),
  );
  return row?.gives ?? 'payload';
}

const completed: Value = { kind: 'task', ids: [], result: nothing };

/** One of the description's `objects`. The record that it stands for is in the taint of the object that has it. */
export class HandedObject implements Native {
  constructor(
    private readonly from: HandlerArguments,
    private readonly members: Readonly<Record<string, Part | Action>>,
  ) {}

  static of({ native }: Obj): HandedObject | undefined {
    return native instanceof HandedObject ? native : undefined;
  }

  has({ name }: Call): boolean {
    return Object.hasOwn(this.members, name);
  }

  property(holder: Obj, name: string, at: Span): Value | undefined {
    const row = rowOf(this.members, name);
    return row && !isAction(row) ? this.from.make(row, holder.taint, at) : undefined;
  }

  call(call: Call): Value | undefined {
    const row = rowOf(this.members, call.name);
    const taint = objectsOf(call.receiver)[0]?.taint;
    return row && (isAction(row) ? this.from.act(row, taint, call) : this.from.make(row, taint, call.at, call.args[0]));
  }
}

const isAction = (row: Part | Action): row is Action => typeof row === 'object' && 'does' in row;

/** The arguments of one round. */
export class HandlerArguments {
  constructor(
    private readonly ev: Evaluator,
    private readonly framework: Framework,
    private readonly consumer: { readonly client: Client; readonly behaviour: Behaviour },
    private readonly polled: Value,
  ) {}

  for({ fns: [fn], self }: Closure, next?: () => Value): Value[] {
    return (fn?.params ?? []).map((param) => {
      const { at, name } = param;
      const part = partFor(this.framework, param);
      if (part === 'next')
        return new Obj({ at, name, isAsyncFunction: true, native: { call: () => next?.() ?? completed } });
      if (part === 'service' && fn) return suppliedArguments(this.ev, { ...fn, params: [param] }, self)[0] ?? nothing;
      return this.forParameter(param);
    });
  }

  forParameter(param: Parameter): Value {
    const { at, type } = param;
    const part = partFor(this.framework, param);
    const isBatch = collectionIn(this.polled) !== undefined;
    const value = this.make(isBatch && part === 'payload' ? { each: part } : part, taintOf(this.polled), at);
    const [element] = objectsOf(collectionIn(value)?.collection.element);
    if (element && part === 'payload') Object.assign(element, { type: type?.args[0], typeFile: at.file });
    return value;
  }

  make(part: Part, taint: Taint | undefined, at: Span, key?: Value): Value {
    const locations = taint?.locations ?? [];
    if (part === 'consumer') return new Obj({ at, native: this.consumer.client });
    if (part === 'service' || part === 'next') return new Obj({ at });
    if (part === 'payload') return new Obj({ at, taint: { locations, facet: 'whole' } });
    if (part === 'record') return new Obj({ at, taint: { locations, facet: 'whole', isItem: true } });
    if (typeof part === 'string') return new Obj({ at, taint: { locations, facet: part, readAt: at } });
    if ('byKey' in part) {
      const name = (key?.kind === 'type' ? key.type.name : constantOf(key)) ?? '';
      return this.make(part.byKey.find(([pattern]) => pattern.test(name))?.[1] ?? 'part', taint, at);
    }
    if ('object' in part) {
      const native = new HandedObject(this, this.framework.objects?.[part.object] ?? {});
      return new Obj({
        at,
        native,
        taint: part.isAbout ? { locations, facet: 'position', delta: 1 } : { locations, facet: 'whole', isItem: true },
      });
    }
    const batch = collectionIn(this.polled)?.collection;
    const element = this.make(part.each, taintOf(batch?.element) ?? taint, at);
    return batch ? new Obj({ at, collection: { ...batch, element, added: new Map([[at, element]]) } }) : element;
  }

  act({ does, about }: Action, taint: Taint | undefined, call: Call): Value {
    const { ev } = this;
    const { client, behaviour } = this.consumer;
    const { at } = call;
    const meant = does === 'fail' ? (behaviour.onRejection ?? does) : does;
    const action = behaviour.ignoresHandler && does !== 'heartbeat' ? 'nothing' : meant;
    if (action === 'acknowledge') {
      const how = behaviour.onlyStores ? 'store' : 'commit';
      const record = new Obj({ at, taint: { locations: taint?.locations ?? [], facet: 'whole', isItem: true } });
      move(ev, { client, call, spec: { role: how, isAsync: true, about } }, how, record);
    } else if (action === 'redeliver') {
      ev.emitEvent('seek', at, { client, call, spec: { role: 'seek', about }, ...backToRecord });
    } else {
      ev.emitEvent('inert', at, { client, call, spec: { role: 'inert', about, keepsAlive: does === 'heartbeat' } });
      if (action === 'fail') raiseAgain(ev, at);
    }
    return completed;
  }
}
