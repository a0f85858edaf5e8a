import { planOf, Client } from '../../model/client';
import { topicsIn } from '../../model/consumer-calls';
import { adoptClient, openClient } from '../../model/open-client';
import { poll } from '../../model/polls';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Call, Extension } from '../../../engine/extension';
import { repeat } from '../../../engine/library/iteration';
import { Obj, textOf, type Value } from '../../../engine/values';
import { headOf } from '../intercepts';
import type { ClientProfile, Side } from '../profile';
import { rowOf } from '../../../support/rows';
import { feedListeners } from './callback-calls';
import { argumentOf, definitionIn, Options, type Place } from './options';
import { isFrom } from './shared';

/** How clients are made in node-rdkafka's interface, which Confluent's client has too. */

const topicKeys = [
  'auto.offset.reset',
  'acks',
  'request.required.acks',
  'message.timeout.ms',
  'delivery.timeout.ms',
  'auto.commit.enable',
];
const where = 'in the first argument';
const globalConfig: Place = { where, takes: (name) => !topicKeys.includes(name) };
const wholeConfig: Place = { where, takes: () => true };
const topicConfig: Place = {
  where: 'in the second argument, the topic config',
  takes: (name) => topicKeys.includes(name),
};

const sides: Readonly<Record<string, Side | undefined>> = {
  KafkaConsumer: 'consumer',
  Producer: 'producer',
  HighLevelProducer: 'producer',
};

export class CallbackClients implements Extension {
  constructor(
    private readonly profile: ClientProfile,
    /** Topic keys in the first config count where there is no second. */
    private readonly takesOneConfig: boolean,
  ) {}

  construct(object: Obj, call: Call, ev: Evaluator): Value | undefined {
    const side = rowOf(sides, call.name);
    return side && this.isOwn(ev, call) ? Object.assign(object, { native: this.open(ev, call, side) }) : undefined;
  }

  recognise(object: Obj): void {
    const { type, at, native, home } = object;
    const isOwn = type && !(native ?? home) && isFrom(this.profile, type.from) && !type.qualifier?.endsWith('KafkaJS');
    const side = isOwn ? rowOf(sides, type.name) : undefined;
    if (side && at) adoptClient(object, { profile: this.profile, side, at });
  }

  /** A read stream is a consumer that is already subscribed and reading. */
  call(call: Call, ev: Evaluator): Value | undefined {
    if (call.name !== 'createReadStream' || !isFrom(this.profile, call.module)) return undefined;
    const client = this.open(ev, call, 'consumer');
    const made = { client, call: headOf(call), spec: { role: 'poll' } as const };
    ev.emitEvent('subscribe', call.at, { ...made, topics: topicsIn(definitionIn(call.args[2], 'topics')?.value) });
    const consumer = new Obj({ at: call.at, native: client, home: ev.region });
    const stream: Obj = new Obj({
      at: call.at,
      native: {
        member: (name) => (name === 'consumer' ? consumer : undefined),
        iterate: (body) => void repeat(ev, { ...call.at }, () => void body(poll(ev, made))),
        call: (each) => {
          if (textOf(each.args[0]) === 'data') feedListeners(ev, made);
          return each.name === 'on' ? (client.call(each, ev), stream) : undefined;
        },
      },
    });
    return stream;
  }

  /** A module that is handed in as an argument is known by the keys of the config. */
  private isOwn(ev: Evaluator, { module, args, name }: Call): boolean {
    if (module !== undefined) return isFrom(this.profile, module);
    const isConfigured = ['metadata.broker.list', 'bootstrap.servers', 'group.id'].some((key) =>
      definitionIn(args[0], key),
    );
    const { files } = ev.index.application;
    const isImported = () =>
      files.some((file) => this.profile.namespaces.some((own) => ev.index.modules.has(file, own)));
    return (isConfigured || name === 'KafkaConsumer') && isImported();
  }

  private open(ev: Evaluator, call: Call, side: Side): Client {
    const { profile } = this;
    const first = this.takesOneConfig && call.args.length < 2 ? wholeConfig : globalConfig;
    const options = new Options(ev, profile, side, [first, topicConfig]).give(first, argumentOf(call, 0));
    if (first === globalConfig) options.give(topicConfig, argumentOf(call, 1));
    const plan = planOf(profile, side, call.at, call.syntax[0]?.value.at);
    const [client] = Client.allIn(openClient(ev, plan, options.settings()));
    if (!client) throw new Error('An opened client is its object’s model.');
    options.applyTo(client);
    return client;
  }
}
