import type { FunctionDecl } from '../../ir/ir';
import type { Span } from '../../report/span';
import type { Cell } from '../cells';
import { closuresIn } from '../contents';
import { taintOf } from '../taint';
import { holdsCode, type Value } from '../values';
import type { Evaluator } from './evaluator';
import type { Activation, Frame } from './frame';
import type { Invocation } from './invocation';

/** The calls that are running, by which recursion is told from a chain of middleware. */

type Arguments = Pick<Invocation, 'self' | 'args' | 'captured'>;

export const activationOf = (fn: FunctionDecl, { self, args, captured }: Arguments): Activation => ({
  fn,
  captured,
  self: self?.home && self,
  callbacks: closuresIn(args).flatMap(({ fns }) => fns),
});

export const isRunning = (ev: Evaluator, fn: FunctionDecl): boolean => ev.activations.some((each) => each.fn === fn);

/** The calls that are running, since the last one that went on to a new link of a chain. */
export const sinceLastLink = ({ activations }: Evaluator): Activation[] =>
  activations.slice(activations.findLastIndex(({ link }) => link) + 1);

export function notePlaceInChain(ev: Evaluator, link: Value | undefined, at: Span): void {
  const running = ev.activations.at(-1);
  if (!running || !link) return;
  const earlier = ev.activations.find((each) => each.link === link);
  // In `steps[0](record, () => run(steps[1:]))`, the rest of the list is not told from the whole.
  if (earlier && earlier !== running && earlier.fn === running.fn)
    ev.doubt(at, { reason: 'recursion', subject: running.fn.name });
  if (!earlier) running.link = link;
}

/** Two closures of one function differ if they have captured different code, as two uses of one middleware have. */
function seesSameCode(first: Frame | undefined, second: Frame | undefined): boolean {
  if (first === second || !first || !second) return true;
  const isSame = ([name, { lastValue }]: [string, Cell]) =>
    !holdsCode(lastValue) || taintOf(lastValue) !== undefined || lastValue === second.variables.get(name)?.lastValue;
  return [...first.variables].every(isSame);
}

/** The same call is running already, apart from its data, so it can end in no other way than that one. */
export function repeatsRunningCall(ev: Evaluator, fn: FunctionDecl, call: Arguments): boolean {
  if (!isRunning(ev, fn)) return false;
  const { self, callbacks, captured } = activationOf(fn, call);
  return sinceLastLink(ev).some(
    (each) =>
      each.fn === fn &&
      (each.self?.at ?? each.self) === (self?.at ?? self) &&
      callbacks.every((callback) => each.callbacks.includes(callback)) &&
      seesSameCode(each.captured, captured),
  );
}
