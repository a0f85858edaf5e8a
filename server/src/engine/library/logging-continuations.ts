import { visitSteps, type Flow, type Step } from '../../flow/flow';
import { hasContent } from '../taint';
import type { Activity } from '../values';

/** A continuation that the code drops, and that only logs or counts, does not stand in for a task that is waited for. */

function isIdle(step: Step): boolean {
  if (step.op === 'set') return !('kind' in step.site && step.site.kind === 'assign');
  if (step.op !== 'event' || step.kind === 'log') return true;
  if ('client' in step || step.kind === 'stop' || step.kind === 'fail' || step.kind === 'take') return false;
  return !hasContent(step.kind === 'hold' ? step.from : 'taint' in step ? step.taint : undefined);
}

function onlyLogs(flow: Flow): boolean {
  let isAllIdle = true;
  visitSteps(flow, (step) => (isAllIdle &&= isIdle(step)));
  return isAllIdle;
}

/** A call on the tasks `watched` has given the tasks `dropped`, and `last` is its last step. */
export function noteLoggingContinuation(
  watched: readonly Activity[],
  dropped: readonly Activity[],
  last: Step | undefined,
): void {
  if (last?.op !== 'start' || !dropped.includes(last.id) || watched.includes(last.id) || !onlyLogs(last.body)) return;
  for (const activity of watched) (activity.loggingContinuations ??= []).push(last);
}

export function dropLoggingContinuations(waitedFor: readonly Activity[]): void {
  for (const activity of waitedFor) {
    for (const step of activity.loggingContinuations ?? []) Object.assign(step, { body: [] });
    activity.loggingContinuations = undefined;
  }
}
