import type { DoubtReason } from '../doubts';
import type { Call } from '../extension';
import type { FunctionDecl } from '../../ir/ir';
import { holdsRecordInParts } from '../library/parts';
import { roleOfType } from '../library/table';
import { hasContent, taintOf } from '../taint';
import { nothing, optionsOf, type Closure, type Obj, type Value } from '../values';
import type { Evaluator } from './evaluator';
import type { Frame } from './frame';
import { capturedBy, closuresIn } from '../contents';

/**
 * Decides whether the body of a callee is evaluated. Code that leads to a client is, and so is code on a record's way.
 * Any other call gets a short shallow call if it may build or return something of interest, and is else left alone.
 */

/** How many frames deep a shallow call goes. */
const SHALLOW_CALL_DEPTH = 3;

export interface Following {
  /** It is given no record, but may finish or lose one. */
  readonly isAside?: boolean;
  /** What keeps it from being entered, although it may matter. */
  readonly limit?: DoubtReason;
}

export const isWanted = (ev: Evaluator, fn: FunctionDecl): boolean =>
  ev.wanted.has(fn) || ev.wanted.has(fn.at.file) || (fn.isStatic && ev.setupFiles.has(fn.at.file));

/** A long first pass keeps to the way to the poll, and to the callbacks that are written along it. */
function isAlwaysFollowed(ev: Evaluator, fn: FunctionDecl, captured: Frame | undefined): boolean {
  if (!ev.budget.isFirstPassSpent) return captured !== undefined || isWanted(ev, fn);
  if (ev.leadingToPoll.has(fn) && ev.budget.allowsWayToPoll) return true;
  return captured !== undefined && ev.frame.callContext.chain.includes(captured.callContext);
}

/** How many shallow calls lead to the frame of a callee that is not on a record's way. */
export function distanceOf(ev: Evaluator, fn: FunctionDecl, captured: Frame | undefined): number {
  if (!isAlwaysFollowed(ev, fn, captured)) return ev.frame.distance + 1;
  return isWanted(ev, fn) ? 0 : (captured?.distance ?? 0);
}

/** A record's partition or timestamp alone can neither finish it nor commit it. */
function isTainted(value: Value | undefined): boolean {
  const taint = taintOf(value);
  return hasContent(taint) || taint?.facet === 'position' || taint?.hasPosition === true;
}

/** As in `handler.Handle(record)`, `envelope.Save()` and `retry.Run(() => Save(record))`. */
export const carriesRecord = (args: readonly Value[], self: Obj | undefined): boolean =>
  isTainted(self) || args.some(isTainted) || closuresIn(args).some((closure) => capturedBy(closure).some(isTainted));

/** Whether a value can bring a callee into the flow that is being followed. */
function isOfInterest(value: Value): boolean {
  const isLive = (option: Value) =>
    option.kind === 'closure' ||
    option.kind === 'task' ||
    (option.kind === 'object' && (option.native ?? option.collection ?? option.isCaughtFailure));
  return taintOf(value) !== undefined || optionsOf(value).some(isLive);
}

/** `ticket.Wait()` and `pipeline.Start()` are given nothing, but their object has a task, a signal or a queue of records. */
function holdsPendingWork(object: Obj, depth = 2): boolean {
  if (!object.home || object.isService) return false;
  for (const [, { lastValue: field }] of object.knownFields) {
    if (field?.kind === 'task') return true;
    if (field?.kind !== 'object') continue;
    if (field.collection?.isQueue ? hasContent(taintOf(field)) : field.signal?.isFromWork) return true;
    if (depth > 1 && holdsPendingWork(field, depth - 1)) return true;
  }
  return false;
}

function limitOnShallowCall({ frame, budget }: Evaluator): DoubtReason | undefined {
  if (frame.distance === 0) budget.beginShallowCall();
  if (!budget.allowsShallowCall) return 'budget';
  return frame.distance < SHALLOW_CALL_DEPTH ? undefined : 'depth';
}

function givesValue(ev: Evaluator, fn: FunctionDecl, call: Call): boolean {
  const givesTask = roleOfType(ev.dialect.library, fn.returns) === 'task';
  return givesTask ? fn.returns?.args.length === 1 : call.use !== 'dropped';
}

/** Undefined for a call that cannot matter. */
export function followingOf(
  ev: Evaluator,
  fn: FunctionDecl,
  call: Call,
  { self, captured }: Pick<Closure, 'self' | 'captured'>,
): Following | undefined {
  const { frame, recentWork } = ev;
  const carries = carriesRecord(call.args, self) || call.args.some((arg) => holdsRecordInParts(ev, arg));
  // `batcher.Flush()` may finish what `batcher.Add(record)` began, and `Fail()` in a catch clause may end the process.
  const mayAffectRecord =
    ev.filesWithRecords.has(fn.at.file) || (recentWork !== undefined && (frame.catching > 0 || ev.isCallerCatching));
  const isSure = isAlwaysFollowed(ev, fn, captured);
  const isRelevant =
    isSure ||
    carries ||
    mayAffectRecord ||
    fn.at.file === frame.file ||
    [...call.args, self ?? nothing].some(isOfInterest) ||
    (ev.hasPolled && self !== undefined && holdsPendingWork(self));
  const isInHand = recentWork !== undefined || call.args.some((arg) => taintOf(arg));
  const isAside = !carries && isRelevant && isInHand && (frame.distance === 0 || mayAffectRecord);
  // A loop's first pass only lets values flow round, so it stays near the loop.
  if (isSure || ((carries || isAside) && !ev.isFirstPass)) return { isAside };

  const isClose = call.receiver === frame.self && self !== undefined;
  if (!isRelevant && !isClose && !givesValue(ev, fn, call)) return undefined;
  const limit = limitOnShallowCall(ev);
  if (!limit || !isRelevant) return limit ? undefined : {};
  // The limits of a shallow call are no reason to doubt a consumer.
  return (ev.budget.handler ?? recentWork) && !ev.isFirstPass ? { isAside: true } : { limit };
}
