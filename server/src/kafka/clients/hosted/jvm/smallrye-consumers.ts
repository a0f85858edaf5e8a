import { primitiveOf } from '../../../../engine/values';
import { isBefore } from '../../../../frontends/java/build-files';
import type { FunctionDecl, TypeRef } from '../../../../ir/ir';
import { lastName, nodesIn, summaryOf } from '../../../../ir/walk';
import { annotationOf, attributeOf } from '../../../../models/jvm/annotations';
import type { Behaviour, FailurePolicy } from '../../../model/hosted/behaviour';
import type { Output, Project, Reading, SettingOf, Site, Stage } from '../../../model/hosted/description';
import type { Layer } from '../../../model/hosted/layers';
import { attributesOf, constantIn, textIn } from './declarations';
import { firstVersion, givenIn } from './settings';
import { Channel, channelsOn, readersOf } from './smallrye-channels';

/** When SmallRye acknowledges the records of an `@Incoming` method, and what it does with a failure. */

const MAX_STAGES = 8;

export const messageTypes = /^(?:Message|(?:Incoming)?KafkaRecord(?:Batch)?|KafkaMessage)$/;
const isStream = (type: TypeRef | undefined): boolean =>
  /^(?:Multi|Publisher(?:Builder)?|Flowable|Flux)$/.test(type?.name ?? '');
const holdsMessage = (type: TypeRef | undefined): boolean =>
  type !== undefined && (messageTypes.test(type.name) || (type.name !== 'List' && type.args.some(holdsMessage)));

const acknowledgings = { PRE_PROCESSING: 'before', POST_PROCESSING: 'after', MANUAL: 'never', NONE: 'never' } as const;

/** A method that returns its message, with another payload, leaves it to the write to acknowledge. */
function passesMessageOn(fn: FunctionDecl): boolean {
  const { calls } = summaryOf(fn);
  const makesOwn = calls.has('of') && !calls.has('withPayload') && !calls.has('withAck');
  return annotationOf(fn, 'Outgoing') !== undefined && holdsMessage(fn.returns) && !calls.has('ack') && !makesOwn;
}

function acknowledgingOf(project: Project, fn: FunctionDecl): Behaviour['acknowledges'] {
  const stated = Object.entries(acknowledgings).find(
    ([name]) => name === constantIn(project, annotationOf(fn, 'Acknowledgment')),
  )?.[1];
  const takes = fn.params[0]?.type;
  const byDefault = holdsMessage(takes) ? 'never' : isStream(takes) || isStream(fn.returns) ? 'before' : 'after';
  return (stated ?? byDefault) === 'never' && passesMessageOn(fn) ? 'after' : (stated ?? byDefault);
}

/** The methods that a record passes through, by channels inside the application, and the channels on which it leaves. */
function chainFrom(
  project: Project,
  fn: FunctionDecl,
  length = 1,
): { methods: FunctionDecl[]; outputs: Output[]; forks?: boolean } {
  const channels = channelsOn(project, fn, 'Outgoing').map((name) => new Channel(project, 'outgoing', name ?? ''));
  const outputs = channels.filter(({ leadsTo }) => leadsTo !== 'application').map(({ output }) => output);
  const [next, other] = channels.flatMap((channel) =>
    channel.leadsTo === 'application' ? readersOf(project, channel.name) : [],
  );
  if (!next) return { methods: [fn], outputs };
  if (other ?? (outputs.length > 0 || length >= MAX_STAGES)) return { methods: [fn], outputs, forks: true };
  const rest = chainFrom(project, next, length + 1);
  return { ...rest, methods: [fn, ...rest.methods] };
}

/** The channel of the transaction that the method gives its message to, so that the offset goes with it. */
function transactionOf(project: Project, fn: FunctionDecl): Output | undefined {
  const isGivenMessage = nodesIn(fn.body?.()).some(
    (node) =>
      node.kind === 'call' &&
      /^withTransaction(?:AndAck)?$/.test(lastName(node.callee) ?? '') &&
      node.args.length === 2 &&
      lastName(node.args[0]?.value ?? node) === fn.params[0]?.name,
  );
  const { fields = [], methods = [] } = fn.owner ?? {};
  const holders = [...fields, ...methods.flatMap(({ params }) => params)].filter(
    ({ type }) => type?.name === 'KafkaTransactions',
  );
  const [name] = holders.flatMap((holder) => textIn(project, annotationOf(holder, 'Channel'), 'value') ?? []);
  return isGivenMessage && name !== undefined ? new Channel(project, 'outgoing', name).output : undefined;
}

/** Quarkus has had `throttled` as its default from 1.10. */
function defaultCommits(project: Project): string {
  const names = ['quarkus-bom', 'quarkus-universe-bom', 'quarkus.platform.version', 'quarkusPlatformVersion'];
  return isBefore(firstVersion(project, ...names), 1, 10) ? 'latest' : 'throttled';
}

function policyOf(setting: SettingOf, layers: readonly Layer[]): FailurePolicy | undefined {
  const at = givenIn(layers, 'failure-strategy')?.keyAt;
  switch (setting('failure-strategy')) {
    case 'fail':
      return { does: 'stop' };
    case 'ignore':
      return { does: 'skip', at };
    case 'dead-letter-queue':
      return { does: 'deadLetter' };
    case 'delayed-retry-topic':
      return setting('dead-letter-queue.topic') === null ? { does: 'giveUp', at } : { does: 'deadLetter' };
    default:
      return undefined;
  }
}

function adviceFor(channel: Channel, fn: FunctionDecl): Behaviour['advice'] {
  const stated = attributeOf(annotationOf(fn, 'Acknowledgment'), 'value');
  const strategy = stated && { ...stated.at, start: stated.at.end - 'PRE_PROCESSING'.length };
  const canWait = strategy && stated.kind === 'member' && !isStream(fn.params[0]?.type) && !isStream(fn.returns);
  return {
    'failure-skips-record': {
      message: `When ${fn.name} fails, ignore logs the record and acknowledges it, so it is lost; use dead-letter-queue, or fail.`,
      isChosen: true,
      remedies: [
        {
          title: 'Send a record that fails to a dead-letter topic',
          settings: { 'failure-strategy': 'dead-letter-queue' },
        },
        { title: 'Fail instead, which stops the channel', settings: { 'failure-strategy': 'fail' } },
      ],
    },
    'retries-exhausted-skip': {
      message: 'After the last retry topic a record is logged and dropped; name a dead-letter topic.',
      remedies: [
        {
          title: 'Name a dead-letter topic',
          settings: { 'dead-letter-queue.topic': `dead-letter-topic-${channel.name}` },
        },
      ],
    },
    'commit-before-handler': {
      message: `Each record is acknowledged before ${fn.name} runs, so a crash or a failure loses it; ${canWait ? 'acknowledge after processing' : 'take one record at a time, and return no stream'}.`,
      remedies: canWait
        ? [
            {
              title: 'Acknowledge after processing',
              intents: [{ to: 'replace', at: strategy, text: 'POST_PROCESSING' }],
            },
          ]
        : [],
    },
    'auto-offset-store': {
      message: `With enable.auto.commit the client commits records that ${fn.name} has not finished, so a crash loses them; turn it off.`,
      remedies: [{ title: 'Turn enable.auto.commit off', settings: { 'enable.auto.commit': false } }],
    },
    'offset-never-committed': {
      message: `Nothing commits what ${fn.name} reads, so every start falls back on the reset policy; acknowledge each message after the work, under a commit-strategy other than ignore.`,
    },
  };
}

export function read({ project, annotation, handler, at }: Site): Reading[] {
  if (!handler || annotation?.name !== 'Incoming') return [];
  const name = textIn(project, annotation, 'value');
  const channel = new Channel(project, 'incoming', name ?? '');
  const { leadsTo, layers, topics } = channel;
  if (leadsTo === 'application' || leadsTo === 'elsewhere') return [];
  const { methods, outputs, forks } = chainFrom(project, handler);
  const timings = methods.map((fn) => acknowledgingOf(project, fn));
  const transaction = transactionOf(project, handler);
  const stages = methods.map((fn): Stage => ({
    handlers: project
      .methodsOf({ name: fn.owner?.name ?? '', args: [] }, fn.name, fn.at)
      .filter(({ fns }) => fns[0] === fn)
      .slice(0, 1),
  }));
  const blocking = annotationOf(handler, 'Blocking');
  const overlaps =
    annotationOf(handler, 'RunOnVirtualThread') !== undefined ||
    (blocking && primitiveOf(attributesOf(project, blocking).get('ordered')?.value) === false);

  const behaviour = (setting: SettingOf): Behaviour => {
    const isAutomatic = setting('enable.auto.commit') === true;
    const commits = setting('commit-strategy') ?? (isAutomatic ? 'ignore' : defaultCommits(project));
    const timing = timings.find((each) => each !== 'after') ?? 'after';
    const policy = policyOf(setting, layers);
    const [takes] = handler.params.map(({ type }) => type);
    const gaps = [
      name === undefined && 'the name of its channel',
      leadsTo === 'unseen' && `which connector ${channel.name} uses`,
      !/^(?:throttled|latest|ignore)$/.test(String(commits)) && `when the commit-strategy ${commits} commits`,
      !policy && `what the failure-strategy ${setting('failure-strategy')} does`,
      (!takes ||
        methods.some((fn) => isStream(fn.params[0]?.type) && holdsMessage(fn.params[0]?.type)) ||
        (timing !== 'before' && isStream(handler.returns))) &&
        'when the operators of a stream acknowledge their messages',
      forks === true && 'when all the methods that it feeds have acknowledged a message',
      overlaps === true && commits === 'latest' && 'the order in which records that overlap are acknowledged',
      commits === 'ignore' &&
        !isAutomatic &&
        !transaction &&
        project.index.filesWith('KafkaTransactions').length > 0 &&
        'whether a transaction commits its offsets',
    ];
    return {
      delivers: setting('batch') === true ? 'batch' : 'record',
      acknowledges: commits === 'ignore' ? 'never' : timing,
      ignoresHandler: commits === 'ignore',
      unacknowledged: commits === 'throttled' ? 'holdsBack' : undefined,
      // Only a method that the framework acknowledges for has its failure turned into a rejection. An abort rewinds.
      onFailure: timing === 'after' && !transaction && policy ? policy : { does: 'stop' },
      onRejection: policy?.does === 'skip' ? 'acknowledge' : 'redeliver',
      notCovered: gaps.find((gap) => gap !== false),
      advice: adviceFor(channel, handler),
    };
  };
  return [
    { at, topics, layers, behaviour, transaction, output: outputs, pipeline: methods.length > 1 ? stages : undefined },
  ];
}
