import { anyOf } from '../../../../engine/library/table';
import type { Intent } from '../../../../report/intent';
import type { Project, SetupCall } from '../../../model/hosted/description';
import { Layer, spelling, type Writer } from '../../../model/hosted/layers';
import type { SettingSpec } from '../../profile';
import { asSetting, consumerConfigOf, opens } from '../dotnet';

/** The calls on a consumer's builder, as settings, and the fixes that add one. */

export const MANUAL = 'manual.completion';
export const UNSTORED = 'without.storing';

const own = (key: string, property: string, about: string): SettingSpec => ({
  ...{ key, property, about },
  isOwn: true,
  side: 'consumer',
  type: 'boolean',
  default: false,
});

export const settings = [
  own(
    MANUAL,
    'WithManualMessageCompletion',
    'Leaves completing each record to your code. One that is never completed holds back its partition’s commits, and is read again after a restart. Without this, a record is completed even when its handler throws.',
  ),
  own(UNSTORED, 'WithoutStoringOffsets', 'Commits nothing, so every start falls back on the reset policy.'),
  own(
    'retry.simple',
    'RetrySimple',
    'Runs the middlewares after it again, for the failures that it handles. After the last try the failure is logged and the record completed.',
  ),
  own(
    'retry.forever',
    'RetryForever',
    'Runs the middlewares after it again until they succeed, for the failures that it handles. Any other failure is logged and the record completed.',
  ),
];

const known = anyOf(
  'Topics? ManualAssignPartitions DisableManagement AddMiddlewares WithoutStoringOffsets ' +
    'With(Name|GroupId|ConsumerConfig|AutoOffsetReset|AutoCommitIntervalMs|MaxPollIntervalMs|BufferSize|InitialState|CustomFactory) ' +
    'With(Work|Manual|AutoStore|Partitions|Statistics|PendingOffsets|ConsumerLag)\\w+',
);

/** A call that is not KafkaFlow's, such as a package's `UseDefaults()`, may set anything. */
export const foreignCallOf = ({ inner }: SetupCall): SetupCall | undefined =>
  inner.find(({ name }) => !known.test(name));

export const manualCallOf = ({ inner }: SetupCall): SetupCall | undefined =>
  inner.findLast(({ name }) => name === 'WithManualMessageCompletion' || name === 'WithManualStoreOffsets');

/** Adds a link to the chain of calls, ahead of one that is there, and laid out as that one is. */
export function chainedBefore({ index }: Project, { call, at }: SetupCall, text: string): Intent[] | undefined {
  const dot = call.receiverAt && index.source({ ...at, start: call.receiverAt.end, end: at.start });
  const gap = dot && /(?:\r?\n[ \t]*)?\.$/.exec(dot)?.[0];
  return gap ? [{ to: 'replace', at: { ...at, end: at.start }, text: text + gap }] : undefined;
}

export function layersOf(project: Project, consumer: SetupCall, middlewares: readonly SetupCall[]): Layer[] {
  const last = (name: string) => [...consumer.inner, ...middlewares].findLast((each) => each.name === name);
  const write: Writer = (_, spec, value, given) => {
    const anchor = last('AddMiddlewares');
    if (spec.key !== 'auto.offset.reset' || given || !anchor) return undefined;
    // Confluent.Kafka has an enum of the same name.
    const prefix = opens(project.index, anchor.at.file, 'Confluent.Kafka') ? 'KafkaFlow.' : '';
    return chainedBefore(project, anchor, `WithAutoOffsetReset(${prefix}${spelling(spec, value)})`);
  };
  const entries = {
    GroupId: asSetting(last('WithGroupId')),
    AutoOffsetReset: asSetting(last('WithAutoOffsetReset')),
    MaxPollIntervalMs: asSetting(last('WithMaxPollIntervalMs')),
    WithManualMessageCompletion: asSetting(manualCallOf(consumer), true),
    WithoutStoringOffsets: asSetting(last('WithoutStoringOffsets'), true),
    RetrySimple: asSetting(last('RetrySimple'), true),
    RetryForever: asSetting(last('RetryForever'), true),
  };
  const config = asSetting(last('WithConsumerConfig'));
  const foreign = new Layer(undefined, { hidden: foreignCallOf(consumer)?.name }).only(['GroupId', 'AutoOffsetReset']);
  const fromConfig = config && consumerConfigOf(project, config);
  return [
    foreign,
    Layer.of(entries, { at: consumer.at, write }),
    // It wins where it has a value. A fix goes to the builder, since other consumers may share the object.
    ...(fromConfig ? [new Layer(fromConfig.entries, { ...fromConfig.traits, at: undefined, write: undefined })] : []),
  ];
}
