import { namesOfCall } from '../../engine/call-names';
import { describeDoubt } from '../../engine/doubts';
import type { EventOf } from '../../flow/flow';
import { isCallPattern } from '../../report/declared-call';
import type { TraceStep } from '../../report/finding';
import { spanKey } from '../../report/span';
import type { Doubt } from '../../report/verdict';
import { distinctBy } from '../../support/groups';
import type { Evaluated } from '../application';
import { ofKind } from '../model/events';
import type { Consumer } from './consumer';

/** What a verdict rests on: the doubts that make it unknown, or the calls that a safe one takes on trust. */

export const cannotSee = (what: string): string => `Cannot see ${what}.`;

function declarable({ reason, call }: EventOf<'doubt'>, { index }: Evaluated): Doubt['call'] {
  if ((reason !== 'callback' && reason !== 'wait') || !call || call.declared?.body) return undefined;
  const name = namesOfCall(call, index).find(({ text }) => isCallPattern.test(text))?.text;
  return name === undefined ? undefined : { name, question: reason };
}

/** The one that the lens names comes first. An unknown mode has at least one. */
export function doubtsOf({ unseen, doubts, poll }: Consumer, application: Evaluated): Doubt[] {
  if (!unseen) return [];
  const inCode = doubts.map((doubt) => ({
    at: doubt.at,
    note: cannotSee(describeDoubt(doubt)),
    call: declarable(doubt, application),
  }));
  const named = (unseen.places.length > 0 ? unseen.places : [poll.at]).map((at) => ({
    at,
    note: cannotSee(unseen.what),
  }));
  const keyOf = ({ at, note }: Doubt) => `${spanKey(at)} ${note}`;
  const withCall = (doubt: Doubt) => inCode.find((each) => keyOf(each) === keyOf(doubt)) ?? doubt;
  return distinctBy([...named.map(withCall), ...inCode], keyOf);
}

/** Each call outside the workspace that works on a record, or takes it as a dead letter. */
export function trustedBy({ loop, runs }: Consumer): TraceStep[] {
  const calls = ofKind(loop.events, 'call').filter((event) =>
    runs.some(({ seen }) => seen.work.has(event) || seen.deadLetters.has(event)),
  );
  return distinctBy(calls, ({ at }) => spanKey(at)).map(({ at, call }) => ({
    at,
    note: `${call.name} finishes its work, or throws.`,
  }));
}
