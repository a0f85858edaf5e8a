import { primitiveOf } from '../../../../engine/values';
import { isBefore, type Version } from '../../../../frontends/java/build-files';
import type { Span } from '../../../../report/span';
import type { FailurePolicy, Remedy } from '../../../model/hosted/behaviour';
import type { Reading, SettingOf } from '../../../model/hosted/description';
import type { Layer } from '../../../model/hosted/layers';
import type { SettingSpec } from '../../profile';

/** When a subscriber commits, and what a failure does. The keywords that say so changed in 0.6, and again in 0.7. */

const policies = ['ACK_FIRST', 'ACK', 'REJECT_ON_ERROR', 'NACK_ON_ERROR', 'MANUAL'] as const;
type Policy = (typeof policies)[number];

const own = (key: string, type: SettingSpec['type'], usual: SettingSpec['default'], about: string): SettingSpec => ({
  ...{ key, type, about },
  property: key,
  isOwn: true,
  side: 'consumer',
  default: usual,
});

export const settings: readonly SettingSpec[] = [
  {
    ...own(
      'ack_policy',
      'text',
      'ACK_FIRST',
      'ACK_FIRST leaves commits to the client’s timer. ACK and REJECT_ON_ERROR commit after the handler, even if it raised. NACK_ON_ERROR seeks back after a failure. MANUAL leaves both to you.',
    ),
    enum: { type: 'AckPolicy', members: policies.map((name, code) => [name, code, name]) },
  },
  own(
    'auto_commit',
    'boolean',
    true,
    'Leaves commits to the client’s timer. Turned off, a failed record is still passed, unless it is retried.',
  ),
  own(
    'retry',
    'text',
    'false',
    'With auto_commit off, True reads a failed record again until it succeeds, and a number gives up after so many retries.',
  ),
  own('no_ack', 'boolean', false, 'Leaves ack() and nack() to the handler.'),
  own(
    'batch',
    'boolean',
    false,
    'Gives the handler a list of records. A nack rewinds only the partition of the first.',
  ),
  own(
    'max_workers',
    'number',
    1,
    'With commits by timer, records wait in a queue for these workers while the offset moves on. Otherwise each worker has a consumer of its own.',
  ),
];

/** With no version in a build file, the keywords tell which it is. */
export const versionBy = (keywords: Layer): Version =>
  keywords.get('retry')
    ? [0, 5, Infinity]
    : keywords.get('auto_commit', 'no_ack')
      ? [0, 6, Infinity]
      : [0, 7, Infinity];

export interface Subscriber {
  readonly version: Version;
  readonly keywords: Layer;
  readonly at: Span;
  /** The handler's. */
  readonly name: string;
  /** A nack has the record, or the whole batch, read again. */
  readonly rewinds: boolean;
  readonly notCovered?: string;
}

function policyOf({ version, keywords }: Subscriber, setting: SettingOf): Policy {
  if (isBefore(version, 0, 6)) {
    if (setting('auto_commit')) return 'ACK_FIRST';
    return setting('no_ack') ? 'MANUAL' : /^(?:false|0)$/.test(String(setting('retry'))) ? 'ACK' : 'NACK_ON_ERROR';
  }
  const stated = policies.find((each) => each === setting('ack_policy')) ?? 'ACK_FIRST';
  if (keywords.get('ack_policy') ?? !isBefore(version, 0, 7)) return stated;
  return setting('no_ack') ? 'MANUAL' : setting('auto_commit') ? stated : 'REJECT_ON_ERROR';
}

function remediesOf({ version, keywords, at, rewinds }: Subscriber): Remedy[] {
  const title = 'Commit after the handler, and read a failed record again until it succeeds';
  if (!rewinds || keywords.get('max_workers', 'no_ack')) return [];
  if (isBefore(version, 0, 6)) return [{ title, settings: { auto_commit: false, retry: true } }];
  const intents = [{ to: 'import', at, name: 'AckPolicy', from: 'faststream' } as const];
  return keywords.get('auto_commit') ? [] : [{ title, settings: { ack_policy: 'NACK_ON_ERROR' }, intents }];
}

export function behaviourOf(subscriber: Subscriber, setting: SettingOf): ReturnType<Reading['behaviour']> {
  const { version, keywords, name, rewinds, notCovered } = subscriber;
  const isOld = isBefore(version, 0, 6);
  const policy = policyOf(subscriber, setting);
  const leavesTimerOn = !isOld && isBefore(version, 0, 6, 3);
  const isByTimer = policy === 'ACK_FIRST' || leavesTimerOn;
  // A number that the code does not show only leaves open how records are lost.
  const isQueued = policy === 'ACK_FIRST' && Number(primitiveOf(keywords.get('max_workers')?.value)) > 1;
  const retries = isOld && policy === 'NACK_ON_ERROR' ? Number(setting('retry')) : NaN;
  const at = keywords.get('ack_policy', 'retry', 'auto_commit')?.at;
  const retrying: FailurePolicy = retries > 0 ? { does: 'giveUp', at, attempts: retries + 1 } : { does: 'retry', at };
  const cure = isOld ? 'set auto_commit=False and retry=True' : 'set ack_policy=AckPolicy.NACK_ON_ERROR';
  const remedies = leavesTimerOn ? [] : remediesOf(subscriber);
  const skipping = !rewinds
    ? 'a nack does not bring back every record, and the next commit passes the others; retry in the handler, and then write a dead letter'
    : policy === 'MANUAL'
      ? 'nothing calls nack(), and the next ack() passes the record, which is then lost; call nack() on a failure'
      : `FastStream logs that and passes the record, which is then lost; ${cure}`;
  return {
    delivers: setting('batch') ? 'batch' : 'record',
    acknowledges: policy === 'ACK_FIRST' || policy === 'MANUAL' ? 'never' : 'after',
    ignoresHandler: policy === 'ACK_FIRST',
    dropsResult: isQueued,
    onFailure: policy === 'NACK_ON_ERROR' && rewinds ? retrying : { does: 'skip', at },
    imposes: { 'enable.auto.commit': isByTimer },
    notCovered,
    silences: isQueued ? ['unawaited-handler', 'output-not-confirmed'] : [],
    advice: {
      'auto-offset-store': {
        message: leavesTimerOn
          ? `FastStream ${version.join('.')} leaves the client’s commit timer on under every policy, so a crash in ${name} loses the record; move to 0.6.4 or later.`
          : `The client’s timer commits a record while it ${isQueued ? 'waits in the queue for' : 'is still in'} ${name}, so a crash loses it; ${cure}.`,
        remedies,
      },
      'failure-skips-record': {
        message: `When ${name} raises, ${skipping}.`,
        remedies: policy === 'MANUAL' ? [] : remedies,
      },
      'retries-exhausted-skip': {
        message: `After ${retries + 1} failures FastStream passes a record; set retry=True, or write a dead letter in the handler.`,
      },
    },
  };
}
