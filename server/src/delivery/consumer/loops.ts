import type { Strand } from '../../program/entries';
import { actsIn, isRepeating, repeated, visitSteps, type Act, type Step } from '../../program/flow';
import type { FunctionDecl } from '../../program/ir';
import { type Carrier } from '../../program/taint';
import { spanKey } from '../../report/span';
import { groupBy } from '../../support/groups';
import { perObject } from '../../support/memo';
import type { Evaluated } from '../application';
import { isClientAct, type ClientAct, type Move, type Poll } from '../model/acts';
import type { Client } from '../model/client';
import { carriersIn } from '../paths/lifetimes';
import { withBackgroundCommits } from './background-commits';
import { holdingsOf, type Holdings } from './holdings';
import { ownFlow } from './own-flow';
import { commitsOf, readersOf, type Reader } from './readers';
import type { Scene } from './scene';
import { sliceFor, type Sliced } from './slicing';
import { isStartedRepeatedly, originsOf, reachOf, sourcesOf, threadOf, usesOf, type Located } from './uses';

/** The code that one consumer's records go through. */
export interface Loop extends Sliced, Holdings {
  readonly client: Client;
  readonly strand: Strand;
  readonly polls: readonly Poll[];
  readonly acts: readonly Act[];
  readonly readers: readonly Reader[];
  readonly commits: ReadonlyMap<Carrier, Move>;
  readonly telling: Scene['telling'];
  /** Records go into a queue, and it cannot be seen how they come out. */
  readonly losesSight: boolean;
  /** A function on the way to it that has more callers or instances than were followed. */
  readonly cutShort?: FunctionDecl;
  /** Several threads run it on one consumer. */
  readonly isConcurrent: boolean;
}

/** The carriers of which it matters to an act whether they stand for a later record. */
const askedOfBy = (act: Act): readonly Carrier[] =>
  act.kind === 'move' || act.kind === 'seek' || act.kind === 'parse' ? carriersIn(act) : [];

const opening = (client: Client) => (act: Act) => act.kind === 'open' && act.client === client;

/** Another thread makes the same poll, and not on a consumer that it builds for itself. */
function runsBeside(poll: Located<Poll>, other: Located<Poll>): boolean {
  const thread = threadOf(other);
  const isAnother = other.step.at === poll.step.at && thread !== threadOf(poll);
  return isAnother && 'op' in thread && !actsIn(thread.body).some(opening(poll.step.client));
}

/** Where an application's records and clients are used. */
interface Survey {
  readonly steps: readonly Located<Step>[];
  readonly callsOn: ReadonlyMap<Client, readonly Located<ClientAct>[]>;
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
  isShared: boolean,
): Loop {
  const { strand, step: poll } = first;
  const { client } = poll;
  const polls = group.map((each) => each.step);
  const reach = reachOf(steps, [client.position, ...polls.map((each) => each.carrier)]);
  const uses = usesOf(steps, reach, first);
  const holdings = holdingsOf(application, strand, uses);
  const readers = readersOf(client, uses, holdings.handOffs, reach);

  const opens = opening(client);
  const isRepeated = group.some(({ around }) => around.some(isRepeating)) || actsIn(strand.flow).some(opens);
  const own = stepsHolding([...uses.all, ...(callsOn.get(client) ?? [])]);
  const cut = isRepeated ? ownFlow(strand.flow, { polling: stepsHolding(group), own, anyPolling }) : strand.flow;
  const others = application.strands.filter((other) => other !== strand);
  const flow = withBackgroundCommits({ ...strand, flow: cut }, others, client);
  // A method that reads once from a consumer that outlives it is there to be called again.
  const sliced = sliceFor(isRepeated ? flow : [repeated(flow, poll)], client, polls, reach);
  const slicedSteps = [sliced, ...readers].flatMap(({ around }) => [...around.keys()]);
  const acts = slicedSteps.filter((step) => step.op === 'act');
  const commits = commitsOf(client, uses);
  const queues = [...commits.keys(), ...readers.flatMap(({ queue, reports }) => [queue, ...reports])];
  return {
    client,
    strand,
    polls,
    ...sliced,
    ...holdings,
    acts: [...new Set(acts)],
    readers,
    commits,
    telling: originsOf(slicedSteps, [...acts.flatMap(askedOfBy), ...queues]),
    losesSight: [...holdings.handOffs].some((queue) => !readers.some((reader) => reader.queue === queue)),
    cutShort: poll.trail.chain.findLast(({ fn }) => fn && application.index.cutShort.has(fn))?.fn,
    isConcurrent: !client.profile.refusesSharing && (isShared || isStartedRepeatedly(first, opens)),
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
  for (const [poll] of surplus) if (poll?.step.trail.fn) index.crowded.add(poll.step.trail.fn);
  return groups.filter((group) => !surplus.has(group));
}

export function findLoops(application: Evaluated): Loop[] {
  const [steps, calls]: [Located<Step>[], Located<ClientAct>[]] = [[], []];
  for (const strand of application.strands) {
    visitSteps(strand.flow, (step, around) => {
      if (step.op === 'each' || (step.op === 'act' && (step.kind === 'poll' || sourcesOf(step).length > 0)))
        steps.push({ step, strand, around: [...around] });
      if (step.op === 'act' && isClientAct(step)) calls.push({ step, strand, around: [...around] });
    });
  }
  const polls = steps.filter((each): each is Located<Poll> => each.step.op === 'act' && each.step.kind === 'poll');

  // Polls in one loop are one consumer; a poll outside any loop belongs to the loop after it.
  const outermostLoop = ({ around }: Located<Poll>) => around.find(isRepeating);
  const isPeer = (a: Located<Poll>, b: Located<Poll>) => a.step.client === b.step.client && a.strand === b.strand;
  const keyOf = perObject((poll: Located<Poll>) => {
    const peers = polls.filter((other) => isPeer(poll, other));
    return (
      peers.slice(peers.indexOf(poll)).map(outermostLoop).find(Boolean) ??
      peers.map(outermostLoop).findLast(Boolean) ??
      poll.strand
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
    const isShared = polls.some((other) => first && isPeer(first, other) && runsBeside(first, other));
    return first ? loopOf(application, survey, group, first, isShared) : [];
  });
}
