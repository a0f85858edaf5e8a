import type { Place } from '../../flow/flow';
import { worstOf, type CrashMark } from '../../report/crash-mark';
import { contains, spanKey, type Span } from '../../report/span';
import type { Evaluated } from '../application';
import type { Consumer } from '../consumer/consumer';
import type { Observations } from '../consumer/observations';
import { runLoop, type Assumption } from '../consumer/runs';
import { aftermathOf, afterPoll, crashAt, failureAt, mayLose, replayed, unreadable, type Fate } from './fates';
import { Sightings, WatchingMachine } from './watching-machine';

/** The event itself, and each call that leads to it from the consumer's loop. */
function sitesOf({ at, callContext }: Place, { head, poll }: Consumer): Span[] {
  const shared = (head ?? poll).callContext.chain;
  const calls = callContext.chain.flatMap((link) => (shared.includes(link) ? [] : (link.at ?? [])));
  return [at, ...calls.filter((call) => !contains(call, at))];
}

function marksUnder(assumption: Assumption, consumer: Consumer, { failures }: Evaluated): CrashMark[] {
  const { loop, poll } = consumer;
  const passes = new Map<Observations, Sightings>();
  const run = runLoop(loop, assumption, failures, undefined, (context, seen) => {
    const sightings = passes.get(seen) ?? new Sightings();
    passes.set(seen, sightings);
    return new WatchingMachine(context, seen, sightings);
  });
  const sightings = passes.get(run.seen) ?? new Sightings();
  const mark = (sites: readonly Span[], event: CrashMark['event'], fate: Fate | undefined) =>
    fate ? sites.map((at) => ({ at, event, ...fate })) : [];

  // A batch that is left early, or a failure that the code itself makes, is no event that can raise.
  const others = run.seen.skips.flatMap(({ pendingFailure: { source, class: failure } }) => {
    if (sightings.failing.has(source)) return [];
    return failure === 'abandoned'
      ? mark([source.at], 'exit', { outcome: 'lost', consequence: 'the rest of the batch is lost' })
      : mark([source.at], 'failure', aftermathOf(source, run, sightings));
  });
  const ofEvents = loop.events.flatMap((event) => {
    const isPoll = event.kind === 'poll';
    // What a client or framework does around a callback has no line of its own.
    const sites = sitesOf(event, consumer).filter((at) => isPoll || spanKey(at) !== spanKey(poll.at));
    const failure = failureAt(event, run, sightings);
    return [
      ...mark(sites, 'crash', isPoll ? afterPoll(run) : crashAt(event, run, sightings)),
      ...mark(sites, 'failure', isPoll && failure?.outcome === 'again' ? undefined : failure),
    ];
  });
  const marks = [...ofEvents, ...others];
  // A framework's own steps, such as its send of the handler's result, have no line but the poll's.
  const isLossUnmarked =
    poll.behaviour !== undefined &&
    run.mode === 'at-most-once' &&
    !marks.some(({ outcome }) => outcome === 'lost' || outcome === 'mayLose');
  return [
    ...marks,
    ...mark([poll.at], 'crash', isLossUnmarked ? mayLose : undefined),
    ...mark([poll.at], 'failure', poll.behaviour?.skipsUnparsable ? unreadable : undefined),
  ];
}

function onlyFateOf(consumer: Consumer): Fate | undefined {
  if (consumer.mode === 'unknown') return { outcome: 'unknown', consequence: `it depends on ${consumer.unseen?.what}` };
  if (consumer.mode !== 'untracked') return undefined;
  const start = consumer.keepsOffsetsElsewhere ? 'the offsets that the code keeps' : 'where a new group starts';
  return { outcome: 'unknown', consequence: `nothing is committed, so it depends on ${start}` };
}

/** What a crash or a failure does at each step of a consumer. It follows the record once more, so ask only on demand. */
export function crashMarksOf(consumer: Consumer, application: Evaluated): CrashMark[] {
  const only = onlyFateOf(consumer);
  if (only) return [{ at: consumer.poll.at, event: 'crash', ...only }];

  const worlds = consumer.runs.map((run) => marksUnder(run, consumer, application));
  const keyOf = ({ at, event }: CrashMark) => `${event} ${spanKey(at)}`;
  return [...new Set(worlds.flat().map(keyOf))].flatMap((key) => {
    const fates = worlds.flatMap((marks) => worstOf(marks.filter((mark) => keyOf(mark) === key)) ?? []);
    const worst = worstOf(fates);
    // Under settings that the code does not show, a loss is certain only if it is under all of them.
    const isInDoubt = worst?.outcome === 'lost' && fates.some(({ outcome }) => outcome !== 'lost');
    const isReplayed = worst?.outcome === 'safe' && worst.event === 'crash' && consumer.isReplay;
    return worst ? { ...worst, ...(isInDoubt && mayLose), ...(isReplayed && replayed) } : [];
  });
}
