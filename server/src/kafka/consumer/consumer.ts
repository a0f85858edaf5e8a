import { eventsIn, isOnFailurePath, type FlowEvent, type EventOf, type StepOf } from '../../flow/flow';
import type { FunctionDecl } from '../../ir/ir';
import type { AbstractLocation } from '../../engine/taint';
import { objectsOf } from '../../engine/values';
import { spanKey, type Span } from '../../report/span';
import type { Mode } from '../../report/verdict';
import { distinctBy } from '../../support/groups';
import { memoizeWeak } from '../../support/memo';
import type { Evaluated } from '../application';
import { ofKind, type ClientEvent, type Move, type Poll, type Start } from '../model/events';
import type { Client } from '../model/client';
import { causeOf, type Hazard, type HazardOf } from './hazards';
import { unreachedCommits } from './hidden-commits';
import type { Loop } from './loops';
import { runLoop, runsOf, type Run } from './runs';
import { unseenOf, type Unseen } from './unseen';

const threadDoubtsIn = memoizeWeak(({ events }: Evaluated) =>
  ofKind(events, 'doubt').filter(({ threadOf }) => threadOf),
);

/** One poll loop under one configuration, with all that is known of it. */
export class Consumer {
  readonly client: Client;
  readonly runs: readonly Run[];
  /** A run in which offsets move, if there is one. */
  readonly run: Run;
  /** Those that hold whatever the unseen settings are, so long as offsets move at all. */
  readonly hazards: readonly Hazard[];
  readonly poll: Poll;
  /** Every call on its client, also outside the loop. */
  readonly calls: readonly ClientEvent[];
  /** Names what hides the mode, if something does. */
  readonly unseen: Unseen | undefined;
  readonly mode: Mode;
  private readonly skipsByRound: HazardOf<'skipped'>[][] = [];

  constructor(
    readonly loop: Loop,
    private readonly application: Evaluated,
  ) {
    this.client = loop.client;
    this.calls = application.eventsOf.get(loop.client) ?? [];
    this.runs = runsOf(loop, application.failures);
    const tracked = this.runs.filter((run) => run.mode !== 'untracked');
    const plausible = this.runs.some((run) => run.moves.some((move) => !move.isByPoll)) ? tracked : this.runs;
    const [run, poll] = [
      // What is wrong without the timer is wrong with it too, so that run's words hold for all.
      tracked.find((each) => each.mode === tracked[0]?.mode && !each.commitsOnHandOver) ?? tracked[0] ?? this.runs[0],
      loop.polls.find((each) => loop.around.get(each)?.some((step) => step.op === 'loop')) ?? loop.polls[0],
    ];
    if (!run || !poll) throw new Error('A loop has at least one poll and one run.');
    this.run = run;
    // Of the polls that fill one batch, the first stands for all.
    this.poll = loop.polls.find((each) => each.callContext === poll.callContext && this.isWorkedOn(each)) ?? poll;
    this.hazards =
      tracked.length === 0 || this.threadDoubts.length > 0
        ? []
        : run.hazards.filter((hazard) =>
            plausible.every((other) => other.hazards.some((each) => causeOf(each) === causeOf(hazard))),
          );
    this.unseen = unseenOf(this, application);
    this.mode = this.unseen === undefined ? run.mode : 'unknown';
  }

  always(holds: (run: Run) => boolean): boolean {
    return this.runs.every(holds);
  }

  hazardsOf<Kind extends Hazard['kind']>(kind: Kind): HazardOf<Kind>[] {
    return this.hazards.filter((hazard): hazard is HazardOf<Kind> => hazard.kind === kind);
  }

  /** The failures that are still skipped if every catch clause that swallows one rethrows, done `rounds` times over. */
  skipsAfterRethrowing(rounds: number): HazardOf<'skipped'>[] {
    const swallowers = (round: number) =>
      this.skipsAfterRethrowing(round).flatMap(({ pendingFailure }) => pendingFailure.swallowedBy ?? []);
    const rerun = () => {
      const handlers = Array.from({ length: rounds }, (_, round) => swallowers(round)).flat();
      return runLoop(this.loop, this.run, this.application.failures, new Set(handlers.map(({ at }) => spanKey(at))));
    };
    return (this.skipsByRound[rounds] ??= (rounds === 0 ? this.run : rerun()).seen.skips.filter(
      ({ pendingFailure }) => pendingFailure.class !== 'parse' && pendingFailure.class !== 'read',
    ));
  }

  /** The code on a record's way that was not followed, where that leaves the mode unknown. */
  get doubts(): EventOf<'doubt'>[] {
    const undecided = this.runs.filter(({ mode }) => mode === 'unknown');
    return distinctBy([...this.threadDoubts, ...undecided.flatMap(({ seen }) => [...seen.doubts])], ({ at }) =>
      spanKey(at),
    );
  }

  /** Unmodelled code that runs one of its threads. */
  private get threadDoubts(): EventOf<'doubt'>[] {
    const { handOffs, events } = this.loop;
    const isOwn = (served: object) => served === this.client || handOffs.has(served as AbstractLocation);
    return threadDoubtsIn(this.application).filter(
      (doubt) => doubt.threadOf?.some(isOwn) === true || (doubt.reason === 'peek' && events.includes(doubt)),
    );
  }

  get moves(): readonly Move[] {
    return this.run.moves;
  }

  /** The function that an annotation or a framework makes a listener. */
  get annotatedListener(): FunctionDecl | undefined {
    if (this.poll.handler) return this.poll.handler;
    const { fn } = this.loop.entryFlow;
    return fn?.annotations?.some(({ at }) => at.start === this.poll.at.start) ? fn : undefined;
  }

  /** The function to which a loop of the client's own hands the records. */
  get handler(): FunctionDecl | undefined {
    return this.poll.listener?.fn ?? this.annotatedListener;
  }

  /** The work, in the order of the code. */
  get work(): FlowEvent[] {
    return this.loop.events.filter((event) => this.run.seen.work.has(event));
  }

  /** The innermost loop around both the poll and what is done with its record. */
  get head(): StepOf<'loop'> | undefined {
    const { around } = this.loop;
    const loops = (around.get(this.poll) ?? [])
      .filter((step) => step.op === 'loop')
      .filter((step) => step.at !== this.poll.at);
    const others = [...this.work, ...this.moves].filter((event) =>
      loops.some((step) => around.get(event)?.includes(step)),
    );
    return loops.findLast((step) => others.every((event) => around.get(event)?.includes(step)));
  }

  get topics(): string[] {
    return [
      ...new Set(
        this.calls.flatMap((event) => (event.kind === 'subscribe' || event.kind === 'assign' ? event.topics : [])),
      ),
    ];
  }

  /** Where the code itself tells the consumer to start: its assignments, and seeks that follow no record. */
  get starts(): (Start & { readonly event: ClientEvent })[] {
    return this.calls.flatMap((event) =>
      event.kind === 'assign' ||
      (event.kind === 'seek' && !event.to && !isOnFailurePath(event, this.loop.around.get(event)))
        ? { ...event.start, event }
        : [],
    );
  }

  /** The reset policy never decides where it begins. */
  get setsOwnStart(): boolean {
    const { starts } = this;
    const seeks = starts.filter(({ event }) => event.kind === 'seek');
    const deciding = seeks.length > 0 ? seeks : starts;
    return deciding.length > 0 && deciding.every((start) => start.from !== 'committed');
  }

  get keepsOffsetsElsewhere(): boolean {
    return this.starts.some((start) => start.from === 'elsewhere');
  }

  /** No branch of the code lets it resume from the group's commit. */
  get alwaysStartsAtFixedOffset(): boolean {
    const { starts, loop } = this;
    const isConditional = (event: FlowEvent) =>
      loop.around.get(event)?.some((step) => step.op === 'branch' && !loop.around.get(this.poll)?.includes(step));
    const isEveryRun = ({ event }: { event: FlowEvent }) =>
      !isConditional(event) &&
      (loop.events.includes(event) ||
        this.application.entryFlows[0]?.flow.some((step) => eventsIn([step]).includes(event)));
    return (
      starts.some((start) => start.from === 'fixed' && isEveryRun(start)) &&
      starts.every(
        (start) =>
          start.from === 'fixed' ||
          (start.event.kind === 'assign' && starts.some((other) => other.event.kind === 'seek')),
      )
    );
  }

  /** It reads on purpose without regard to commits: from a fixed offset, or as a new group on every run. */
  get isReplay(): boolean {
    return this.alwaysStartsAtFixedOffset || this.randomGroupAt !== undefined;
  }

  /** The polling function has a commit that a flag keeps from running. */
  get hasSwitchedOffCommit(): boolean {
    return unreachedCommits(this, this.application).length > 0;
  }

  /** Where the group id is drawn at random. */
  get randomGroupAt(): Span | undefined {
    return objectsOf(this.client.settings.get('group.id')?.written?.definition.value).find((object) => object.randomAt)
      ?.randomAt;
  }

  private isWorkedOn({ location }: Poll): boolean {
    return this.loop.events.some((event) =>
      (event.kind === 'hold' ? event.from : 'taint' in event ? event.taint : undefined)?.locations.includes(location),
    );
  }
}
