import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call } from '../../../engine/extension';
import { raiseAgain } from '../../../engine/library/failures-as-values';
import { derivedTaint } from '../../../engine/taint';
import { literal, nothing, Obj, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import { getOrInsert } from '../../../support/memo';
import type { ClientProfile } from '../../clients/profile';
import { planOf, Client } from '../client';
import { callProducer } from '../producer-calls';
import type { Output } from './description';
import { decide, settingsFrom } from './layered-settings';
import type { Platform } from './project';
import { isInTransaction, transact } from './transactions';
import { closuresIn, tasksIn } from '../../../engine/contents';

/** The producers that a framework builds, and the sends through them. */
export class Outputs {
  private readonly producers = new Map<string | Span, Client>();

  constructor(
    private readonly profile: ClientProfile,
    private readonly platform: Platform,
  ) {}

  producerOf(ev: Evaluator, { producer, topic, layers = [] }: Partial<Output>, at: Span): Client {
    return getOrInsert(this.producers, producer ?? topic ?? at, () => {
      const plan = planOf(this.profile, 'producer', at, layers.findLast(({ traits }) => traits.at)?.traits.at);
      const client = new Client({ ...plan, isBuilt: true }, settingsFrom(ev, this.profile, layers));
      ev.earlier(at.file, () => void ev.emitEvent('open', at, { client }));
      return client;
    });
  }

  send(ev: Evaluator, output: Output, call: Call, about?: string): Value {
    const { at } = call;
    const client = this.producerOf(ev, output, at);
    const [known, unseen = output.unseen] = decide(client.settings, (setting) => output.confirms(setting));
    // A doubt is read in the code's favour.
    const confirms = unseen === undefined ? known : 'atOnce';
    const topic = output.topic === undefined ? new Obj({ at }) : literal(output.topic);
    const spec = { role: 'send', confirms: confirms === 'byCallback' ? 'callback' : 'task', about } as const;
    const sent = callProducer(ev, {
      client,
      spec,
      advice: output.advice,
      record: output.record,
      hasCallback: closuresIn(call.args).length > 0,
      call: { ...call, args: [topic, ...call.args] },
    });
    if (output.givesPublisher) for (const id of tasksIn(sent).flatMap(({ ids }) => ids)) id.isPublisher = true;
    if (unseen !== undefined) ev.doubt(at, { reason: 'setting', subject: unseen, taint: derivedTaint(call.args) });
    // Committing a transaction waits for all its sends.
    if (confirms === 'atOnce' || isInTransaction(client)) return { kind: 'task', ids: [], result: ev.waitFor(sent) };
    if (confirms === 'byStream') return this.platform.streams?.of(sent, at) ?? sent;
    if (confirms === 'byResultOfResult') return { kind: 'task', ids: [], result: sent };
    return confirms === 'byResult' ? sent : new Obj({ at });
  }

  /** A call that runs its callback in a transaction: the consumer's, if that is open, or else one of its own. */
  transact(ev: Evaluator, output: Output, { args, receiver = nothing, at }: Call): Value {
    const producer = this.producerOf(ev, output, at);
    const run = () => {
      for (const work of closuresIn(args)) ev.waitFor(ev.callBack(work, [receiver], at));
    };
    if (isInTransaction(producer)) run();
    else transact(ev, producer, at, run, () => raiseAgain(ev, at));
    return { kind: 'task', ids: [], result: nothing };
  }
}
