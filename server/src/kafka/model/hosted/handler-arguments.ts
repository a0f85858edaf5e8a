import type { Cell } from '../../../engine/cells';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call, Native } from '../../../engine/extension';
import { raiseAgain } from '../../../engine/library/failures-as-values';
import { taintOf, type Taint } from '../../../engine/taint';
import { literal, nothing, Obj, objectsOf, type Closure, type Value } from '../../../engine/values';
import type { Parameter } from '../../../ir/ir';
import type { Span } from '../../../report/span';
import { rowOf } from '../../../support/rows';
import type { Client } from '../client';
import { move } from '../consumer-calls';
import type { Behaviour } from './behaviour';
import type { Action, Flag, Framework, Member, Part } from './description';
import { constantOf } from './layers';
import { backToRecord } from './loop';
import { collectionIn } from '../../../engine/contents';

/** What a framework gives a handler, made from its description's `parameters` and `objects`. */

export function partFor({ parameters = [] }: Framework, param: Parameter): Part {
  const row = parameters.find(
    ({ annotation, type, name: named }) =>
      (!named || named.test(param.name)) &&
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
    private readonly members: Readonly<Record<string, Member>>,
  ) {}

  static of({ native }: Obj): HandedObject | undefined {
    return native instanceof HandedObject ? native : undefined;
  }

  has({ name }: Call): boolean {
    return Object.hasOwn(this.members, name);
  }

  property(holder: Obj, name: string, at: Span): Value | undefined {
    const row = rowOf(this.members, name);
    return row && !isAction(row) && !isFlag(row) ? this.from.make(row, holder.taint, at) : undefined;
  }

  call(call: Call): Value | undefined {
    const row = rowOf(this.members, call.isOfValue ? '()' : call.name);
    if (!row || isFlag(row)) return undefined;
    const taint = objectsOf(call.receiver)[0]?.taint;
    return isAction(row) ? this.from.act(row, taint, call) : this.from.make(row, taint, call.at, call.args[0]);
  }
}

const isAction = (row: Member): row is Action => typeof row === 'object' && 'does' in row;
const isFlag = (row: Member): row is Flag => typeof row === 'object' && 'flag' in row;

interface HostedConsumer {
  readonly client: Client;
  readonly behaviour: Behaviour;
  producer(): Client;
}

/** What one stage of a pipeline adds to the description's `parameters`. */
export interface StageParts {
  readonly args?: readonly (Part | undefined)[];
  readonly next?: () => Value;
  readonly failure?: Value;
}

/** The arguments of one round. */
export class HandlerArguments {
  private readonly cells?: Readonly<Record<Flag['flag'], Cell>>;

  constructor(
    private readonly ev: Evaluator,
    private readonly framework: Framework,
    readonly consumer: HostedConsumer,
    private readonly polled: Value,
  ) {
    if (!Object.values(framework.objects ?? {}).some((members) => Object.values(members).some(isFlag))) return;
    const cellOf = (flag: Flag['flag'], initial: boolean) => {
      const site = ev.frame.callContext.stable(consumer.client, flag, () => ({}));
      const cell = ev.cellAt(ev.frame.callContext, site);
      ev.assign(cell, literal(initial), { site });
      return cell;
    };
    const isAutomatic = consumer.behaviour.acknowledges === 'after';
    this.cells = { automatic: cellOf('automatic', isAutomatic), counts: cellOf('counts', true) };
  }

  /** Whichever assignment ran last decides, also where a failure has cut the handler short. */
  flags(): Value[] {
    return Object.values(this.cells ?? {}).flatMap((cell) => cell.readAny() ?? []);
  }

  for({ fns: [fn], self }: Closure, { args = [], next, failure }: StageParts = {}): Value[] {
    return (fn?.params ?? []).map((param, position) => {
      const { at, name } = param;
      const part = args[position] ?? partFor(this.framework, param);
      if (part === 'next' || part === 'nextAsStream')
        return new Obj({ at, name, isAsyncFunction: true, native: { call: () => next?.() ?? completed } });
      if (part === 'failure' && failure) return failure;
      const service = typeof part === 'object' && 'service' in part ? { ...param, type: part.service } : undefined;
      if (fn && (service ?? part === 'service'))
        return this.ev.suppliedArguments({ ...fn, params: [service ?? param] }, self)[0] ?? nothing;
      return this.forParameter(param, part);
    });
  }

  forParameter(param: Parameter, part = partFor(this.framework, param)): Value {
    const { at, type } = param;
    const isBatch = collectionIn(this.polled) !== undefined;
    const value = this.make(isBatch && part === 'payload' ? { each: part } : part, taintOf(this.polled), at);
    const [element] = objectsOf(collectionIn(value)?.collection.element);
    if (element && part === 'payload') Object.assign(element, { type: type?.args[0], typeFile: at.file });
    return value;
  }

  make(part: Part, taint: Taint | undefined, at: Span, key?: Value): Value {
    const locations = taint?.locations ?? [];
    if (part === 'consumer') return new Obj({ at, native: this.consumer.client });
    if (part === 'producer') return new Obj({ at, native: this.consumer.producer() });
    if (part === 'service' || part === 'next' || part === 'nextAsStream' || part === 'failure') return new Obj({ at });
    if (part === 'payload') return new Obj({ at, taint: { locations, facet: 'whole' } });
    if (part === 'record') return new Obj({ at, taint: { locations, facet: 'whole', isItem: true } });
    if (typeof part === 'string') return new Obj({ at, taint: { locations, facet: part, readAt: at } });
    if ('byKey' in part) {
      const name = (key?.kind === 'type' ? key.type.name : constantOf(key)) ?? '';
      return this.make(part.byKey.find(([pattern]) => pattern.test(name))?.[1] ?? 'part', taint, at);
    }
    if ('service' in part) return new Obj({ at, type: part.service });
    if ('constant' in part) return literal(part.constant);
    if ('computedBy' in part)
      return this.ev.callBack(
        part.computedBy,
        part.from.map((each) => this.make(each, taint, at)),
        at,
      );
    if ('object' in part) {
      const members = this.framework.objects?.[part.object] ?? {};
      const object = new Obj({
        at,
        native: new HandedObject(this, members),
        taint: part.isAbout ? { locations, facet: 'position', delta: 1 } : { locations, facet: 'whole', isItem: true },
      });
      for (const [name, row] of Object.entries(members))
        if (this.cells && isFlag(row)) object.fields.set(name, this.cells[row.flag]);
      return object;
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
      const made = { client, call, behaviour, spec: { role: how, isAsync: true, about } } as const;
      const counts = this.cells?.counts.readAny() ?? literal(true);
      ev.branch(
        counts,
        () => (move(ev, made, how, record), true),
        () => true,
      );
    } else if (action === 'redeliver') {
      ev.emitEvent('seek', at, { client, call, spec: { role: 'seek', about }, ...backToRecord });
    } else {
      ev.emitEvent('inert', at, { client, call, spec: { role: 'inert', about, keepsAlive: does === 'heartbeat' } });
      if (action === 'fail') raiseAgain(ev, at);
    }
    return completed;
  }
}
