import { describeDoubt } from '../../engine/doubts';
import { eventsIn, visitSteps } from '../../flow/flow';
import type { Span } from '../../report/span';
import type { Evaluated } from '../application';
import { handOversIn } from '../hand-overs';
import { ofKind } from '../model/events';
import { nameOf } from '../model/settings';
import type { Consumer } from './consumer';
import { hiddenByTimer, hiddenCommit } from './hidden-commits';
import { hiddenWork } from './hidden-work';
import { hiddenByFailedPoll, hiddenByReadAhead } from './read-ahead';
import { guessesIn } from './runs';

/** What hides a consumer's mode. */
export interface Unseen {
  /** It completes "cannot see …". */
  readonly what: string;
  /** Where the user would look. Without any, the poll stands in. */
  readonly places: readonly Span[];
}

/** The call that may go to several implementations. */
function placeOfGuess(name: string, { loop }: Consumer, application: Evaluated): Span[] {
  const calls: Span[] = [];
  visitSteps(loop.slice.flow, (step) => {
    if (step.op !== 'either' || step.guess !== name) return;
    calls.push(...(eventsIn(step.options.flat())[0]?.callContext.chain.flatMap(({ at }) => at ?? []) ?? []));
  });
  return calls.filter((at) => application.quote(at).startsWith(name)).slice(0, 1);
}

function whyRunsDiffer(consumer: Consumer, application: Evaluated): Unseen {
  const { loop, run, runs, client } = consumer;
  const hidden = client.profile.deciding
    .flatMap((key) => client.settings.get(key) ?? [])
    .filter((setting) => setting.source === 'unseen');
  const [guess] = guessesIn(loop);
  const isGuessDeciding = runs.some((other) => other.mechanics === run.mechanics && other.mode !== run.mode);
  if (guess && (isGuessDeciding || hidden.length === 0))
    return {
      what: `which implementation of ${guess.name} runs`,
      places: placeOfGuess(guess.name, consumer, application),
    };
  const from = hidden.find((setting) => setting.unseen)?.unseen;
  return {
    what: `${hidden.map(nameOf).join(' and ')}${from ? `, from ${from}` : ''}`,
    places: hidden.map(({ at, written }) => written?.definition.at ?? at ?? client.origin.configAt ?? client.origin.at),
  };
}

function whyRunIsUndecided({ loop, run }: Consumer, application: Evaluated): Unseen {
  const [doubtful] = run.seen.doubtful;
  const handOffs = ofKind(loop.events, 'hold').filter(({ location, from }) => from && loop.handOffs.has(location));
  const places = handOffs.slice(0, 1).map(({ at }) => at);
  if (run.hasGivenUp) return { what: 'all its paths, which are too many to follow', places: [] };
  if (loop.losesSight) return { what: 'what takes the records from the queue', places };
  if (loop.cutShort)
    return { what: `all the users of ${loop.cutShort.name}, which are too many to follow`, places: [loop.cutShort.at] };
  if (loop.mayBeConcurrent) return { what: 'which of the consumers each thread is given', places: [] };
  if (doubtful) return { what: `which offsets ${application.quote(doubtful.at)} passes`, places: [doubtful.at] };
  return { what: 'the order in which its workers finish', places };
}

/** Undefined where the mode is known. */
export function unseenOf(consumer: Consumer, application: Evaluated): Unseen | undefined {
  const { loop, run, runs, client } = consumer;
  if (client.origin.unjudged !== undefined) return { what: client.origin.unjudged, places: [client.origin.at] };
  if (runs.some((other) => other.mode !== run.mode)) return whyRunsDiffer(consumer, application);
  const [doubt] = consumer.doubts;
  if (doubt) return { what: describeDoubt(doubt), places: [doubt.at] };
  if (run.mode === 'unknown') return whyRunIsUndecided(consumer, application);
  if (run.mode === 'at-most-once' || run.mode === 'no-guarantee' || run.mechanics.isGroupless) return undefined;

  const escape = handOversIn(application).find(
    (each) => each.client === client && (!each.isWrapped || run.moves.length === 0),
  );
  if (escape) return { what: `what ${escape.event.call.name} does with the consumer`, places: [escape.event.at] };
  if (run.mode !== 'untracked')
    return (
      hiddenByTimer(consumer, application) ??
      hiddenWork(consumer) ??
      hiddenByReadAhead(consumer) ??
      hiddenByFailedPoll(consumer)
    );
  const hidden = hiddenCommit(consumer, application);
  if (hidden || !loop.entryFlow.handsOut || consumer.starts.length > 0) return hidden;
  return { what: `what the caller of ${loop.entryFlow.fn?.name ?? 'it'} does with the records`, places: [] };
}
