import { assuming } from '../../engine/assumptions';
import { failureOfThrown, clauseCatches, type Failure, type FailureTable } from '../../engine/failures';
import { joinedIn, repeats, type FlowEvent, type Flow, type Handler, type Step, type StepOf } from '../flow';
import { spanKey } from '../../report/span';
import { flatMap, groupBy } from '../../support/groups';
import { idOf } from '../../support/ids';
import { Conditions, isOfOneRound } from './conditions';
import { countsOf } from './counts';
import { LiveSteps } from './live-steps';
import type { Machine } from './machine';
import { keyOfFailure, keyOfKept, Path, type KeptFailure } from './path';
import { PathSet } from './path-set';
import type { Slice } from './slice';
import { States } from './states';
import { ownTypesThrownIn, summaryOfStep } from './summary';
import { Visits } from './visits';
import { isSignal } from '../../engine/values';
import { MAX_STEPS, NARROW, spreadOver, type Thoroughness } from './thoroughness';
import { uncountedIn } from './uncounted';

/**
 * Exploration: runs a finite machine (machine.ts) along every path of a flow, to a fixed point.
 *
 * The explorer knows control flow: branches, loops, exceptions and started tasks. What an event means is the machine's
 * business. Paths merge only where the machine's states are equal. `oncewise debug paths FILE:LINE` prints a consumer's.
 */

export interface ExplorerOptions {
  readonly failures: FailureTable;
  readonly thoroughness?: Thoroughness;
  /** Which callee to take wherever the code does not show which one runs. */
  readonly guess?: number;
  /** Catch clauses, by span, to treat as if they ended by rethrowing. */
  readonly rethrowing?: ReadonlySet<string>;
}

/** A path that leaves a step early: to the end of a labelled block, or with `path.failure` in flight. */
interface Exit<State> {
  readonly to: object | 'failure';
  readonly path: Path<State>;
}

const pathsTo = <State>(to: Exit<State>['to'], exits: readonly Exit<State>[]): Path<State>[] =>
  exits.filter((exit) => exit.to === to).map(({ path }) => path);

export interface Ending<State> {
  readonly state: State;
  readonly failure?: Failure;
}

/** Runs a machine over every path through a flow, to a fixed point. */
export class Explorer<State> {
  private readonly conditions: Conditions<State>;
  /** For the tests that count no attempts. */
  private readonly uncountedConditions: Conditions<State>;
  private readonly uncounted: ReadonlySet<Step>;
  private readonly states: States<State>;
  private visits: Visits<State>;
  /** The runs of started activities that some path has come out of. */
  private readonly ended = new Set<Visits<State>>();
  private readonly live: LiveSteps;
  private steps = 0;
  /** Some path has come to a call whose callee is a guess. */
  hasGuessed = false;

  constructor(
    private readonly slice: Slice,
    private readonly machine: Machine<State>,
    private readonly options: ExplorerOptions,
  ) {
    this.live = new LiveSteps(slice.flow, (event) => machine.isIdleAt?.(event) ?? false);
    this.states = new States(machine, options.thoroughness === 'rough' || this.isNarrow);
    this.visits = new Visits(this.states);
    this.conditions = new Conditions(machine, options.failures, slice);
    this.uncountedConditions = new Conditions(machine, options.failures, slice, false);
    this.uncounted = uncountedIn(slice);
  }

  private get isNarrow(): boolean {
    return this.options.thoroughness === 'narrow';
  }

  get hasGivenUp(): boolean {
    return this.steps > MAX_STEPS[this.options.thoroughness ?? 'full'];
  }

  explore(state: State): Ending<State>[] {
    const exits: Exit<State>[] = [];
    const ends = this.run(this.slice.flow, [new Path(state)], exits);
    return [...ends.map((path) => ({ state: path.state })), ...exits.map(({ path }) => path)];
  }

  private distinct(paths: Path<State>[], isSelective = false): Path<State>[] {
    return paths.length < 2 ? paths : new PathSet(this.states, isSelective).addAll(paths);
  }

  private visiting<Result>(visits: Visits<State>, run: () => Result): Result {
    const outer = this.visits;
    this.visits = visits;
    const result = run();
    this.visits = outer;
    return result;
  }

  /** The paths without what no longer matters after a step. */
  private past(step: Step, paths: Path<State>[]): Path<State>[] {
    if (paths.length === 0) return paths;
    const isDropped = this.slice.lifetimes.droppedAfter(step);
    const isOver = this.slice.lifetimes.overAfter(step);
    return paths.map((path) => path.in(this.machine.forget?.(path.state, isDropped) ?? path.state).forgetting(isOver));
  }

  private run(flow: Flow, entering: Path<State>[], exits: Exit<State>[]): Path<State>[] {
    const { lifetimes } = this.slice;
    let paths = entering;
    for (const step of this.live.of(flow)) {
      if (paths.length === 0 || this.hasGivenUp) return [];
      if (this.isNarrow && paths.length > NARROW.paths) paths = spreadOver(paths, NARROW.paths);
      this.steps += paths.length;
      const after = this.step(step, paths, exits);
      if (step.op === 'event' && after.length <= paths.length) paths = after;
      // Remembering every path at every small callee would take more than it saves.
      else if ('body' in step && (step.op !== 'block' || lifetimes.isLarge(step)))
        paths = this.visits.newAt(step, this.past(step, after));
      else paths = this.distinct(this.past(step, after), after.length > paths.length);
    }
    return paths;
  }

  private raise(path: Path<State>, failure: Failure, exits: Exit<State>[]): [] {
    const stops = failure.class === 'cancellation' && !failure.isDeadline;
    exits.push({ to: 'failure', path: (stops ? path.stopping() : path).failing(failure) });
    return [];
  }

  private step(step: Step, paths: Path<State>[], exits: Exit<State>[]): Path<State>[] {
    switch (step.op) {
      case 'event':
        if (step.kind === 'stop') return step.how === 'exit' ? [] : paths.map((path) => path.stopping());
        return this.event(step, paths, exits);
      case 'set':
        return paths.map((path) => countsOf(this.slice).assigned(path, step));
      case 'branch':
        return this.branch(step, paths, exits);
      case 'either': {
        const guessed = step.guess === undefined ? undefined : this.options.guess;
        this.hasGuessed ||= guessed !== undefined;
        const options = step.options.filter(
          (_, index) => guessed === undefined || index === guessed % step.options.length,
        );
        return flatMap(options, (option) => this.run(option, paths, exits));
      }
      case 'block':
        return this.block(step, paths, exits);
      case 'jump':
        for (const path of paths) exits.push({ to: step.label, path });
        return [];
      case 'loop':
        this.repeat(step, paths, (round) => this.run(step.body, round, exits));
        return [];
      case 'each':
        return this.each(step, paths, exits);
      case 'try':
        return this.attempt(step, paths, exits);
      case 'throw':
        return flatMap(paths, (path) => this.throwAt(step, path, exits));
      case 'start':
        return this.startAll(step, paths);
      case 'join':
        return flatMap(paths, (path) => this.join(step, path, exits));
    }
  }

  private event(event: FlowEvent, paths: Path<State>[], exits: Exit<State>[]): Path<State>[] {
    const ends = [];
    for (const path of paths) {
      for (const { state, raises } of this.machine.event(event, path.state, path.isStopping)) {
        const after = path.in(state);
        if (raises) this.raise(after, raises, exits);
        else ends.push(after);
      }
    }
    return ends;
  }

  private branch(step: StepOf<'branch'>, paths: Path<State>[], exits: Exit<State>[]): Path<State>[] {
    const conditions = this.uncounted.has(step) ? this.uncountedConditions : this.conditions;
    const [holding, failing]: [Path<State>[], Path<State>[]] = [[], []];
    for (const path of paths) {
      const racing = this.machine.readRacing?.(step, path.knows, path.state);
      const answers = conditions.decide(step.test, path.in(racing?.state ?? path.state), step.isLoopHead);
      for (const [holds] of racing?.mayMiss ? answers : []) (holds ? failing : holding).push(path);
      const isForced = answers.every(([holds]) => holds === answers[0]?.[0]);
      for (const [holds, after] of answers)
        (holds ? holding : failing).push(
          after.in(this.machine.took?.(step, holds, after.state, isForced) ?? after.state),
        );
    }
    return this.run(step.then, holding, exits).concat(this.run(step.otherwise, failing, exits));
  }

  private block(step: StepOf<'block'>, paths: Path<State>[], exits: Exit<State>[]): Path<State>[] {
    const summary = summaryOfStep(step);
    const isClosed = summary.isClosed && summary.cursors.every(this.slice.lifetimes.overAfter(step));
    const [ends, entering, inner]: [Path<State>[], Path<State>[], Exit<State>[]] = [[], [], []];
    for (const path of paths) {
      // A flag that the block may change has to be followed through it.
      const isSkipped = isClosed && this.machine.ignores?.(summary, path.state);
      if (isSkipped && !path.knows.facts.some((fact) => summary.assigns.has(fact))) ends.push(path);
      else entering.push(path);
    }
    ends.push(...this.run(step.body, entering, inner));
    for (const exit of inner) {
      if (exit.to === step.label) ends.push(exit.path);
      else exits.push(exit);
    }
    return ends;
  }

  /** Returns the paths that reach the loop's head for the first time. */
  private repeat(
    { body }: StepOf<'loop' | 'each'>,
    entering: Path<State>[],
    round: (paths: Path<State>[]) => Path<State>[],
  ): Path<State>[] {
    const atHead = [];
    for (let fresh = this.visits.newAt(body, entering), rounds = 0; fresh.length > 0; rounds++) {
      atHead.push(...fresh);
      if (this.isNarrow && rounds === NARROW.rounds) break;
      const again = round(fresh).map((path) => path.forgetting(isOfOneRound));
      fresh = this.visits.newAt(body, again);
    }
    return this.distinct(atHead);
  }

  private each(step: StepOf<'each'>, paths: Path<State>[], exits: Exit<State>[]): Path<State>[] {
    const { machine } = this;
    const leave = (path: Path<State>, how: 'end' | 'jump' | 'throw') =>
      machine.leaveEach?.(step, path.state, how).map((state) => path.in(state)) ?? [path];
    const inner: Exit<State>[] = [];
    const begin = (path: Path<State>) => machine.nextRound?.(step, path.state).map((state) => path.in(state)) ?? [path];
    const entering = paths.map((path) =>
      path.in(machine.forget?.(path.state, (location) => location === step.cursor) ?? path.state),
    );
    const atHead = this.repeat(step, entering, (round) => this.run(step.body, flatMap(round, begin), inner));
    for (const { to, path } of inner)
      exits.push(...leave(path, to === 'failure' ? 'throw' : 'jump').map((left) => ({ to, path: left })));
    return flatMap(atHead, (path) => leave(path, 'end'));
  }

  private throwAt(step: StepOf<'throw'>, path: Path<State>, exits: Exit<State>[]): [] {
    const types = step.types.length > 0 ? step.types : undefined;
    const earlier = step.rethrows ? (path.failure ?? this.machine.passedOn?.(path.state)) : undefined;
    if (earlier) return this.raise(path, { ...earlier, types: types ?? earlier.types }, exits);
    const failure = { ...failureOfThrown(this.options.failures, step.types), types };
    return this.raise(path.in(this.machine.thrown?.(step, path.state, failure) ?? path.state), failure, exits);
  }

  /** Splits failing paths into those that a handler catches and those that go on. */
  private offer(
    handler: Handler,
    body: Flow,
    failing: Path<State>[],
  ): { caught: Path<State>[]; passed: Path<State>[] } {
    const [caught, passed]: [Path<State>[], Path<State>[]] = [[], []];
    for (const path of failing) {
      const fits = handler.types.map(
        (type) =>
          (path.failure && clauseCatches(this.options.failures, type, path.failure)) ??
          // `catch (AlreadyBooked e)` is there for the code's own `throw new AlreadyBooked()`.
          (ownTypesThrownIn(body).has(type.name) ? assuming('ownType', false) : undefined),
      );
      const isSure = fits.length === 0 || fits.includes(true);
      const isPossible = isSure || fits.includes(undefined);
      const isNot = isPossible && path.failure?.isNot === undefined ? handler.types[0]?.name : undefined;
      if (!isSure) passed.push(isNot && path.failure ? path.failing({ ...path.failure, isNot }) : path);
      if (!isPossible) continue;
      for (const [holds, after] of handler.filter
        ? this.conditions.decide(handler.filter, path)
        : [[true, path] as const]) {
        (holds ? caught : passed).push(after);
      }
    }
    return { caught, passed };
  }

  private handle(handler: Handler, path: Path<State>, outer: Failure | undefined, exits: Exit<State>[]): Path<State>[] {
    const { machine } = this;
    const { failure } = path;
    const inner: Exit<State>[] = [];
    const entered = failure && machine.caught ? path.in(machine.caught(handler, path.state, failure)) : path;
    const visits = this.visits.within(handler, `${keyOfFailure(failure)} ${keyOfFailure(outer)}`);
    const ends = this.visiting(visits, () => this.run(handler.body, visits.newAt(handler, [entered]), inner));
    const rethrows = this.options.rethrowing?.has(spanKey(handler.at)) ? failure : undefined;
    const survive = (end: Path<State>): Path<State>[] =>
      rethrows
        ? this.raise(end, rethrows, exits)
        : [end.in(machine.survived?.(handler, end.state) ?? end.state).failing(handler.isOfValue ? failure : outer)];
    for (const { to, path: left } of inner)
      exits.push(...(to === 'failure' ? [left] : survive(left)).map((each) => ({ to, path: each })));
    return flatMap(ends, survive);
  }

  private attempt(step: StepOf<'try'>, paths: Path<State>[], exits: Exit<State>[]): Path<State>[] {
    const raised: Exit<State>[] = [];
    const completes = ({ state }: Path<State>) => this.machine.completes?.(step, state) ?? true;
    const ends = this.run(step.body, paths, raised).filter(completes);
    const leaving = raised.filter((exit) => exit.to !== 'failure' && completes(exit.path));
    let failing = this.distinct(pathsTo('failure', raised));
    for (const handler of step.handlers) {
      const { caught, passed } = this.offer(handler, step.body, failing);
      ends.push(...flatMap(this.distinct(caught), (path) => this.handle(handler, path, paths[0]?.failure, leaving)));
      failing = passed;
    }
    leaving.push(...failing.map((path) => ({ to: 'failure' as const, path })));

    for (const to of new Set(leaving.map((exit) => exit.to))) {
      const bound = this.distinct(pathsTo(to, leaving));
      for (const path of bound) {
        const after = step.cleanup.length > 0 ? this.cleanUp(step, { to, path }, exits) : [path];
        for (const each of after) exits.push({ to, path: each });
      }
    }
    return this.run(step.cleanup, this.distinct(ends), exits);
  }

  private cleanUp({ cleanup }: StepOf<'try'>, { to, path }: Exit<State>, exits: Exit<State>[]): Path<State>[] {
    const visits = this.visits.within(cleanup, `${to === 'failure' ? to : idOf(to)} ${keyOfFailure(path.failure)}`);
    return this.visiting(visits, () => this.run(cleanup, [path], exits)).map((after) => after.failing(path.failure));
  }

  /** Paths that go on alike after the activity go through it together. */
  private startAll(step: StepOf<'start'>, paths: Path<State>[]): Path<State>[] {
    const { machine } = this;
    const sequelOf = (path: Path<State>) =>
      `${machine.keyOfStarter?.(step, path.state) ?? ''} ${path.isStopping} ${keyOfFailure(path.failure)} ${keyOfKept(path.kept)}`;
    return flatMap([...groupBy(paths, sequelOf)], ([sequel, alike]) =>
      this.visiting(this.visits.within(step, sequel), () => this.start(step, alike)),
    );
  }

  private start(step: StepOf<'start'>, alike: [Path<State>, ...Path<State>[]]): Path<State>[] {
    const { machine } = this;
    const [before] = alike;
    const failed: Exit<State>[] = [];
    const entering = alike.map((path) => path.in(machine.enterTask?.(step, path.state) ?? path.state));
    const ends = this.run(step.body, entering, failed);
    const leave = (after: Path<State>, failure: KeptFailure | undefined): Path<State> => {
      const state = machine.leaveTask?.(step, before.state, after.state) ?? after.state;
      return after.in(state).keeping(failure).failing(before.failure);
    };
    // A path keeps one failure, and that of a timer must not take the place of the work's.
    const { events, isClosed } = summaryOfStep(step);
    const isTimer =
      isClosed &&
      events.some(({ kind }) => kind === 'wait') &&
      !events.some((event) => 'taint' in event && event.taint);
    const keptBy = ({ kept, failure }: Path<State>) => (isTimer ? kept : failure && { id: step.id, failure });
    // A failure that nobody can wait for ends the process.
    const keeping =
      step.how === 'detached' && !step.id.survivesFailure ? [] : failed.map(({ path }) => leave(path, keptBy(path)));
    // What ends only on shutdown, or loops for ever, is still running when the code after its start does.
    const onlyWaits = !events.some(({ kind }) => kind === 'poll' || kind === 'take') && joinedIn(step.body).size > 0;
    if (
      (ends.length === 0 && (onlyWaits || !repeats(step.body))) ||
      ends.some((path) => !path.isStopping || before.isStopping)
    )
      this.ended.add(this.visits);
    // A failure that was kept before outlasts those that the activity raises and catches within itself.
    const earlier = before.kept && !joinedIn(step.body).has(before.kept.id) ? before.kept : undefined;
    return [
      ...(this.ended.has(this.visits) ? [] : alike),
      // `done <- err`: a failure that is a value outlives the activity, and is the one that the code may pass on.
      ...ends.map((path) => leave(path, earlier ?? path.kept).failing(path.failure)),
      ...keeping,
    ];
  }

  private join(step: StepOf<'join'>, path: Path<State>, exits: Exit<State>[]): Path<State>[] {
    return flatMap(this.machine.joined?.(step, path.state) ?? [{ state: path.state }], ({ state, raises }) => {
      // A signal that tells of a failure keeps it, as a task does.
      const kept = raises ? { id: step.ids.find(isSignal) ?? {}, failure: raises } : path.kept;
      const joined = path.in(state);
      if (!kept || !step.ids.includes(kept.id) || step.how === 'timeout') return [joined];
      if (step.how === 'wait') return this.raise(joined.keeping(undefined), kept.failure, exits);
      return [joined.keeping({ ...kept, hasEnded: true })];
    });
  }
}
