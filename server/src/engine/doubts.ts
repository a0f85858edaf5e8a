import type { Call } from './extension';
import type { Taint } from './taint';
import type { Activity } from './values';

/**
 * A doubt marks a place where evaluation gave up. On a record's way it rules out a safe verdict, and it is read in the
 * code's favour, so that no loss rests on it either.
 */

/** For each reason, what cannot be seen. It completes "cannot see …". */
const unseenThings = {
  depth: (name: string) => `what ${name} does, which lies too many calls deep`,
  budget: (name: string) => `what ${name} does, which lies past the limit on work`,
  lateFill: (text: string) => `what the next round does with this, which lies past the limit on work: ${text}`,
  recursion: (name: string) => `where the recursion of ${name} ends`,
  syntax: (text: string) => `what this means, which does not parse: ${text}`,
  method: (name: string) => `what the client’s ${name} does, of which Oncewise has no model`,
  callback: (name: string) => `when ${name} runs its callback`,
  timer: (name: string) => `whether the repeating ${name} does the record’s work or only starts because of it`,
  lazy: (text: string) => `when this runs, which is lazy: ${text}`,
  rest: (text: string) => `what becomes of the records that this leaves out: ${text}`,
  unchecked: (name: string) => `whether ${name} has written the record, since it reports no failure`,
  generator: (name: string) => `whether ${name} finishes each element before it asks for the next`,
  overlap: (name: string) => `whether ${name} is called again before its callback is done`,
  count: (name: string) => `whether the count that ${name} keeps makes the loop wait for it`,
  deadEnd: (name: string) => `a way from ${name} through the work to the next record`,
  timeout: (name: string) => `whether ${name} makes up for the work that timed out`,
  backlog: (name: string) => `whether ${name} finishes a job that timed out before it does the next`,
  signal: (name: string) => `what completes ${name}`,
  wait: (name: string) => `whether ${name} waits for the running work`,
  peek: (name: string) => `which record’s task ${name} finds at the head of the queue`,
  dispatch: (name: string) => `which code of the workspace ${name} runs`,
  jump: (text: string) => `where this leads: ${text}`,
  resumption: (name: string) => `what the generator does with the value that ${name} gives it`,
  exit: (name: string) => `what the context that ${name} enters does with a failure`,
  kill: (name: string) => `whether the signal that ${name} sends ends the process before the offset moves`,
  transaction: (name: string) => `a transaction around the event, without which ${name} never runs`,
  policy: (name: string) => `what the policy ${name} does with a failure`,
  outcome: (name: string) =>
    `which way the code goes with the result that ${name || 'the handler'} gives after a failure`,
  storage: (name: string) => `whether the storage behind ${name} is durable or in memory`,
  subscribers: (name: string) => `who gets what is given to ${name}, and when`,
  handlers: (name: string) => `whether ${name} has several handlers, of which only the last is awaited`,
  setting: (name: string) => name,
  attempts: (name: string) => `whether the last round of the retries over ${name} throws`,
} as const;

export type DoubtReason = keyof typeof unseenThings;

export interface Doubt {
  readonly reason: DoubtReason;
  /** The call or the code, in the user's words. */
  readonly subject: string;
  /** The call that was not followed, where there is one. */
  readonly call?: Call;
  /** The records that the code is given. Without this and `waitsFor`, it may reach any record that is in hand. */
  readonly taint?: Taint;
  /** It is given no record, and can only finish what is pending: these tasks, or anything. */
  readonly waitsFor?: readonly Activity[] | 'anything';
  /** It runs a whole thread of these clients, or one that empties these queues, so it is on the way of all their records. */
  readonly threadOf?: readonly object[];
}

export const describeDoubt = ({ reason, subject }: Doubt): string => unseenThings[reason](subject);
