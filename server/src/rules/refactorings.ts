import { Consumer } from '../kafka/consumer/consumer';
import type { HazardOf } from '../kafka/consumer/hazards';
import type { Loop } from '../kafka/consumer/loops';
import { guessesIn, runLoop } from '../kafka/consumer/runs';
import { ofKind, type Move, type Send } from '../kafka/model/events';
import { sliceOf, surroundings } from '../flow/paths/slice';
import { eventsIn, joins, type Flow, type Handler, type Step, type StepOf } from '../flow/flow';
import { overlap } from '../report/edits';
import type { Finding, Fix } from '../report/finding';
import { spanKey } from '../report/span';
import { autoOffsetStore } from './consumers/auto-offset-store';
import { batchCommittedEarly } from './consumers/batch-committed-early';
import { movingAfterWork } from './consumers/commit-before-handler';
import { declaring } from './fixes/declare-mode';
import { commitOffByOne } from './consumers/commit-off-by-one';
import { offsetNeverCommitted } from './consumers/offset-never-committed';
import { storeOffsetThrows } from './consumers/store-offset-throws';
import { acceptance, fix, type ConsumerFacts } from './facts';
import { committingByHand } from './fixes/after-work';
import { waitingFor } from './fixes/waiting';
import { confirming } from './producers/sends';
import { runRules } from './rule';

/** Each round of mending can uncover a fault that the one before it hid. */
const MAX_ROUNDS = 6;

/** The title of a partial fix, by which the whole one knows to warn that failures now stop the consumer. */
const RETHROW = 'rethrow';

/** Stands for a loop that moves each offset after its work: the next poll commits it. */
const afterTheWork = { autoCommit: 'poll', storesOnHandOver: true, storeThrows: false } as const;

function rewritten(flow: Flow, change: (step: Step) => Flow | undefined): Flow {
  const inner = (each: Flow) => rewritten(each, change);
  return flow.flatMap((step): Step | Flow => {
    const changed = change(step);
    if (changed) return inner(changed);
    if (step.op === 'branch') return { ...step, then: inner(step.then), otherwise: inner(step.otherwise) };
    if (step.op === 'either') return { ...step, options: step.options.map(inner) };
    if (step.op !== 'try') return 'body' in step ? { ...step, body: inner(step.body) } : step;
    const handlers = step.handlers.map((handler) => ({ ...handler, body: inner(handler.body) }));
    return { ...step, body: inner(step.body), handlers, cleanup: inner(step.cleanup) };
  });
}

/** The loop as it would be after an edit. */
function edited(loop: Loop, change: (step: Step) => Flow | undefined): Loop {
  const slice = sliceOf(rewritten(loop.slice.flow, change), () => true);
  return { ...loop, slice, around: surroundings(slice.flow), events: eventsIn(slice.flow) };
}

/** Work that is set going inside the loop, and that nothing ever waits for. */
function looseWork({ loop, work, poll }: Consumer): (StepOf<'start'> | Send)[] {
  const starts = work
    .flatMap((event) => loop.around.get(event) ?? [])
    .filter((step) => step.op === 'start')
    .filter((step) => !joins(loop.slice.flow, step) && !loop.around.get(poll)?.includes(step));
  return [...new Set(starts), ...ofKind(work, 'send').filter((send) => !send.isConfirmed)];
}

/** The fix for a move that comes too early. */
function delaying(
  facts: ConsumerFacts,
  { passing, work, isForBatch }: HazardOf<'early'>,
  last = work,
): Fix | undefined {
  if (!isForBatch) return fix(facts, '', movingAfterWork(facts, passing, last))[0];
  return runRules([batchCommittedEarly], facts).find(({ at }) => at === passing.at)?.fixes[0];
}

/** Follows a record as if all fixes so far were made, until no path loses it. Undefined stands for a missing fix. */
function mendingPaths(facts: ConsumerFacts): (Fix | undefined)[] {
  const { consumer, application } = facts;
  const fixes: (Fix | undefined)[] = [];
  const [delayed, rethrowing] = [new Set<Step>(), new Map<string, Handler>()];
  for (let round = 0; round < MAX_ROUNDS && !fixes.includes(undefined); round++) {
    const loop = edited(consumer.loop, (step) => (delayed.has(step) ? [] : undefined));
    const run = runLoop(loop, { mechanics: afterTheWork, guess: 0 }, application.failures, new Set(rethrowing.keys()));
    const hazards = run.hazards.filter(({ passing }) => passing.kind !== 'close');
    if (run.hasGivenUp || run.seen.doubtful.size + run.seen.doubts.size > 0) break;
    if (hazards.length === 0)
      return [...fixes, ...[...rethrowing.values()].map(({ at }) => fix(facts, RETHROW, { to: 'rethrow', at })[0])];
    const lastAfter = (move: Move) => loop.events.findLast((event) => run.seen.workAfter.get(move)?.has(event));
    for (const hazard of hazards) {
      const handler = hazard.kind === 'skipped' ? hazard.pendingFailure.swallowedBy : undefined;
      if (hazard.kind === 'early') {
        delayed.add(hazard.passing);
        fixes.push(delaying(facts, hazard, lastAfter(hazard.passing)));
      } else if (handler && !rethrowing.has(spanKey(handler.at))) rethrowing.set(spanKey(handler.at), handler);
      else if (hazards.every(({ kind }) => kind !== 'early')) fixes.push(undefined);
    }
  }
  return [undefined];
}

function combined(fixes: readonly (Fix | undefined)[]): Fix[] {
  const all = fixes.flatMap((each) => each?.edits ?? []);
  const edits = [...new Map(all.map((edit) => [`${spanKey(edit)} ${edit.newText}`, edit])).values()];
  if (fixes.includes(undefined) || edits.length === 0 || edits.some((a) => edits.some((b) => a !== b && overlap(a, b))))
    return [];
  const stops = fixes.some((each) => each?.title === RETHROW);
  return [
    {
      title: `Make at-least-once${stops ? ', so that a failure stops the consumer' : ''}`,
      edits,
      promises: 'at-least-once',
    },
  ];
}

function makingAtLeastOnce(original: ConsumerFacts, findings: readonly Finding[]): Fix[] {
  const { consumer, application, declared } = original;
  const { loop, mode } = consumer;
  const isWanting =
    mode === 'untracked'
      ? findings.some(({ rule }) => rule === offsetNeverCommitted.id)
      : mode === 'at-most-once' || mode === 'no-guarantee';
  const isPlain = loop.handOffs.size === 0 && !loop.isConcurrent && ofKind(loop.events, 'transaction').length === 0;
  const isSettled = guessesIn(consumer.loop).length === 0 && !consumer.alwaysStartsAtFixedOffset;
  if (!isWanting || !isPlain || !isSettled || (declared && declared.mode !== 'at-least-once')) return [];

  const loose = looseWork(consumer);
  const waits = loose.map(
    (each) => (each.op === 'start' ? fix(original, '', waitingFor(each)) : confirming(original, each))[0],
  );
  const waiting = (step: Step) => {
    const own = loose.find((each) => each === step);
    return own && (own.op === 'start' ? own.body : [{ ...own, isConfirmed: true }]);
  };
  if (waits.includes(undefined)) return [];
  const facts =
    loose.length > 0 ? { ...original, consumer: new Consumer(edited(loop, waiting), application) } : original;
  const throwing = runRules([storeOffsetThrows], facts);
  const settings = throwing.length > 0 ? throwing : runRules([autoOffsetStore, offsetNeverCommitted], facts);
  // With settings unseen, one of their values may still commit on hand-over.
  if (settings.length === 0 && consumer.runs.some((run) => run.commitsOnHandOver)) return [];
  const others = [...settings, ...runRules([commitOffByOne], facts)].map(({ fixes }) => fixes[0]);
  // Once a failure ends the loop, closing the consumer must not commit the rest of the poll.
  const byHand = committingByHand(facts);
  const closing = byHand?.length === 0 ? [] : [fix(facts, '', byHand)[0]];
  return others.includes(undefined) ? [] : combined([...waits, ...others, ...closing, ...mendingPaths(facts)]);
}

/** Edits that are offered anywhere on a consumer's loop. */
export function refactoringsOf(facts: ConsumerFacts, findings: readonly Finding[]): Fix[] {
  const { consumer, declared } = facts;
  const { mode } = consumer;
  return [
    ...makingAtLeastOnce(facts, findings),
    ...(declared || mode === 'unknown'
      ? []
      : acceptance(facts, `Declare this mode: ${mode}`, declaring(consumer, mode))),
  ];
}
