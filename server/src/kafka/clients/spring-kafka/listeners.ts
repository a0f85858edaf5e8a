import { planOf, Client } from '../../model/client';
import { implicitCall } from '../../model/events';
import type { Behaviour, FailurePolicy } from '../../model/hosted/behaviour';
import { runHostedLoop } from '../../model/hosted/loop';
import { openClient } from '../../model/open-client';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { eventsIn, type Flow } from '../../../flow/flow';
import type { Intent } from '../../../report/intent';
import type { FunctionDecl, Parameter } from '../../../ir/ir';
import { nodesIn, summaryOf, type IrNode } from '../../../ir/walk';
import { nothing, textOf, type Obj, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import { ACK_MODE, type Container } from './container';
import { deadLettering } from './dead-letters';
import { isAcknowledgment, isConsumer, takesRecords } from './listener-arguments';
import type { Wiring } from './wiring';

/** Opens a listener's consumer, and says what its container does around it. */

export interface Listener {
  /** The annotation, or the call that registers it. */
  readonly at: Span;
  readonly name: string;
  readonly fns: readonly FunctionDecl[];
  readonly container: Container;
  readonly topics: readonly string[];
  readonly isBatch: boolean;
  /** Each offset waits for those before it, so no later record passes this one. */
  readonly fillsGaps: boolean;
  /** Spring passes it an acknowledgement in every ack mode, and does not depend on it being used. */
  readonly hasOptionalAcknowledgment?: boolean;
  /** The `initialOffset` of an assigned partition, at which it starts on every run. */
  readonly startsAt?: Span;
  readonly policy: FailurePolicy;
  readonly unjudged?: string;
  run(polled: Value, consumer: Obj): void;
}

const AUTO_COMMIT = 'enable.auto.commit';
const CONTAINER = 'the container';

/** Consumers whose container sends each offset with a transaction, so that acknowledging adds nothing. */
export const inContainerTransactions = new WeakSet<Client>();

const paramsOf = ({ fns }: Listener): Parameter[] => fns.flatMap(({ params }) => params);

/** An acknowledgement can also be taken from a message's headers. */
const isAcknowledgmentHeader = (node: IrNode): boolean => node.kind === 'member' && node.name === 'ACKNOWLEDGMENT';

const acknowledges = (listener: Listener): boolean =>
  paramsOf(listener).some(isAcknowledgment) ||
  listener.fns.some((fn) => nodesIn(fn.body?.()).some(isAcknowledgmentHeader));

/** Spring passes one that does nothing where the parameter cannot be null, and null where it may be. */
const needsAcknowledgment = (param: Parameter): boolean =>
  isAcknowledgment(param) && !param.annotations?.some(({ name }) => /^(?:NonNull|NotNull|Nonnull|Header)$/.test(name));

/** A listener's class may choose where to start, as a `ConsumerSeekAware` does. */
function seeksOnAssignment({ index }: Evaluator, { fns: [fn] }: Listener): boolean {
  const callbacks = fn?.owner ? index.methods(fn.owner, 'onPartitionsAssigned') : [];
  return callbacks.some((callback) => [...summaryOf(callback).calls].some((name) => name.startsWith('seek')));
}

export class Listeners {
  /** The consumer whose listener is being evaluated. */
  current: Client | undefined;
  private readonly all: Listener[] = [];
  private readonly ev: Evaluator;

  constructor(private readonly wiring: Wiring) {
    this.ev = wiring.ev;
  }

  run(listener: Listener): void {
    const { ev, wiring } = this;
    const { at, container, unjudged } = listener;
    const { config, ackMode } = container;
    this.all.push(listener);
    if (ackMode) ev.writeMember(config.entries, ACK_MODE, ackMode.value, ackMode);
    const isManual = container.isHidden ? acknowledges(listener) : /^manual/i.test(textOf(ackMode?.value) ?? '');
    const plan = {
      ...planOf(wiring.profile, 'consumer', at, config.at),
      unjudged,
      deserializers: config.deserializers,
    };
    const consumer = openClient(ev, plan, config.entries);
    const [client] = Client.allIn(consumer);
    if (!client) return;
    if (container.transactions) inContainerTransactions.add(client);
    ev.emitEvent('subscribe', at, {
      ...implicitCall(client, CONTAINER, at, { role: 'subscribe' }),
      topics: listener.topics,
    });
    if (listener.startsAt) {
      const made = implicitCall(client, 'initialOffset', listener.startsAt, { role: 'assign' });
      ev.emitEvent('assign', listener.startsAt, {
        ...made,
        topics: listener.topics,
        start: { from: 'fixed' },
        isOnePartition: false,
      });
    }
    if (seeksOnAssignment(ev, listener))
      ev.emitEvent('seek', at, {
        ...implicitCall(client, CONTAINER, at, { role: 'seek' }),
        start: { from: 'elsewhere' },
      });
    // A call that is refused never runs the listener, and the error handler commits the record.
    const isRefused = this.checkAcknowledgment(listener, client, isManual);

    const [fn] = listener.fns;
    this.current = client;
    const body = runHostedLoop(ev, {
      behaviour: this.behaviourOf(listener, client, isRefused ? 'before' : isManual ? 'never' : 'after'),
      poll: implicitCall(client, listener.name, at, { role: 'poll' }),
      host: CONTAINER,
      at: fn?.annotations && fn.at,
      transaction: container.transactions && { producer: container.transactions, consumer },
      handle: (polled) => (listener.run(polled, consumer), nothing),
    });
    this.current = undefined;
    if (isManual) this.noteHiddenAcknowledgment(listener, client, consumer, body);
  }

  private behaviourOf(listener: Listener, client: Client, acknowledges: Behaviour['acknowledges']): Behaviour {
    const { policy } = listener;
    const params = paramsOf(listener);
    const isBatch = listener.isBatch || params.some(takesRecords);
    // A listener that commits on the consumer itself commits the whole poll, although it sees one record.
    const seesPoll = params.some(isConsumer) && !params.some(isAcknowledgment);
    const keeping = () => deadLettering(this.wiring, listener, client);
    return {
      acknowledges,
      delivers: isBatch ? 'batch' : seesPoll ? 'recordsOfPoll' : 'record',
      unacknowledged: listener.fillsGaps ? 'holdsBack' : undefined,
      onFailure: policy.does === 'giveUp' ? { ...policy, keeping } : policy,
    };
  }

  private checkAcknowledgment(listener: Listener, client: Client, isManual: boolean): boolean {
    const { container, at } = listener;
    const made = implicitCall(client, CONTAINER, at, { role: 'inert' });
    const autoCommit = client.settings.get(AUTO_COMMIT);
    const param = paramsOf(listener).find(needsAcknowledgment);
    const onAt = autoCommit?.value === true ? autoCommit.at : undefined;
    const turningOff: Intent[] = onAt
      ? [{ to: 'replace', at: onAt, text: this.ev.index.source(onAt).replace(/true/i, 'false') }]
      : [];
    if (isManual && !container.isHidden && autoCommit?.value === true) {
      const why = `A manual ack mode cannot be used with ${AUTO_COMMIT} on, so the container fails to start`;
      const remedies = () => [{ title: `Turn ${AUTO_COMMIT} off`, intents: turningOff }];
      const remedy = `turn ${AUTO_COMMIT} off`;
      this.ev.emitEvent('refusedAcknowledgement', param?.at ?? at, { ...made, why, remedy, remedies });
    }
    if (isManual || !param || container.transactions || listener.hasOptionalAcknowledgment) return false;

    const cause = container.ignoresAckMode
      ? 'Its own container factory does not read the ack mode in the settings'
      : 'The container’s ack mode is not manual';
    const remedies = () => {
      const sharers = this.all.filter((other) => other.container.identity === container.identity);
      const intents = sharers.every(acknowledges) ? container.makingManual() : undefined;
      return intents ? [{ title: 'Set the ack mode to manual', intents: [...intents, ...turningOff] }] : [];
    };
    const why = `${cause}, so there is no ${param.name} to pass, every call fails, and every record is skipped`;
    this.ev.emitEvent('refusedAcknowledgement', param.at, { ...made, why, remedy: 'set the manual mode', remedies });
    return true;
  }

  /** A listener that passes its acknowledgement on, to where it cannot be followed, may well acknowledge. */
  private noteHiddenAcknowledgment(listener: Listener, client: Client, consumer: Obj, body: Flow): void {
    const names = paramsOf(listener).flatMap((param) => (isAcknowledgment(param) ? param.name : []));
    const nodes = listener.fns.flatMap((fn) => nodesIn(fn.body?.()));
    const isUsed = nodes.some(
      (node) => (node.kind === 'name' && names.includes(node.name)) || isAcknowledgmentHeader(node),
    );
    if (!isUsed || eventsIn(body).some((event) => event.kind === 'move')) return;
    const { call } = implicitCall(client, 'the code that acknowledges', listener.at, { role: 'inert' });
    this.ev.emitEvent('call', listener.at, { call: { ...call, args: [consumer] }, isCancellable: false });
  }
}
