import type { Finding } from '../report/finding';
import { spanKey } from '../report/span';
import type { Mode } from '../report/verdict';

/** One cause, one finding. */

const normalPathLosses = [
  'auto-offset-store',
  'store-offset-throws',
  'unawaited-handler',
  'commit-before-handler',
  'batch-committed-early',
  'output-not-confirmed',
];
const failurePathLosses = [
  'failure-skips-record',
  'close-commits-unprocessed',
  'retries-exhausted-skip',
  'abort-without-rewind',
];

/** For each rule, the rules whose findings on the same consumer it makes wait. */
const replacesOnConsumer: Readonly<Record<string, readonly string[] | undefined>> = {
  ...Object.fromEntries(normalPathLosses.map((rule) => [rule, failurePathLosses])),
  'store-offset-throws': [...failurePathLosses, 'auto-offset-store'],
  'offsets-outside-transaction': ['auto-offset-store', 'close-commits-unprocessed', 'offset-never-committed'],
  'failure-skips-record': ['close-commits-unprocessed'],
  'ack-mode-mismatch': [...normalPathLosses, ...failurePathLosses],
};

/** The same, for findings at one catch clause. */
const replacesInCatch: Readonly<Record<string, readonly string[] | undefined>> = {
  'commit-not-retried': ['missing-abort', 'failure-skips-record'],
  'missing-abort': ['failure-skips-record'],
  'failure-skips-record': ['retries-exhausted-skip'],
  'abort-without-rewind': ['failure-skips-record'],
};

/** The rules whose findings only describe a mode, and so are its cause. */
const describes: Partial<Record<Mode, readonly string[]>> = {
  'at-most-once': [...normalPathLosses.filter((rule) => rule !== 'store-offset-throws'), ...failurePathLosses],
  'no-guarantee': ['auto-offset-store', 'shared-consumer-commits', ...failurePathLosses],
  untracked: ['offset-never-committed'],
};

const modeDeciders = [
  ...normalPathLosses,
  ...failurePathLosses,
  'offset-never-committed',
  'offsets-outside-transaction',
  'commit-off-by-one',
  'ack-mode-mismatch',
  'missing-abort',
  'shared-consumer-commits',
];

export const decidesMode = ({ rule }: Finding): boolean => modeDeciders.includes(rule);

/** Of one consumer's findings, those to show. `chosen` is its mode, where the code declares that mode. */
export function foremostOnConsumer(findings: readonly Finding[], chosen: Mode | undefined): Finding[] {
  const waiting = [
    ...findings.flatMap(({ rule }) => replacesOnConsumer[rule] ?? []),
    ...((chosen && describes[chosen]) ?? []),
  ];
  return findings.filter(({ rule }) => !waiting.includes(rule));
}

export function foremostInEachCatch(findings: readonly Finding[]): Finding[] {
  const replaced = new Set(
    findings.flatMap(({ rule, at }) => replacesInCatch[rule]?.map((other) => `${other} ${spanKey(at)}`) ?? []),
  );
  return findings.filter(({ rule, at }) => !replaced.has(`${rule} ${spanKey(at)}`));
}
