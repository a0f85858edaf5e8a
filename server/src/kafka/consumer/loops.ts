import type { EntryFlow } from '../../engine/entries';
import { eventsIn, isRepeating, repeated, visitSteps, type FlowEvent, type Step } from '../../flow/flow';
import type { FunctionDecl } from '../../ir/ir';
import { type AbstractLocation } from '../../engine/taint';
import { spanKey } from '../../report/span';
import { groupBy } from '../../support/groups';
import { memoizeWeak } from '../../support/memo';
import type { Evaluated } from '../application';
import { isClientEvent, type ClientEvent, type Move, type Poll } from '../model/events';
import type { Client } from '../model/client';
import { locationsIn } from '../../flow/paths/lifetimes';
import { withBackgroundCommits } from './background-commits';
import { holdingsOf, type Holdings } from './holdings';
import { ownFlow } from './own-flow';
import { commitsOf, readersOf, type Reader } from './readers';
import type { MachineContext } from './machine-context';
import { sliceFor, type Sliced } from './slicing';
import { isStartedRepeatedly, originsOf, reachOf, sourcesOf, threadOf, usesOf, type Located } from './uses';

/** The code that one consumer's records go through. */
export interface Loop extends Sliced, Holdings {
  readonly client: Client;
  readonly entryFlow: EntryFlow;
  readonly polls: readonly Poll[];
  readonly events: readonly FlowEvent[];
  readonly readers: readonly Reader[];
  readonly commits: ReadonlyMap<AbstractLocation, Move>;
  readonly telling: MachineContext['telling'];
  /** Records go into a queue, and it cannot be seen how they come out. */
  readonly losesSight: boolean;
  /** A function on the way to it that has more callers or instances than were followed. */
  readonly cutShort?: FunctionDecl;
  /** Several threads run it on one consumer. */
  readonly isConcurrent: boolean;
  /** Several threads run it, each on one of several consumers that the code does not tell apart. */
  readonly mayBeConcurrent: boolean;
}

/** The locations of which it matters to an event whether they stand for a later record. */
const askedOfBy = (event: FlowEvent): readonly AbstractLocation[] =>
  event.kind === 'move' || event.kind === 'seek' || event.kind === 'parse' ? locationsIn(event) : [];

const opening = (client: Client) => (event: FlowEvent) => event.kind === 'open' && event.client === client;

/** Another thread makes the same poll, and not on a consumer that it builds for itself. */
function runsBeside(poll: Located<Poll>, other: Located<Poll>): boolean {
  const thread = threadOf(other);
  const isAnother = other.step.at === poll.step.at && thread !== threadOf(poll);
  return isAnother && 'op' in thread && !eventsIn(thread.body).some(opening(poll.step.client));
}

/**
 * What evaluation takes for one consumer may be several: one out of a table, one that a loop builds, or the stand-in for
 * two parameters whose arguments no caller shows.
 */
function standsForSeveral(
  { step: poll, around, entryFlow }: Located<Poll>,
  polls: readonly Located<Poll>[],
  calls: readonly Located<ClientEvent>[],
): boolean {
  const types = entryFlow.fn?.params.flatMap(({ type }) => type?.name ?? []) ?? [];
  const isInOtherLoop = (step: Step) => isRepeating(step) && !around.includes(step);
  return (
    polls.some(({ step }) => step.callContext === poll.callContext && step.client !== poll.client) ||
    calls.some((call) => opening(poll.client)(call.step) && call.around.some(isInOtherLoop)) ||
    (entryFlow.isSpeculative && new Set(types).size < types.length)
  );
}

/** Where an application's records and clients are used. */
interface Survey {
  readonly steps: readonly Located<Step>[];
  readonly callsOn: ReadonlyMap<Client, readonly Located<ClientEvent>[]>;
  readonly anyPolling: ReadonlySet<Step>;
}

function stepsHolding(located: readonly Located<Step>[]): Set<Step> {
  const holding = new Set<Step>();
  for (const { step, around } of located) {
    holding.add(step);
    // A step that is there already has brought those around it.
    for (const outer of around.toReversed()) if (holding.size === holding.add(outer).size) break;
  }
  return holding;
}

function loopOf(
  application: Evaluated,
  { steps, callsOn, anyPolling }: Survey,
  group: readonly Located<Poll>[],
  first: Located<Poll>,
  sharing: 'none' | 'possible' | 'certain',
): Loop {
  const { entryFlow, step: poll } = first;
  const { client } = poll;
  const polls = group.map((each) => each.step);
  const reach = reachOf(steps, [client.position, ...polls.map((each) => each.location)]);
  const uses = usesOf(steps, reach, first);
  const holdings = holdingsOf(application, entryFlow, uses);
  const readers = readersOf(client, uses, holdings.handOffs, reach);

  const opens = opening(client);
  const isRepeated = group.some(({ around }) => around.some(isRepeating)) || eventsIn(entryFlow.flow).some(opens);
  const own = stepsHolding([...uses.all, ...(callsOn.get(client) ?? [])]);
  const cut = isRepeated ? ownFlow(entryFlow.flow, { polling: stepsHolding(group), own, anyPolling }) : entryFlow.flow;
  const others = application.entryFlows.filter((other) => other !== entryFlow);
  const flow = withBackgroundCommits({ ...entryFlow, flow: cut }, others, client);
  // A method that reads once from a consumer that outlives it is there to be called again.
  const sliced = sliceFor(isRepeated ? flow : [repeated(flow, poll)], client, polls, reach);
  const slicedSteps = [sliced, ...readers].flatMap(({ around }) => [...around.keys()]);
  const events = slicedSteps.filter((step) => step.op === 'event');
  const commits = commitsOf(client, uses);
  const queues = [...commits.keys(), ...readers.flatMap(({ queue, reports }) => [queue, ...reports])];
  return {
    client,
    entryFlow,
    polls,
    ...sliced,
    ...holdings,
    events: [...new Set(events)],
    readers,
    commits,
    telling: originsOf(slicedSteps, [...events.flatMap(askedOfBy), ...queues]),
    losesSight: [...holdings.handOffs].some((queue) => !readers.some((reader) => reader.queue === queue)),
    cutShort: poll.callContext.chain.findLast(({ fn }) => fn && application.index.cutShort.has(fn))?.fn,
    isConcurrent: !client.profile.refusesSharing && (sharing === 'certain' || isStartedRepeatedly(first, opens)),
    mayBeConcurrent: !client.profile.refusesSharing && sharing === 'possible',
  };
}

/** How many of the tests that share a loop, and the code that configures it, get a verdict on it. */
const MAX_TESTS_OF_A_LOOP = 12;

const setUpOf = ({ at, client }: Poll): string =>
  [at, ...client.settings.written.flatMap(({ definition }) => definition.at ?? [])].map(spanKey).join();

/** Every test runs its loops once more, and a suite may have hundreds that differ only in their data. */
function withoutRepeatedTests(groups: readonly Located<Poll>[][], { index }: Evaluated): readonly Located<Poll>[][] {
  if (!index.application.checks) return groups;
  const alike = groupBy(groups, ([poll]) => poll && setUpOf(poll.step));
  const surplus = new Set([...alike.values()].flatMap((instances) => instances.slice(MAX_TESTS_OF_A_LOOP)));
  for (const [poll] of surplus) if (poll?.step.callContext.fn) index.crowded.add(poll.step.callContext.fn);
  return groups.filter((group) => !surplus.has(group));
}

export function findLoops(application: Evaluated): Loop[] {
  const [steps, calls]: [Located<Step>[], Located<ClientEvent>[]] = [[], []];
  for (const entryFlow of application.entryFlows) {
    visitSteps(entryFlow.flow, (step, around) => {
      if (step.op === 'each' || (step.op === 'event' && (step.kind === 'poll' || sourcesOf(step).length > 0)))
        steps.push({ step, entryFlow, around: [...around] });
      if (step.op === 'event' && isClientEvent(step)) calls.push({ step, entryFlow, around: [...around] });
    });
  }
  const polls = steps.filter((each): each is Located<Poll> => each.step.op === 'event' && each.step.kind === 'poll');

  // Polls in one loop are one consumer; a poll outside any loop belongs to the loop after it.
  const outermostLoop = ({ around }: Located<Poll>) => around.find(isRepeating);
  const isPeer = (a: Located<Poll>, b: Located<Poll>) => a.step.client === b.step.client && a.entryFlow === b.entryFlow;
  const keyOf = memoizeWeak((poll: Located<Poll>) => {
    const peers = polls.filter((other) => isPeer(poll, other));
    return (
      peers.slice(peers.indexOf(poll)).map(outermostLoop).find(Boolean) ??
      peers.map(outermostLoop).findLast(Boolean) ??
      poll.entryFlow
    );
  });
  const groups: Located<Poll>[][] = [];
  for (const poll of polls) {
    const group = groups.find(([other]) => other && isPeer(poll, other) && keyOf(poll) === keyOf(other));
    if (group) group.push(poll);
    else groups.push([poll]);
  }
  const survey = { steps, callsOn: groupBy(calls, ({ step }) => step.client), anyPolling: stepsHolding(polls) };
  return withoutRepeatedTests(groups, application).flatMap((group) => {
    const first = group.find(outermostLoop) ?? group[0];
    if (!first) return [];
    const isShared = polls.some((other) => isPeer(first, other) && runsBeside(first, other));
    const sharing = !isShared ? 'none' : standsForSeveral(first, polls, calls) ? 'possible' : 'certain';
    return loopOf(application, survey, group, first, sharing);
  });
}
