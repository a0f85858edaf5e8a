import type { ClientCall } from '../../model/events';
import { move } from '../../model/consumer-calls';
import type { HostedLoop } from '../../model/hosted/loop';
import { allocate } from '../../../engine/evaluate/construction';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { negate } from '../../../engine/evaluate/operators';
import { unwrittenCall, type Call } from '../../../engine/extension';
import { taintOf, type Facet } from '../../../engine/taint';
import { isNull, literal, nothing, Obj, objectsOf, optionsOf, test, type Value } from '../../../engine/values';
import type { CallSpec } from '../profile';
import { rowOf } from '../../../support/rows';
import { moveTo } from './offsets';
import { argumentOf, memberOf } from './options';
import { resolved } from './shared';
import { closuresIn } from '../../../engine/contents';

/** What `run` does around `eachMessage` or `eachBatch`, and what it gives them. */

const AUTO_RESOLVE = 'enable.auto.offset.store';

const resolveOffset: CallSpec = {
  role: 'store',
  about:
    'Marks this offset as done, and adds 1 itself. Unless eachBatchAutoResolve is false, returning marks the whole batch anyway.',
};
const commitIfNecessary: CallSpec = {
  role: 'commit',
  bare: 'stored',
  about:
    'Given offsets, commits exactly those. Given none, commits the resolved ones only once autoCommitInterval or autoCommitThreshold is reached.',
};
const heartbeat: CallSpec = {
  keepsAlive: true,
  role: 'inert',
  about: 'Tells the group that the consumer is alive. KafkaJS sends none by itself while a handler runs.',
};

/** What `uncommittedOffsets` gives. */
const resolvedOffsets = {};
export const isResolvedOffsets = (value: Value | undefined): boolean =>
  objectsOf(value).some(({ native }) => native === resolvedOffsets);

/** How sure it is that a handler is given. Of two, `eachMessage` wins. */
const certaintyOf = (handler: Value): number =>
  closuresIn([handler]).length > 0 ? 2 : Number(!optionsOf(handler).every(isNull));

/** The loop of one `run`. `host` is who moves the offset when the handler returns, as a message names it. */
export function loopOfRun(ev: Evaluator, run: ClientCall, host: string): HostedLoop {
  const given = (name: string) => memberOf(ev, argumentOf(run.call, 0), name).value;
  const [each, batch] = [given('eachMessage'), given('eachBatch')];
  const isBatch = certaintyOf(batch) > certaintyOf(each);
  const [name, handler] = isBatch ? ['eachBatch', batch] : ['eachMessage', each];
  const { settings } = run.client;
  const autoResolves = isBatch ? settings.get(AUTO_RESOLVE)?.value : true;
  // Unseen code that is left to move the offsets has the consumer in its hands.
  const isLeftToIt = autoResolves !== true || settings.get('enable.auto.commit')?.value === false;
  const extra = isLeftToIt && closuresIn([handler]).length === 0 ? [new Obj({ native: run.client })] : [];
  const payloads = new Payloads(ev, run);
  return {
    host,
    poll: run,
    behaviour: {
      delivers: isBatch ? 'partition' : 'record',
      acknowledges: autoResolves === false ? 'never' : 'after',
      unless: autoResolves === undefined ? 'eachBatchAutoResolve' : undefined,
      onlyStores: true,
      unacknowledged: 'fetchedAgain',
      onFailure: { does: 'stop' },
    },
    handle: (polled) =>
      ev.callValue(handler, {
        ...unwrittenCall(name, run.call.at, [payloads.of(polled, isBatch), ...extra]),
        use: 'awaited',
      }),
  };
}

/** The object that a handler is given. */
class Payloads {
  constructor(
    private readonly ev: Evaluator,
    private readonly run: ClientCall,
  ) {}

  of(polled: Value, isBatch: boolean): Obj {
    return this.objectWith({ ...this.controls(), ...(isBatch ? this.forBatch(polled) : this.forRecord(polled)) });
  }

  private objectWith(members: Readonly<Record<string, Value>>): Obj {
    const object = allocate(this.ev, undefined, undefined, this.run.call.at);
    for (const [name, value] of Object.entries(members)) this.ev.writeMember(object, name, value, { site: this });
    return object;
  }

  private callable(event: (call: Call) => Value): Obj {
    return new Obj({
      at: this.run.call.at,
      native: { call: (call) => (call.isOfValue ? event(call) : call.receiver) },
    });
  }

  private facet(polled: Value, facet: Facet, name?: string): Obj {
    const locations = taintOf(polled)?.locations ?? [];
    return new Obj({ at: this.run.call.at, name, taint: { locations, facet, isOneOf: false } });
  }

  private made(call: Call, spec: CallSpec): ClientCall {
    return { client: this.run.client, call: { ...call, receiver: undefined }, spec };
  }

  private controls(): Record<string, Value> {
    const { ev } = this;
    return {
      heartbeat: this.callable((call) => (ev.emitEvent('inert', call.at, this.made(call, heartbeat)), resolved())),
      pause: this.callable(() => this.callable(() => nothing)),
    };
  }

  private forRecord(message: Value): Record<string, Value> {
    return { topic: this.facet(message, 'about'), partition: this.facet(message, 'partition'), message };
  }

  private forBatch(messages: Value): Record<string, Value> {
    const { ev } = this;
    const { settings } = this.run.client;
    const about = this.facet(messages, 'about');
    const members: Record<string, Value | undefined> = { messages, partition: this.facet(messages, 'partition') };
    const call = ({ name }: Call) => {
      if (name === 'isEmpty') return literal(false);
      return name === 'lastOffset' || name === 'firstOffset' ? this.facet(messages, 'position', name) : about;
    };
    const member = (name: string) => rowOf(members, name) ?? about;
    const commit = (made: Call) => {
      const [offsets] = made.args;
      const isDue = ['auto.commit.interval.ms', 'auto.commit.threshold'].some(
        (key) => settings.get(key)?.source !== 'default',
      );
      if (offsets && !isResolvedOffsets(offsets))
        moveTo(ev, this.made(made, commitIfNecessary), 'commit', offsets, { areText: true });
      else if (offsets ?? isDue) move(ev, this.made(made, commitIfNecessary), 'commit', undefined);
      else ev.emitEvent('inert', made.at, this.made(made, commitIfNecessary));
      return resolved();
    };
    return {
      batch: new Obj({ at: this.run.call.at, taint: taintOf(messages), native: { member, call } }),
      resolveOffset: this.callable((made) => {
        moveTo(ev, this.made(made, resolveOffset), 'store', made.args[0] ?? nothing, { adds: 1, areText: true });
        return nothing;
      }),
      commitOffsetsIfNecessary: this.callable(commit),
      uncommittedOffsets: this.callable(() => new Obj({ native: resolvedOffsets })),
      isRunning: this.callable(() => negate(test({ is: 'cancelled' }))),
      // A stale batch is one that a seek has replaced, so leaving it loses nothing.
      isStale: this.callable(() => literal(false)),
    };
  }
}
