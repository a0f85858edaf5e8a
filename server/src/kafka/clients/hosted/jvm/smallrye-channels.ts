import { textOf } from '../../../../engine/values';
import type { FunctionDecl } from '../../../../ir/ir';
import type { Output, Project } from '../../../model/hosted/description';
import { Layer } from '../../../model/hosted/layers';
import { methodsWith, textIn, typesWith } from './declarations';
import { byFramework, clientKeys, givenAt } from './settings';

/** What the keys under `mp.messaging` say of one channel. */

const CONNECTOR = 'smallrye-kafka';
const otherConnectors = /messaging-(?:amqp|mqtt|rabbitmq|pulsar|jms|camel|gcp|aws|nats)/;

export const ownKeys = ['commit-strategy', 'failure-strategy', 'dead-letter-queue.topic', 'batch'];

/** The channels that a function's annotations of this name give. */
export const channelsOn = (
  project: Project,
  { annotations = [] }: FunctionDecl,
  mark: 'Incoming' | 'Outgoing',
): (string | undefined)[] =>
  annotations.filter(({ name }) => name === mark).map((annotation) => textIn(project, annotation, 'value'));

export const readersOf = (project: Project, channel: string): FunctionDecl[] =>
  methodsWith(project.index, 'Incoming').filter((fn) => channelsOn(project, fn, 'Incoming').includes(channel));

/** Whether the application has the channel's other end: a method, or an injected emitter or stream. */
function hasOtherEnd(project: Project, way: Channel['way'], channel: string): boolean {
  const { index } = project;
  const injected = typesWith(index, '@Channel').flatMap(({ fields, methods }) => [
    ...fields,
    ...methods.flatMap(({ params }) => params),
  ]);
  const isEnd = ({ type, annotations }: (typeof injected)[number]) =>
    (type?.name ?? '').endsWith('Emitter') === (way === 'incoming') &&
    textIn(
      project,
      annotations?.find(({ name }) => name === 'Channel'),
      'value',
    ) === channel;
  const mark = way === 'incoming' ? 'Outgoing' : 'Incoming';
  return injected.some(isEnd) || methodsWith(index, mark).some((fn) => channelsOn(project, fn, mark).includes(channel));
}

/** A channel that is not seen to be Kafka's is no topic, and tells in the same way when it has the message. */
export const outputElsewhere = (name = ''): Output => ({
  producer: `the channel ${name}`,
  layers: [byFramework('acks', 'all')],
  confirms: () => 'byResult',
});

export class Channel {
  private readonly own: Layer;

  constructor(
    private readonly project: Project,
    readonly way: 'incoming' | 'outgoing',
    readonly name: string,
  ) {
    const quoted = project.under(`mp.messaging.${way}."${name}"`);
    this.own = quoted.entries.size > 0 ? quoted : project.under(`mp.messaging.${way}.${name}`);
  }

  /** Quarkus attaches a channel that lacks a connector, and its other end, to the only connector that it has. */
  get leadsTo(): 'kafka' | 'application' | 'elsewhere' | 'unseen' {
    const { project, own, way, name } = this;
    const connector = own.get('connector');
    const text = textOf(connector?.value);
    if (text !== undefined) return text === CONNECTOR ? 'kafka' : 'elsewhere';
    if (!connector && hasOtherEnd(project, way, name)) return 'application';
    if (!project.dependsOn(/messaging-kafka/)) return 'elsewhere';
    return connector || project.dependsOn(otherConnectors) ? 'unseen' : 'kafka';
  }

  get topics(): string[] {
    const given = this.own.get('topic', 'topics');
    if (!given) return this.own.traits.hidden === undefined ? [this.name] : [];
    return textOf(given.value)?.split(/\s*,\s*/) ?? [];
  }

  get layers(): Layer[] {
    const { project, way } = this;
    const keys = way === 'incoming' ? [...clientKeys('consumer'), ...ownKeys] : clientKeys('producer');
    const group = Layer.of({
      'group.id': way === 'incoming' ? givenAt(project, 'quarkus.application.name') : undefined,
    });
    const shared = ['kafka', `mp.messaging.connector.${CONNECTOR}`].map((prefix) => project.under(prefix));
    return [group, ...[...shared, this.own].map((layer) => layer.only(keys))];
  }

  get output(): Output {
    const output = outputElsewhere(this.name);
    return this.leadsTo === 'kafka' ? { ...output, topic: this.topics[0], layers: this.layers } : output;
  }
}
