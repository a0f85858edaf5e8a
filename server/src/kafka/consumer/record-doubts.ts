import { signalsOf, type EventOf } from '../../flow/flow';
import type { Observations } from './observations';
import { concerns, type RecordState, type Running } from './record-state';
import type { Next } from './machine-context';

/**
 * What code that was not followed does to the record. It is noted, which rules out a safe verdict. The path goes on
 * with the best that such code could have done, so that a loss which is still found holds whatever it really does.
 */
export function passDoubt(event: EventOf<'doubt'>, state: RecordState, seen: Observations): Next {
  const { reason, taint, waitsFor } = event;
  const mayFinish = (running: Running) =>
    typeof waitsFor !== 'object' ||
    (running.op === 'start' && [running.id, ...signalsOf(running.body)].some((id) => waitsFor.includes(id)));
  const isPending =
    state.running.some(mayFinish) || (waitsFor === 'anything' && (state.pendingFailure ?? state.buffer));
  // A record that an earlier round gave up is out of reach.
  const isGone = state.isOld && state.running.length === 0 && !state.buffer;
  const isOnItsWay = taint ? concerns(state, taint) : !isGone && (!waitsFor || isPending);
  if (!isOnItsWay) return [{ state }];

  seen.doubts.add(event);
  // Text that does not parse may hold the loop's own control flow, so nothing after it is known.
  if (reason === 'syntax') return [];
  const running = state.running.filter((each) => !mayFinish(each));
  const buffer = typeof waitsFor === 'object' ? state.buffer : undefined;
  return [{ state: { ...state, running, buffer, pendingFailure: undefined, isWorked: true } }];
}
