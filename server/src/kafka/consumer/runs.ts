import type { Mechanics } from '../clients/profile';
import type { FailureTable } from '../../engine/failures';
import { eventsIn, visitSteps, type EventOf, type FlowEvent } from '../../flow/flow';
import type { Primitive } from '../../ir/ir';
import type { Mode } from '../../report/verdict';
import { distinctBy } from '../../support/groups';
import { getOrInsert } from '../../support/memo';
import { bypassesTransaction, isWork, ofKind, type Move } from '../model/events';
import type { Setting } from '../model/settings';
import { Explorer } from '../../flow/paths/explorer';
import { abridged } from './abridged';
import { losesOnNormalPath, type Hazard } from './hazards';
import type { Loop } from './loops';
import { Observations } from './observations';
import { RecordMachine } from './record-machine';
import { unfollowed } from './record-state';
import type { MachineContext } from './machine-context';
import { Relations } from './relations';
import { aliasesIn } from './scratch-lists';
import type { Sliced } from './slicing';
import type { Thoroughness } from '../../flow/paths/thoroughness';

/**
 * From exploration to a delivery mode. A run follows a record under one way to fill in what the code does not show, such as
 * an unseen `enable.auto.commit`. Its hazards and doubts give its mode.
 */

/** One way to fill in what the code does not show. */
export interface Assumption {
  readonly mechanics: Mechanics;
  /** Which implementation runs where several could. */
  readonly guess: number;
}

/** What a loop does under one assumption. */
export interface Run extends Assumption {
  readonly seen: Observations;
  readonly hazards: readonly Hazard[];
  /** The moves that can be reached. */
  readonly moves: readonly Move[];
  /** Logging is all that the code does with a record. */
  readonly logsAreWork: boolean;
  /** A timer commits offsets that were stored on hand-over. */
  readonly commitsOnHandOver: boolean;
  readonly hasGivenUp: boolean;
  readonly mode: Mode;
}

export function guessesIn({ slice }: Loop): { name: string; count: number }[] {
  const guesses: { name: string; count: number }[] = [];
  visitSteps(
    slice.flow,
    (step) =>
      step.op === 'either' &&
      step.guess !== undefined &&
      guesses.push({ name: step.guess, count: step.options.length }),
  );
  return guesses;
}

/** Any unseen text or number is taken to be given; only an empty one would differ. */
function possibleValues(setting: Setting | undefined): readonly Primitive[] {
  const { type, spellings } = setting?.spec ?? {};
  const all =
    type === 'boolean'
      ? [true, false]
      : spellings
        ? [...new Set(Object.values(spellings))]
        : [type === 'number' ? 1 : 'given'];
  // Where nothing is seen to set it, it may be left out.
  const mayBeAbsent = setting?.spec.default === null && !setting.written;
  return setting?.candidates ?? (mayBeAbsent ? [...all, null] : all);
}

function assumptionsFor(loop: Loop): Assumption[] {
  const { profile, settings } = loop.client;
  let worlds: Record<string, Primitive>[] = [{}];
  for (const key of profile.deciding) {
    worlds = worlds.flatMap((world) => possibleValues(settings.get(key)).map((value) => ({ ...world, [key]: value })));
  }
  const possible = worlds.map((world) =>
    profile.mechanics((key) => (key in world ? world[key] : settings.get(key)?.value) ?? null),
  );
  const all = distinctBy(possible, (mechanics) => JSON.stringify(mechanics));
  const stores = ofKind(loop.events, 'move').some((move) => move.how === 'store');
  const needsGroup = profile.subscribesOnlyInGroup === true && ofKind(loop.events, 'assign').length === 0;
  const running = all.filter(
    (mechanics) => !(stores && mechanics.storeThrows) && !(needsGroup && mechanics.isGroupless),
  );
  const guesses = Array.from(
    { length: Math.max(1, ...guessesIn(loop).map((each) => each.count)) },
    (_, guess) => guess,
  );
  return (running.length > 0 ? running : all).flatMap((mechanics) => guesses.map((guess) => ({ mechanics, guess })));
}

function isTracked(moves: readonly Move[], { autoCommit, storesOnHandOver }: Mechanics): boolean {
  const stores = storesOnHandOver || moves.some((move) => move.how === 'store');
  return (
    moves.some((move) => move.how !== 'store' && (move.to !== 'stored' || stores)) || (stores && autoCommit !== 'off')
  );
}

const mayHideMove = ({ reason }: EventOf<'doubt'>): boolean => ['syntax', 'deadEnd', 'callback'].includes(reason);

/** If not, it is untracked whatever its paths are. */
const mayMoveOffsets = ({ events }: Loop, mechanics: Mechanics): boolean =>
  !mechanics.isGroupless && (isTracked(ofKind(events, 'move'), mechanics) || ofKind(events, 'doubt').some(mayHideMove));

function isAtomic(loop: Loop, moves: readonly Move[], work: ReadonlySet<FlowEvent>): boolean {
  const producers = ofKind(loop.events, 'transaction').flatMap((event) =>
    event.step === 'commit' ? event.client : [],
  );
  const isInside = moves.every(
    (move) => move.how === 'transaction' && move.plus !== 0 && producers.includes(move.client),
  );
  return (
    moves.length > 0 &&
    isInside &&
    ofKind([...work], 'send').every((send) => producers.includes(send.client) && !bypassesTransaction(send))
  );
}

function modeOf(loop: Loop, run: Omit<Run, 'mode'>): Mode {
  const { hazards, moves, mechanics, seen } = run;
  const mayMissMove = (run.hasGivenUp || seen.doubts.size > 0) && isTracked(ofKind(loop.events, 'move'), mechanics);
  const mayBeTracked = isTracked(moves, mechanics) || mayMissMove || [...seen.doubts].some(mayHideMove);
  if (mechanics.isGroupless === true || !mayBeTracked) return 'untracked';
  if (hazards.some(losesOnNormalPath) || moves.some((move) => move.isByPoll)) return 'at-most-once';
  const committing = loop.readers.filter((reader) => moves.some((move) => reader.around.has(move)));
  const races = loop.isConcurrent || committing.some((reader) => reader.isConcurrent && !reader.isLimited);
  const misses = loop.readers.some((reader) => reader.missesRecords);
  if (run.commitsOnHandOver || hazards.length > 0 || races || misses || moves.some((move) => move.plus > 1))
    return 'no-guarantee';
  if (seen.doubts.size > 0 || loop.cutShort || loop.mayBeConcurrent) return 'unknown';
  if (loop.losesSight || run.hasGivenUp || seen.doubtful.size > 0 || loop.readers.some((reader) => reader.isConcurrent))
    return 'unknown';
  // With no automatic commit, a store only says what not to fetch again.
  const committed = moves.filter((move) => move.how !== 'store' || mechanics.autoCommit !== 'off');
  return isAtomic(loop, committed, seen.work) ? 'effectively-once' : 'at-least-once';
}

type Followed = Pick<Run, 'seen' | 'logsAreWork' | 'hasGivenUp'>;

type Thread = Sliced & Pick<MachineContext, 'reader'>;

/** A quick exploration has failed on these, and would under any other assumption. */
const withManyPaths = new WeakSet<Loop>();
const relationsBySlice = new WeakMap<Sliced['slice'], Relations>();

/** Follows a record through the loop, and through each thread that it is handed to. */
function followRecord(
  loop: Loop,
  assumption: Assumption,
  failures: FailureTable,
  rethrowing?: ReadonlySet<string>,
  machineOf = (context: MachineContext, seen: Observations) => new RecordMachine(context, seen),
): Followed {
  const { client, handOffs } = loop;
  const { mechanics, guess } = assumption;
  const transactional = new Set(ofKind(loop.events, 'transaction').map((event) => event.client));
  const polled = new Set([client.position, ...loop.polls.map((poll) => poll.location)]);
  const workersMoves = new Map(
    loop.readers.flatMap(({ queue, slice }) =>
      ofKind(eventsIn(slice.flow), 'move').map((move) => [queue, move] as const),
    ),
  );
  const follow = (standsIn: boolean) => {
    const seen = new Observations();
    const context = {
      client,
      mechanics,
      transactional,
      handOffs,
      commits: loop.commits,
      workersMoves,
      stores: loop.stores,
      caches: loop.caches,
      lasting: loop.lasting,
      telling: loop.telling,
      polled,
      standsIn,
    };
    const threads = [{ ...loop, reader: undefined }, ...loop.readers.map((reader) => ({ ...reader, reader }))];
    const finishes = (thoroughness: Thoroughness, followed: readonly Thread[] = threads) =>
      followed
        .map((thread) => {
          const { slice, around, reader } = thread;
          const noRelations = getOrInsert(relationsBySlice, slice, () => new Relations([], aliasesIn(thread, loop)));
          const machine = machineOf({ ...context, around, reader, noRelations }, seen);
          const explorer = new Explorer(slice, machine, { failures, guess, rethrowing, thoroughness });
          explorer.explore(unfollowed);
          seen.hasGuessed ||= explorer.hasGuessed;
          return explorer.hasGivenUp;
        })
        .every((hasGivenUp) => !hasGivenUp);
    // Only a safe verdict needs every path. Where there are many, a few of them most often show that it is not safe.
    const isOpenAfter = (thoroughness: Thoroughness, followed?: readonly Thread[]) => {
      finishes(thoroughness, followed);
      return runOf(loop, assumption, { seen, logsAreWork: false, hasGivenUp: true }).mode === 'unknown';
    };
    const isOpenAbridged = () => {
      const short = abridged(loop, seen.work);
      return !short || isOpenAfter('quick', [short]);
    };
    const mayBeSafe = () =>
      isOpenAfter('narrow') &&
      isOpenAbridged() &&
      seen.doubts.size === 0 &&
      isOpenAfter('rough') &&
      seen.doubts.size === 0;
    const matters = mayMoveOffsets(loop, mechanics);
    const isQuick = !(matters && withManyPaths.has(loop)) && finishes('quick');
    if (!isQuick) withManyPaths.add(loop);
    const hasGivenUp = !isQuick && !(matters && mayBeSafe() && finishes('full'));
    // If every path that works on the record ends in a wait or an exit, finding no loss proves nothing.
    const [poll] = loop.polls;
    if (poll && seen.work.size > 0 && !seen.getsThrough && ofKind(loop.events, 'move').length > 0)
      seen.doubts.add({
        op: 'event',
        kind: 'doubt',
        at: poll.at,
        callContext: poll.callContext,
        reason: 'deadEnd',
        subject: poll.call.name,
      });
    const logsAreWork = standsIn && [...seen.work].every((event) => event.kind === 'log');
    return { seen, logsAreWork, hasGivenUp };
  };
  const mayWork = (event: FlowEvent) =>
    isWork(event) || event.kind === 'doubt' || (event.kind === 'hold' && handOffs.has(event.location));
  if (!loop.events.some(mayWork)) return follow(true);
  const plain = follow(false);
  return plain.seen.work.size > 0 || plain.seen.doubts.size > 0 || plain.hasGivenUp ? plain : follow(true);
}

function runOf(loop: Loop, assumption: Assumption, followed: Followed): Run {
  const { mechanics } = assumption;
  const run = {
    ...assumption,
    ...followed,
    hazards: mechanics.isGroupless ? [] : followed.seen.hazards,
    moves: ofKind([...followed.seen.reached], 'move'),
    commitsOnHandOver: mechanics.autoCommit === 'timer' && mechanics.storesOnHandOver,
  };
  return { ...run, mode: modeOf(loop, run) };
}

export const runLoop: (...given: Parameters<typeof followRecord>) => Run = (loop, assumption, ...rest) =>
  runOf(loop, assumption, followRecord(loop, assumption, ...rest));

/** The mode is unknown and no hazard holds in every run, whatever further runs may show. */
const isUndecidable = (runs: readonly Run[]): boolean =>
  runs.some(({ mode }) => mode === 'unknown' || mode !== runs[0]?.mode) &&
  runs.some(({ mode, hazards }) => mode !== 'untracked' && hazards.length === 0);

/** One run for each way to fill in what the code does not show, but only as many guesses as can make a difference. */
export function runsOf(loop: Loop, failures: FailureTable): Run[] {
  const known = new Map<string, Followed>();
  const assumptions = assumptionsFor(loop);
  const grouped = assumptions.filter(({ mechanics }) => !mechanics.isGroupless);
  const hasMoves = ofKind(loop.events, 'move').length > 0;
  // Having no group changes what the paths mean, and not the paths. Nor does a timer that has nothing to commit.
  const keyOf = ({ mechanics, guess }: Assumption) =>
    JSON.stringify([(hasMoves || mechanics.storesOnHandOver) && { ...mechanics, isGroupless: undefined }, guess]);
  const runUnder = (assumption: Assumption) => {
    const first = known.get(keyOf({ ...assumption, guess: 0 }));
    if (first && !first.seen.hasGuessed) return runOf(loop, assumption, first);
    const followed = getOrInsert(known, keyOf(assumption), (key) =>
      followRecord(loop, grouped.find((each) => keyOf(each) === key) ?? assumption, failures),
    );
    return runOf(loop, assumption, followed);
  };
  const runs = new Map<Assumption, Run>();
  for (const assumption of assumptions.toSorted((a, b) => a.guess - b.guess))
    if (assumption.guess === 0 || !isUndecidable([...runs.values()])) runs.set(assumption, runUnder(assumption));
  return assumptions.flatMap((assumption) => runs.get(assumption) ?? []);
}
