import { Obj, textOf, type Value } from '../../../../engine/values';
import type { CallSite } from '../../../../index/callers';
import type { ProgramIndex } from '../../../../index/program-index';
import type { FunctionDecl, TypeRef } from '../../../../ir/ir';
import { functionsOf, summaryOf } from '../../../../ir/walk';
import { spanKey, type Span } from '../../../../report/span';
import type { Framework, Output, Project, Reading, SetupCall, Site } from '../../../model/hosted/description';
import { Layer } from '../../../model/hosted/layers';
import type { Operator } from '../../../model/hosted/operators';
import { kafkaClients } from '../../kafka-clients/profile';
import { bindingOf, definitionsOf, functionBeansOf, functionOf } from './cloud-functions';
import type { Binding } from './cloud-stream-bindings';
import { usingAny } from './declarations';
import { runByFramework, givenIn, ownSetting } from './settings';
import { behaviourOf } from './streams-behaviour';
import { applicationsOf, byBinder, DEAD_LETTERS, GUARANTEE, handlerKey, sideOf } from './streams-settings';
import { branchCalls, builderOf, sourceCalls, topologyOf, type Topology } from './topology';

/** Kafka Streams. A whole topology is one consumer, whose verdict is at its first source. */

const NAMESPACE = 'org.apache.kafka.streams';
const BUILDERS = ['StreamsBuilder', 'Topology'];
const HOLDERS = ['KafkaStreams', 'KafkaStreamsConfiguration', 'StreamsConfig'];
/** A file that builds or starts a topology has one of these. */
const SIGNS = [NAMESPACE, 'StreamsBuilder', 'KafkaStreams', 'KStream', 'KTable'];
const CALLER_DEPTH = 3;
/** How many of a function's output bindings are looked for. */
const MAX_OUTPUTS = 8;

const isStream = (type: TypeRef | undefined): boolean => /^(?:Global)?K(?:Stream|Table)$/.test(type?.name ?? '');

function readingOf(
  project: Project,
  at: Span,
  settings: readonly Layer[],
  read: (outputTo: (topic?: string) => Output) => Topology,
): Reading {
  const layers = settings.map((layer) => sideOf(layer, 'consumer'));
  const isExactlyOnce = /^exactly/i.test(textOf(givenIn(layers, GUARANTEE)?.value) ?? '');
  const id = Layer.of({
    'transactional.id': isExactlyOnce ? { value: new Obj({ unseen: 'Kafka Streams' }) } : undefined,
  });
  const sender: Output = {
    producer: `${spanKey(at)} ${textOf(givenIn(layers, 'group.id')?.value) ?? ''} ${isExactlyOnce}`,
    layers: [...settings.map((layer) => sideOf(layer, 'producer')), id],
    // Streams flushes its producer before each commit.
    confirms: () => 'atOnce',
  };
  const topology = read((topic) => ({ ...sender, topic }));
  return {
    at,
    layers,
    topics: topology.topics,
    pipeline: [{ operators: topology.operators }],
    transaction: isExactlyOnce ? sender : undefined,
    behaviour: (setting) => ({
      imposes: String(setting(GUARANTEE)).startsWith('exactly') ? { 'isolation.level': 'read_committed' } : undefined,
      ...behaviourOf(project, topology, layers, setting),
    }),
  };
}

function readSource(project: Project, source: SetupCall): Reading[] {
  const builder = builderOf(source);
  if (!BUILDERS.includes(builder.name) || builder.inner.find(({ name }) => sourceCalls.includes(name)) !== source)
    return [];
  return applicationsOf(project, builder).map((settings) =>
    readingOf(project, source.at, settings, (outputTo) => topologyOf(project, [builder], outputTo)),
  );
}

/** Under Spring Cloud Stream each function is an application, which is given a stream for each of its bindings. */
function readFunction({ project, at, handler }: Site): Reading[] {
  const bean = functionBeansOf(project).find(({ fn }) => fn === handler);
  const [names] = bean ? definitionsOf(project, bean) : [];
  if (!bean || !names) return [];
  const inputs: { builder: SetupCall; binding: Binding }[] = [];
  const newInput = () => {
    const input = {
      builder: project.newBuilder('KStream', at),
      binding: bindingOf(project, names, 'in', inputs.length),
    };
    inputs.push(input);
    return input.builder.builder;
  };
  let result: Value | undefined = functionOf(project, bean);
  const isSeen = result !== undefined && names.length === 1;
  // A function of several streams may be curried: `orders -> customers -> orders.join(customers, …)`.
  for (let type: TypeRef | undefined = bean.type; type && result?.kind === 'closure'; type = type.args.at(-1))
    result = project.callAtStart(result, type.name.startsWith('Bi') ? [newInput(), newInput()] : [newInput()], at);

  const read = (outputTo: (topic?: string) => Output): Topology => {
    const { operators, unseen } = topologyOf(
      project,
      inputs.map(({ builder }) => builder),
      outputTo,
    );
    const outputs = Array.from({ length: bean.type.name.endsWith('Consumer') ? 0 : MAX_OUTPUTS }, (_, position) =>
      bindingOf(project, names, 'out', position),
    );
    const sends = outputs
      .filter((binding, position) => binding.isConfigured || (position === 0 && project.callsGiving(result).length > 0))
      .map((binding): Operator => ({
        at,
        name: binding.name,
        after: operators.at(-1),
        output: outputTo(binding.topics[0]),
      }));
    return {
      topics: inputs.flatMap(({ binding }) => binding.topics),
      operators: [...operators, ...sends],
      unseen: isSeen ? unseen : `the whole topology of ${names.join('|')}`,
    };
  };
  return [
    readingOf(
      project,
      at,
      byBinder(
        project,
        bean.name,
        inputs.map(({ binding }) => binding.name),
      ),
      read,
    ),
  ];
}

const overStreams = /^(?:Bi)?(?:Consumer|Function)<(?:Global)?K(?:Stream|Table)\b/;

/** `stream` and `table` are too common as names, so the functions that build a topology are known by their types. */
function callSitesIn(index: ProgramIndex): CallSite[] {
  const isBuilder = (type: TypeRef | undefined) => BUILDERS.includes(type?.name ?? '');
  const builds = (fn: FunctionDecl) => {
    const isBean = fn.annotations?.some(({ name }) => name === 'Bean') === true;
    if (
      fn.params.some(({ type }) => isBuilder(type) || (isBean && isStream(type))) ||
      (isBean && isStream(fn.returns?.args[0]))
    )
      return true;
    const fields = fn.owner?.fields.filter(({ type }) => isBuilder(type)).map(({ name }) => name) ?? [];
    const makes = [...BUILDERS, ...HOLDERS.slice(0, 2)].some(
      (name) => index.mentions(fn.at, name) && summaryOf(fn).mentions.has(name),
    );
    return makes || fields.some((name) => index.mentions(fn.at, name) && summaryOf(fn).mentions.has(name));
  };
  const files = new Set(SIGNS.flatMap((word) => index.filesWith(word)));
  return [...files]
    .filter((file) => (index.application.checks?.(file) ?? true) && !file.includes('/org/apache/kafka/streams/'))
    .flatMap((file) => index.modules.module(file) ?? [])
    .flatMap(functionsOf)
    .filter((fn) => fn.body && builds(fn))
    .map((fn) => ({ fn, depth: CALLER_DEPTH }));
}

const guarantees = ['at_least_once', 'exactly_once', 'exactly_once_beta', 'exactly_once_v2'];

export const kafkaStreams: Framework = {
  id: 'kafka-streams',
  name: 'Kafka Streams',
  client: kafkaClients,
  namespaces: [NAMESPACE],
  settings: [
    {
      key: 'group.id',
      about:
        'Names the application, and with it the consumer group, the state directory and the internal topics. A new name starts from nothing.',
    },
    {
      key: 'auto.offset.reset',
      default: 'earliest',
      about: 'Where an application with no offset starts. Kafka Streams’ default is earliest.',
    },
    { key: 'enable.auto.commit', default: false },
    {
      ...ownSetting(
        GUARANTEE,
        'consumer',
        'at_least_once',
        'With exactly_once_v2, offsets, sinks and state stores are written in one transaction. What a processor does outside Kafka can still repeat.',
      ),
      // `StreamsConfig.EXACTLY_ONCE_V2` is read as a key would be.
      spellings: Object.fromEntries(
        guarantees.flatMap((each) => [
          [each, each],
          [each.replaceAll('_', '.'), each],
        ]),
      ),
    },
    ownSetting(
      handlerKey('deserialization'),
      'consumer',
      null,
      'Decides what becomes of a record that cannot be deserialized. By default the application stops. A handler that continues drops the record.',
    ),
    ownSetting(
      handlerKey('processing'),
      'consumer',
      null,
      'From 3.9, decides what becomes of a record on which a processor throws. By default the application stops. A handler that continues loses the record.',
    ),
    ownSetting(
      handlerKey('production'),
      'consumer',
      null,
      'Decides what becomes of an output that cannot be sent. By default the application stops. A handler that continues loses the output.',
    ),
    ownSetting(
      DEAD_LETTERS,
      'consumer',
      null,
      'From 4.2, the topic to which the built-in exception handlers write a record that fails.',
    ),
  ],
  profile: {
    ...runByFramework,
    isUsedIn: usingAny(...SIGNS),
    onRethrow: 'stops the application, unless a handler replaces the thread',
    callSites: { narrow: () => [], find: callSitesIn },
  },
  handlers: [...sourceCalls.map((registration) => ({ registration })), { annotation: 'Bean', returns: overStreams }],
  setup: {
    starts: [...BUILDERS, ...HOLDERS, ...branchCalls],
    injected: ['StreamsBuilder'],
    configures: /^with(?:Consumer|Function)$/,
  },
  read: (site) => (site.registration ? readSource(site.project, site.registration) : readFunction(site)),
};
