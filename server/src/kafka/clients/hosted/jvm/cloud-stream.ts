import type { TypeRef } from '../../../../ir/ir';
import { annotationOf } from '../../../../models/jvm/annotations';
import type { Span } from '../../../../report/span';
import type { Framework, Project, Reading, SettingOf, Site } from '../../../model/hosted/description';
import type { Operator } from '../../../model/hosted/operators';
import { kafkaClients } from '../../kafka-clients/profile';
import { bindsKafka } from '../../markers';
import { bindingOf, definitionsOf, functionBeansOf, functionOf, type FunctionBean } from './cloud-functions';
import { isPublisher, behaviourOf } from './cloud-stream-behaviour';
import { Binding } from './cloud-stream-bindings';
import { outputTo, channelOf, bridge, channels } from './cloud-stream-producers';
import { constantIn, textIn } from './declarations';
import { runByFramework, givenIn, ownSetting } from './settings';

/** Spring Cloud Stream, with its Kafka binder. */

const NAMESPACE = 'org.springframework.cloud.stream';
function readingOf(
  project: Project,
  binding: Binding,
  at: Span,
  takes: TypeRef | undefined,
  unseen?: string,
): Reading[] {
  if (binding.isKafka === false) return [];
  const layers = binding.consumerLayers(at);
  const startsAtEnd = !binding.hasGroup && !givenIn(layers, 'auto.offset.reset');
  const imposes = { 'enable.auto.commit': false, ...(startsAtEnd && { 'auto.offset.reset': 'latest' }) };
  const behaviour = (setting: SettingOf) => {
    const known = behaviourOf(project, binding, takes, setting);
    return { ...known, notCovered: unseen ?? known.notCovered, imposes };
  };
  return [{ at, topics: binding.topics, layers, transaction: binding.transaction, behaviour }];
}

function readListener({ project, at, annotation, handler }: Site): Reading[] {
  const name = channelOf(constantIn(project, annotation)) ?? textIn(project, annotation, 'target');
  const takes = handler?.params[0]?.type;
  const isTopology = /^K(?:Stream|Table)$/.test(takes?.name ?? '');
  const reply = channelOf(constantIn(project, annotationOf(handler, 'SendTo', 'Output')));
  const output = reply === undefined ? undefined : outputTo(new Binding(project, reply));
  const unseen = isTopology
    ? 'the topology that a listener builds'
    : name === undefined
      ? 'the binding of this listener'
      : undefined;
  return readingOf(project, new Binding(project, name ?? ''), at, takes, unseen).map((each) => ({ ...each, output }));
}

const beansAt = ({ project, handler }: Site): FunctionBean[] =>
  functionBeansOf(project).filter(({ fn }) => fn === handler);

function readFunction({ project, at }: Site, first: FunctionBean, names: readonly string[]): Reading[] {
  const operators: Operator[] = [];
  // Conditions may choose among several beans of one name.
  const onlyNamed = (name: string) => {
    const [only, rival] = functionBeansOf(project).filter((bean) => bean.name === name);
    return rival ? undefined : only;
  };
  const beans = [first, ...names.slice(1).map(onlyNamed)];
  for (const bean of beans) {
    const runs = bean && functionOf(project, bean);
    if (!bean || !runs) break;
    const takes = bean.type.args.slice(0, bean.type.name.startsWith('Bi') ? 2 : 1);
    const passes = isPublisher(takes[0]) || bean.type.name.endsWith('Consumer') ? 'result' : 'awaitedResult';
    operators.push({
      at,
      name: bean.name,
      runs,
      takes: takes.length > 0 ? takes : undefined,
      passes,
      after: operators.at(-1),
    });
  }
  const last = beans.at(-1)?.type;
  const result = last?.name.endsWith('Consumer') ? undefined : last?.args.at(-1);
  const hasResult = result !== undefined && (isPublisher(result) ? result.args[0] : result)?.name !== 'Void';
  const output = hasResult ? outputTo(bindingOf(project, names, 'out')) : undefined;
  const unseen =
    operators.length < names.length ? `the code of the function ${names[operators.length] ?? ''}` : undefined;
  const readings = readingOf(project, bindingOf(project, names, 'in'), at, first.type.args[0], unseen);
  return readings.map((reading) => ({ ...reading, pipeline: [{ operators }], output }));
}

export const cloudStream: Framework = {
  id: 'spring-cloud-stream',
  name: 'the binder',
  client: kafkaClients,
  namespaces: [NAMESPACE],
  settings: [
    {
      key: 'group.id',
      about:
        'Names the consumer group. With none, each run has a group of its own, and starts at the end of the topic.',
    },
    {
      key: 'auto.offset.reset',
      default: 'earliest',
      about:
        'Where a group with no offset starts. The binder’s default is earliest with a group, and latest with none.',
    },
    { key: 'enable.auto.commit', default: false },
    {
      key: 'acks',
      default: '1',
      about:
        'How many replicas must have a record before its send succeeds. Before 5.0.2 the binder’s default is 1, the leader alone.',
    },
    {
      key: 'transactional.id',
      about:
        'Puts each record’s outputs and its offset into one transaction. The prefix must differ between instances.',
    },
    ownSetting(
      'maxAttempts',
      'consumer',
      3,
      'How often the binder calls the function for one record. After that it logs the record and commits past it, unless enableDlq is on.',
    ),
    ownSetting(
      'enableDlq',
      'consumer',
      false,
      'Sends a record to a dead-letter topic once its attempts have run out. It needs a group. If that send fails, the record is only logged.',
    ),
    ownSetting(
      'ackMode',
      'consumer',
      null,
      'When the container commits. In the manual modes that is when the code acknowledges, through the message’s acknowledgment header.',
    ),
    ownSetting(
      'autoCommitOffset',
      'consumer',
      true,
      'Up to 4.1, false means the manual ack mode. From 4.2 it has no effect.',
    ),
    ownSetting(
      'batchMode',
      'consumer',
      false,
      'Gives the function a whole poll. The binder does not retry a batch, so the container’s ten attempts apply.',
    ),
    ownSetting('resetOffsets', 'consumer', false, 'Starts every run at startOffset, whatever the group has committed.'),
    ownSetting(
      'errorHandlerDefinition',
      'consumer',
      null,
      'Names a function that is given a record once its attempts have run out. It displaces the dead-letter topic.',
    ),
    ownSetting(
      'commonErrorHandlerBeanName',
      'consumer',
      null,
      'Names the container’s error handler, which decides what becomes of a record that fails.',
    ),
    ownSetting(
      'sync',
      'producer',
      false,
      'Makes each send wait for the broker. Without it an input’s offset can be committed while its output is still in the buffer.',
    ),
  ],
  profile: {
    ...runByFramework,
    onRethrow: 'leaves the record to the binder’s retries',
    // A function bean imports nothing of the framework.
    isUsedIn: ({ application, modules }) =>
      application.settingsFiles.some((file) => modules.passes(file, bindsKafka.cloudStream)) ||
      application.files.some((file) => modules.has(file, NAMESPACE)),
  },
  handlers: [
    { annotation: 'StreamListener' },
    {
      annotation: 'Bean',
      returns: /^(?:Supplier<|(?:(?:Bi)?(?:Consumer|Function)|UnaryOperator)<)(?!(?:Global)?K(?:Stream|Table)\b)/,
    },
    { annotation: 'PollableBean' },
    { implements: 'Consumer', method: 'accept' },
    { implements: 'Function', method: 'apply' },
  ],
  read(site) {
    if (site.annotation?.name === 'StreamListener') return readListener(site);
    return beansAt(site)
      .filter(({ type }) => type.name !== 'Supplier')
      .flatMap((bean) => definitionsOf(site.project, bean).flatMap((names) => readFunction(site, bean, names)));
  },
  outputsOf: (site) =>
    beansAt(site)
      .flatMap((bean) => (bean.type.name === 'Supplier' ? definitionsOf(site.project, bean) : []))
      .flatMap((names) => outputTo(bindingOf(site.project, names, 'out')) ?? []),
  parameters: [
    { type: /^Acknowledgment$/, gives: { object: 'acknowledgment', isAbout: true } },
    { type: /^Consumer$/, gives: 'consumer' },
    { type: /^(?:Generic)?Message$/, gives: { object: 'message' } },
    { type: /^MessageHeaders$/, gives: { object: 'headers' } },
    { annotation: /^Headers$/, gives: { object: 'headers' } },
    { annotation: /^Header$/, gives: 'part' },
  ],
  objects: {
    message: { getPayload: { each: 'payload' }, getHeaders: { object: 'headers' } },
    headers: {
      get: {
        byKey: [
          [/acknowledgment/i, { object: 'acknowledgment', isAbout: true }],
          [/^(?:kafka_)?consumer$/i, 'consumer'],
          [/offset/i, 'position'],
          [/partition/i, 'partition'],
          [/topic|timestamp|attempt|group/i, 'about'],
        ],
      },
    },
    acknowledgment: {
      acknowledge: {
        does: 'acknowledge',
        about:
          'Lets the container commit past this record. Leaving it out does not bring the record back: the next acknowledgement passes it.',
      },
      nack: {
        does: 'redeliver',
        about: 'Commits the records before this one, and has this one read again after the pause.',
      },
    },
  },
  producers: [bridge, channels],
};
