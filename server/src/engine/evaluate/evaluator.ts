import type { Span } from '../../report/span';
import { getOrInsert } from '../../support/memo';
import { masked } from '../../support/secrets';
import { Cell, Region, tick, type Definition } from '../cells';
import { deliverWaitingJobs } from '../concurrency/workers';
import type { Dialect, Host } from '../dialect';
import type { Doubt } from '../doubts';
import type { Extension } from '../extension';
import {
  CallContext,
  type FlowEvent,
  type DoubtEvent,
  type EventKinds,
  type Flow,
  type StartKind,
  type Step,
} from '../../flow/flow';
import type { FunctionDecl, TypeDecl, TypeRef } from '../../ir/ir';
import type { Deferred } from '../library/deferring';
import { substitute, type ProgramIndex } from '../../index/program-index';
import { hasContent, mergeTaints, newLocation, taintOf, type AbstractLocation, type Taint } from '../taint';
import { noTypeArguments, Obj, type Activity, type Closure, type Task, type Value } from '../values';
import { Budget, type CallSiteKind, type EntryKind } from './budget';
import { countOf } from './counting';
import type { Activation, Frame } from './frame';
import { Summaries } from './summaries/summaries';
import { evaluate } from './expressions';
import { branch, execute } from './statements';
import { assignTo, writeMember } from './assignment';
import { cellOf, readMember } from './members';
import { memberByName } from './reflection';
import { copyFields } from './construction';
import { moduleFrameOf } from './modules';
import { callBack, invoke } from './invocation';
import { callMember, callValue } from './calls';
import { callLibrary } from '../library/calls';
import { suppliedArguments } from './injection';
import { waitFor } from '../library/tasks';

const QUOTE_LENGTH = 60;

function quoted(source: string): string {
  const words = source.split(/\s+/, QUOTE_LENGTH + 1);
  const text = masked(words.join(' ').slice(0, 4 * QUOTE_LENGTH));
  return text.length > QUOTE_LENGTH ? `${text.slice(0, QUOTE_LENGTH - 1)}…` : text;
}

/**
 * Evaluates one application abstractly, each statement once (a loop's twice), and records its flow.
 * This class is the state; the functions in this folder move it.
 */
export class Evaluator {
  readonly root = new Region();
  /** What constructors and initializers do, whenever their objects were first needed. */
  readonly prelude: Step[] = [];
  readonly entered = new Set<FunctionDecl>();
  readonly timesEntered = new Map<FunctionDecl, number>();
  /** The calls that are being evaluated, outermost first. */
  readonly activations: Activation[] = [];
  /** Files whose code has been given a record, so that their other functions may finish or lose it. */
  readonly filesWithRecords = new Set<string>();
  /** Functions and files that are followed even when a call passes them nothing of interest. */
  readonly wanted = new Set<FunctionDecl | string>();
  /** Those of the functions that lead to a poll. */
  readonly leadingToPoll = new Set<FunctionDecl>();
  /** The functions that use a client. */
  readonly callSites = new Map<FunctionDecl, CallSiteKind>();
  /** Files whose static functions are wanted, since they register services. */
  readonly setupFiles = new Set<string>();
  readonly budget: Budget;
  readonly summaries = new Summaries();
  readonly instances = new Map<TypeDecl, Obj[]>();
  readonly statics = new Map<TypeDecl, Obj>();
  readonly moduleFrames = new Map<string, Frame>();
  /** The last value made of each nested function. */
  readonly closures = new Map<FunctionDecl, Closure>();
  readonly supplied = new Map<string, Value>();
  /** Evaluated last, so that they see what the rest has built. */
  readonly deferred: Deferred[] = [];
  /** For each file, what stands for the names that nothing declares. */
  readonly undeclared = new Map<string, Map<string, Obj>>();
  private readonly nonConstants = new Map<Span, string>();
  private readonly quotes = new Map<Span, string>();
  readonly host: Host;
  readonly extensions: readonly Extension[];

  frame: Frame;
  /** Some call that leads here is made while a failure is handled. */
  isCallerCatching = false;
  region = this.root;
  steps: Step[] = this.prelude;
  /** In a loop's first pass, which only lets values flow round to its start. */
  isFirstPass = false;
  /** In either pass of a loop, so the code may run many times. */
  isInLoop = false;
  /** For each loop that is being evaluated, the id of an object made at its start. Older objects outlive its rounds. */
  readonly loopStarts: number[] = [];
  /** Tells the rounds of unrolled loops apart, in which the same syntax adds different elements. */
  round = '';
  /** The items worked on since the last one was read, which a save or flush then completes. */
  recentWork: Taint | undefined;
  /** The entry point that is being evaluated has come to a poll. */
  hasPolled = false;
  /** Some entry point has. */
  hasConsumer = false;
  /** What the current one has started. */
  readonly started = new Set<Activity>();
  /** The started activities whose bodies are being evaluated, outermost first. */
  readonly activities: Activity[] = [];

  // Evaluation is recursive, and so are the models. They call each other through these, and not by importing each other.
  readonly evaluate = evaluate.bind(undefined, this);
  readonly execute = execute.bind(undefined, this);
  readonly branch = branch.bind(undefined, this);
  readonly assignTo = assignTo.bind(undefined, this);
  readonly cellOf = cellOf.bind(undefined, this);
  readonly readMember = readMember.bind(undefined, this);
  readonly writeMember = writeMember.bind(undefined, this);
  readonly memberByName = memberByName.bind(undefined, this);
  readonly copyFields = copyFields.bind(undefined, this);
  readonly moduleFrameOf = moduleFrameOf.bind(undefined, this);
  readonly invoke = invoke.bind(undefined, this);
  readonly callBack = callBack.bind(undefined, this);
  readonly callValue = callValue.bind(undefined, this);
  readonly callMember = callMember.bind(undefined, this);
  readonly callLibrary = callLibrary.bind(undefined, this);
  readonly suppliedArguments = suppliedArguments.bind(undefined, this);
  readonly waitFor = waitFor.bind(undefined, this);

  constructor(
    readonly index: ProgramIndex,
    readonly dialect: Dialect,
    extensions: readonly Extension[],
  ) {
    this.budget = new Budget(index.application.checks !== undefined);
    this.host = dialect.host(index.application, index.modules);
    this.extensions = [...extensions, this.host];
    this.frame = this.newFrame({ file: index.application.folder, callContext: new CallContext() });
  }

  /** The first answer that an extension gives. */
  ask<Answer>(question: (extension: Extension) => Answer | undefined): Answer | undefined {
    for (const extension of this.extensions) {
      const answer = question(extension);
      if (answer) return answer;
    }
    return undefined;
  }

  /** The value that an extension gives a name, as a static member of one of these types. */
  constant(owners: readonly { readonly name: string }[], name: string, at: Span): Value | undefined {
    if (owners.length === 0 || this.nonConstants.get(at) === name) return undefined;
    for (const owner of owners) {
      const path = `${owner.name}.${name}`;
      const value = this.ask((each) => each.constant?.(path, this, at));
      if (value) return value;
    }
    this.nonConstants.set(at, name);
    return undefined;
  }

  concrete(type: TypeRef): TypeRef {
    return substitute(this.index.imported(type, this.frame.file), this.frame.typeArgs);
  }

  declarationOf(type: TypeRef): TypeDecl | undefined {
    return this.index.resolve(type, this.frame.file);
  }

  /** The source text, on one line and cut short, to name a thing in the user's words. */
  quote(at: Span): string {
    return getOrInsert(this.quotes, at, () => this.index.modules.derive(at, quoted));
  }

  closureOf(fn: FunctionDecl): Closure {
    const closure = { kind: 'closure', fns: [fn], self: this.frame.self, captured: this.frame } as const;
    this.closures.set(fn, closure);
    return closure;
  }

  emit(step: Step): void {
    this.steps.push(step);
  }

  /** The location that this piece of syntax makes, the same in every pass. */
  locationAt(site: object, purpose: string): AbstractLocation {
    return this.frame.callContext.stable(site, purpose, newLocation);
  }

  emitEvent<Kind extends keyof EventKinds>(kind: Kind, at: Span, details: EventKinds[Kind]): void {
    this.emit({ op: 'event', kind, at, callContext: this.frame.callContext, ...details } as FlowEvent);
  }

  noteEntered(fn: FunctionDecl): void {
    this.entered.add(fn);
    for (const activity of this.activities) (activity.entered ??= new Set()).add(fn);
    this.timesEntered.set(fn, (this.timesEntered.get(fn) ?? 0) + 1);
  }

  /** Notes that evaluation gives up here. */
  doubt(at: Span, doubt: Doubt): void {
    this.emitEvent('doubt', at, doubt);
  }

  /** A doubt for another event to carry. */
  doubtAt(at: Span, doubt: Doubt): DoubtEvent {
    return { op: 'event', kind: 'doubt', at, callContext: this.frame.callContext, ...doubt };
  }

  /** The steps that `run` emits, instead of emitting them. */
  capture(run: () => void): Step[] {
    const outer = this.steps;
    const steps = (this.steps = []);
    run();
    this.steps = outer;
    // A list that has grown keeps spare room, and a copy does not.
    return steps.length > 0 ? steps.slice() : steps;
  }

  /** Evaluates code that may not run. */
  maybe(run: () => void): { flow: Step[]; region: Region } {
    const outer = this.region;
    const region = (this.region = new Region(outer));
    const flow = this.capture(run);
    for (let open: Region | undefined = this.region; open && open !== outer; open = open.parent) open.state = 'closed';
    this.region = outer;
    return { flow, region };
  }

  /** Evaluates code of which exactly one part runs. Each part says whether control goes on after it. */
  alternatives(parts: readonly (() => boolean)[]): { flows: Flow[]; goesOn: boolean } {
    const since = tick();
    const results = parts.map((part) => {
      let goesOn = true as boolean;
      const { flow, region } = this.maybe(() => (goesOn = part()));
      region.state = 'hidden';
      return { flow, region, goesOn };
    });
    for (const { region } of results) region.state = 'closed';
    const [first, ...others] = results.filter((result) => result.goesOn).map((result) => result.region);
    if (first && others.length === 0) first.state = 'merged';
    for (const cell of first?.assigned ?? []) {
      if (others.every((other) => other.assigned?.has(cell))) cell.assignedOnEveryPath(this.region, since);
    }
    return { flows: results.map((result) => result.flow), goesOn: first !== undefined };
  }

  /** Evaluates a loop's body, after a first pass that lets it see what earlier rounds assigned. */
  repeatedly(run: () => void, needsFirstPass = true): Step[] {
    const { isInLoop } = this;
    this.isInLoop = true;
    this.loopStarts.push(new Obj().id);
    if (!this.isFirstPass && needsFirstPass) {
      this.isFirstPass = true;
      this.budget.forFirstPass(() => this.maybe(run));
      this.isFirstPass = false;
    }
    const { flow } = this.maybe(run);
    this.loopStarts.pop();
    this.isInLoop = isInLoop;
    return flow;
  }

  /** Each piece of work makes a new `recentWork`, by which callers see that some was done. */
  noteWork(taint: Taint | undefined): void {
    if (hasContent(taint)) this.recentWork = { ...(mergeTaints([this.recentWork, taint]) ?? taint) };
  }

  /** Starts `run` beside the current code: as a new activity, or as a further part of `continued`. */
  start(at: Span, name: string, how: StartKind, run: () => Value, continued?: Activity): Task {
    const { frame, isInLoop } = this;
    const id =
      continued ??
      frame.callContext.stable<Activity>(at, `task ${name}`, () => ({ startedAs: { at, name, how }, isInLoop }));
    this.started.add(id);
    id.isForOneBatch = this.hasPolled && id.isInLoop;
    if (!continued) id.rerun = () => void this.inFrame(frame, run);
    const earlier = this.recentWork;
    let result: Value | undefined;
    this.activities.push(id);
    const body = this.capture(() => (result = run()));
    id.body = continued?.body?.concat(body) ?? body;
    this.activities.pop();
    this.emit({ op: 'start', id, body, name, how, at, callContext: this.frame.callContext });
    if (id.takesFrom) deliverWaitingJobs(this, id);
    const worked = this.recentWork === earlier ? undefined : this.recentWork;
    const taint = mergeTaints([taintOf(result), worked]);
    return { kind: 'task', ids: [id], result: result as Value, taint: taint && { ...taint, isOutcome: true } };
  }

  assign(
    cell: Cell,
    value: Value,
    definition: Pick<Definition, 'site' | 'at' | 'valueAt' | 'keyAt' | 'isBound'>,
  ): void {
    const { site, at, valueAt, keyAt, isBound } = definition;
    cell.define({ site, at, valueAt, keyAt, isBound, value, region: this.region });
    const { isReset, amount } = countOf(value);
    this.emit({
      op: 'set',
      cell: cell.identity,
      site,
      assignedAt: at,
      assignedIn: this.frame.callContext,
      isReset,
      amount,
    });
  }

  /** A loop's head tests what a call gave in the first pass, so the callee's cells are the same in every pass. */
  cellAt(callContext: CallContext, site: object, type?: TypeRef): Cell {
    const cell = new Cell(this.region, type);
    cell.identity = callContext.stable(site, 'cell', () => cell);
    return cell;
  }

  newFrame(parts: Pick<Frame, 'file' | 'callContext'> & Partial<Frame>): Frame {
    const { file, callContext, fn, owner, self, captured, typeArgs = noTypeArguments, distance = 0 } = parts;
    const result = fn ? this.cellAt(callContext, fn) : new Cell(this.region);
    return {
      file,
      callContext,
      fn,
      owner,
      self,
      captured,
      typeArgs,
      distance,
      result,
      hasUnparsed: fn !== undefined && this.index.modules.module(fn.at.file)?.unparsed !== undefined,
      variables: new Map(),
      targets: [],
      catching: 0,
      returns: 0,
    };
  }

  inFrame<Result>(frame: Frame, run: () => Result): Result {
    const { frame: outer, isCallerCatching } = this;
    this.isCallerCatching ||= outer.catching > 0;
    this.frame = frame;
    const result = run();
    this.frame = outer;
    this.isCallerCatching = isCallerCatching;
    return result;
  }

  /** Runs initialization that happened before the current code, whenever it turns out to be needed. */
  earlier<Result>(file: string, run: () => Result): Result {
    return this.budget.forInitializer(() => this.outside(file, run));
  }

  private outside<Result>(file: string, run: () => Result): Result {
    const { region, steps, isFirstPass, isInLoop, recentWork } = this;
    Object.assign(this, { region: this.root, steps: this.prelude, recentWork: undefined });
    this.isFirstPass = this.isInLoop = false;
    const result = this.inFrame(this.newFrame({ file, callContext: new CallContext() }), run);
    Object.assign(this, { region, steps, isFirstPass, isInLoop, recentWork });
    return result;
  }

  /** Evaluates an entry point, which nothing that can be seen calls. */
  entry(file: string, kind: EntryKind, run: () => void): Flow {
    this.hasPolled = false;
    this.started.clear();
    return this.budget.forEntry(kind, () => this.outside(file, () => this.capture(run)));
  }
}
