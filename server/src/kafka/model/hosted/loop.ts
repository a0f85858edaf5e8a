import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { guarded } from '../../../engine/library/failures-as-values';
import { iterate } from '../../../engine/library/iteration';
import type { Flow } from '../../../flow/flow';
import { nothing, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import type { CallSpec } from '../../clients/profile';
import { move } from '../consumer-calls';
import type { ClientCall } from '../events';
import type { Client } from '../client';
import { poll } from '../polls';
import type { Behaviour } from './behaviour';
import { transact } from './transactions';

/** The one loop that stands for those which frameworks and clients run around a user's handler. */

export interface HostedLoop {
  readonly behaviour: Behaviour;
  /** The poll, as the user sees it: the annotation, or the call that registers the handler. */
  readonly poll: ClientCall;
  /** Who runs the loop, as a message names it. */
  readonly host: string;
  /** Where the lens goes, if not on the poll. */
  readonly at?: Span;
  /** Each round is a transaction of this producer, which is given the offsets of this consumer. */
  readonly transaction?: { readonly producer: Client; readonly consumer: Value };
  /** Calls the handler with what was polled, and gives its result. */
  handle(polled: Value): Value;
  /** Where the handler can turn the framework's acknowledgement on or off: all of these must hold for one. */
  flags?(): readonly Value[];
}

/** A seek to the record in hand, whichever that is. */
export const backToRecord = { to: { locations: [], facet: 'position' }, start: { from: 'committed' } } as const;

class Round {
  private readonly behaviour: Behaviour;
  private readonly at: Span;

  constructor(
    private readonly ev: Evaluator,
    private readonly loop: HostedLoop,
  ) {
    this.behaviour = loop.behaviour;
    this.at = loop.poll.call.at;
  }

  play(): void {
    const { ev, at, behaviour } = this;
    const { delivers, acknowledges, onFailure } = behaviour;
    const { transaction } = this.loop;
    const gives = delivers === 'partition' || delivers === 'record' ? delivers : 'batch';
    const polled = poll(ev, { ...this.loop.poll, behaviour }, gives);
    const body = () => {
      if (acknowledges === 'before') this.acknowledge();
      const work = () => void this.work(polled);
      if (onFailure.does === 'skip') guarded(ev, onFailure.at ?? at, work, () => undefined);
      else work();
      if (transaction) this.sendOffsets(transaction, polled);
      else this.finish();
    };
    const recover = () => void this.recover();
    if (transaction) transact(ev, transaction.producer, at, body, recover);
    else if (onFailure.does === 'stop') body();
    else guarded(ev, at, body, recover);
  }

  /** The handler's own loop takes the records. When it returns, the next session starts from the committed offsets. */
  session(): void {
    const { start } = backToRecord;
    this.ev.emitEvent('assign', this.at, { ...this.made({ role: 'assign' }), topics: [], start, isOnePartition: true });
    this.loop.handle(nothing);
  }

  private made(spec: CallSpec, client = this.loop.poll.client): ClientCall {
    return { client, spec, call: { ...this.loop.poll.call, name: this.loop.host, isImplicit: true } };
  }

  private work(polled: Value): void {
    const { ev, behaviour, loop } = this;
    const handle = (given: Value) => {
      const result = loop.handle(given);
      if (!behaviour.dropsResult) ev.waitFor(result);
      if (behaviour.acknowledges === 'afterEach') this.acknowledge();
    };
    if (behaviour.delivers === 'recordsOfPoll') iterate(ev, polled, this.at, handle);
    else handle(polled);
  }

  private acknowledge(): void {
    if (this.behaviour.onlyStores) move(this.ev, this.made({ role: 'store' }), 'store', undefined);
    else move(this.ev, this.made({ role: 'commit', isAsync: true }), 'commit', undefined);
  }

  private sendOffsets({ producer, consumer }: NonNullable<HostedLoop['transaction']>, polled: Value): void {
    const made = this.made({ role: 'sendOffsets' }, producer);
    move(this.ev, { ...made, call: { ...made.call, args: [polled, consumer] } }, 'transaction', undefined);
  }

  private finish(): void {
    const { ev } = this;
    const { acknowledges, unless, unacknowledged } = this.behaviour;
    const acknowledge = () => void this.acknowledge();
    // No later record passes one that holds the commits back, which is as if it were read again.
    const leave = () => {
      const isForUnmoved = unacknowledged === 'fetchedAgain';
      if (unacknowledged)
        ev.emitEvent('seek', this.at, { ...this.made({ role: 'seek' }), ...backToRecord, isForUnmoved });
    };
    const ifAll = ([flag, ...others]: readonly Value[]): boolean =>
      flag
        ? ev.branch(
            flag,
            () => ifAll(others),
            () => (leave(), true),
          )
        : (acknowledge(), true);
    const flags = this.loop.flags?.() ?? [];
    if (flags.length > 0) ifAll(flags);
    else if (unless !== undefined)
      ev.emit({ op: 'either', options: [acknowledge, leave].map((part) => ev.capture(part)), guess: unless });
    else (acknowledges === 'after' ? acknowledge : leave)();
  }

  private recover(): void {
    const { ev, at } = this;
    const { onFailure } = this.behaviour;
    const made = this.made({ role: 'seek' });
    if (onFailure.does === 'giveUp')
      ev.emitEvent('giveUp', onFailure.at ?? at, { ...made, attempts: onFailure.attempts, keeping: onFailure.keeping });
    ev.emitEvent('seek', at, { ...made, start: { from: 'committed' } });
  }
}

/** Emits the loop, and gives the flow of one round. */
export function runHostedLoop(ev: Evaluator, loop: HostedLoop): Flow {
  const round = new Round(ev, loop);
  if (loop.behaviour.delivers === 'channel') return (round.session(), []);
  const body = ev.repeatedly(() => void round.play());
  ev.emit({ op: 'loop', body, at: { ...(loop.at ?? loop.poll.call.at) }, callContext: ev.frame.callContext });
  return body;
}
