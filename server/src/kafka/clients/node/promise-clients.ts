import { planOf, Client } from '../../model/client';
import { adoptClient, openClient } from '../../model/open-client';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call, Extension } from '../../../engine/extension';
import { nothing, Obj, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import type { ClientProfile, Side } from '../profile';
import { rowOf } from '../../../support/rows';
import { argumentOf, definitionIn, type Given, type Options } from './options';
import { isFrom } from './shared';

/** How `new Kafka(…)` makes clients, and how one is known where the code does not show where it comes from. */

export const CONFLUENT = '@confluentinc/kafka-javascript';

interface PromiseFamily {
  readonly profile: ClientProfile;
  /** A client's options, from those of `new Kafka` and its own. */
  options(ev: Evaluator, side: Side, common: Given, own: Given): Options;
  /** Whether a type of this name and qualifier belongs to this interface. */
  ownsType(qualifier: string | undefined): boolean;
  readonly isConfluent: boolean;
}

/** Calls that only these clients have, with the members of which their argument has one. */
const signs: Readonly<Record<string, readonly [Side | 'factory', ...string[]] | undefined>> = {
  consumer: ['factory', 'groupId', 'kafkaJS', 'group.id'],
  producer: ['factory', 'transactionalId', 'idempotent', 'createPartitioner', 'allowAutoTopicCreation', 'kafkaJS'],
  run: ['consumer', 'eachMessage', 'eachBatch'],
  subscribe: ['consumer', 'fromBeginning'],
  send: ['producer', 'messages'],
  sendBatch: ['producer', 'topicMessages'],
};

const sidesOfTypes: Readonly<Record<string, Side | undefined>> = { Consumer: 'consumer', Producer: 'producer' };

export class PromiseClients implements Extension {
  /** By the object, and by the words in which a file names it, since an unassigned variable has no object. */
  private readonly adopted = new Map<Obj | string, Client>();

  constructor(private readonly family: PromiseFamily) {}

  construct(object: Obj, call: Call): Value | undefined {
    if (call.name !== 'Kafka' || !isFrom(this.family.profile, call.module)) return undefined;
    return Object.assign(object, { native: { call: this.factory(argumentOf(call, 0)) } });
  }

  recognise(object: Obj, ev: Evaluator): void {
    const { type, at, native, home } = object;
    const { family } = this;
    if (!type || !at || (native ?? home) || !isFrom(family.profile, type.from)) return;
    const side = family.ownsType(type.qualifier) ? rowOf(sidesOfTypes, type.name) : undefined;
    if (side) this.adopt(ev, object, side, at);
    else if (type.name === 'Kafka') object.native = { call: this.factory({ value: nothing }) };
  }

  call(call: Call, ev: Evaluator): Value | undefined {
    const { receiver, receiverAt } = call;
    if (receiver?.kind !== 'object' || !receiverAt || call.isOfValue || (receiver.native ?? call.declared?.body))
      return undefined;
    const words = `${receiverAt.file} ${ev.index.source(receiverAt)}`;
    const known = this.adopted.get(receiver) ?? this.adopted.get(words);
    const kind = known ? undefined : this.kindShownBy(ev, call, receiverAt);
    if (kind === 'factory') return this.factory({ value: nothing })(call, ev);
    const client = known ?? (kind && this.adopt(ev, new Obj({ unseen: ev.quote(receiverAt) }), kind, receiverAt));
    if (client) this.adopted.set(receiver, client).set(words, client);
    return client?.call(call, ev);
  }

  private kindShownBy(ev: Evaluator, { name, args: [given] }: Call, receiverAt: Span): Side | 'factory' | undefined {
    const [kind, ...members] = rowOf(signs, name) ?? [];
    const has = (member: string) => definitionIn(given, member) !== undefined;
    const isNamedSo =
      name === 'subscribe' && (has('topic') || has('topics')) && /consumer$/i.test(ev.index.source(receiverAt));
    const isShown = isNamedSo || (members.some(has) && (name !== 'send' || has('topic')));
    const isConfluent = () => has('kafkaJS') || has('group.id') || usesConfluent(ev, receiverAt.file);
    return isShown && isConfluent() === this.family.isConfluent ? kind : undefined;
  }

  private adopt(ev: Evaluator, object: Obj, side: Side, at: Span): Client {
    const client = adoptClient(object, { profile: this.family.profile, side, at });
    const own = new Obj({ unseen: `the code that builds ${object.unseen ?? `this ${side}`}` });
    this.family.options(ev, side, { value: nothing }, { value: own }).applyTo(client);
    return client;
  }

  private factory(common: Given): (call: Call, ev: Evaluator) => Value | undefined {
    const { family } = this;
    return (call, ev) => {
      const { name: side, at } = call;
      if (side !== 'consumer' && side !== 'producer') return undefined;
      const own = argumentOf(call, 0);
      const options = family.options(ev, side, common, own);
      const plan = planOf(family.profile, side, at, own.at);
      const type = { name: side === 'consumer' ? 'Consumer' : 'Producer', args: [] };
      const built = openClient(ev, plan, options.settings(), type);
      for (const client of Client.allIn(built)) options.applyTo(client);
      return built;
    };
  }
}

/** Which of the two packages the file names, or failing that its application. Where both are, KafkaJS is the likelier. */
function usesConfluent(ev: Evaluator, file: string): boolean {
  const { modules, application } = ev.index;
  const mentions = (files: readonly string[], name: string) =>
    files.some((each) => ["'", '"'].some((quote) => modules.has(each, quote + name + quote)));
  if (mentions([file], CONFLUENT) || mentions([file], 'kafkajs')) return mentions([file], CONFLUENT);
  return mentions(application.files, CONFLUENT) && !mentions(application.files, 'kafkajs');
}
