import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { unwrittenCall } from '../../../engine/extension';
import { guarded, raiseAgain } from '../../../engine/library/failures-as-values';
import { runUnder } from '../../../engine/policies/strategies';
import { isNull, literal, nothing, type Closure, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import type { Recovery, Stage } from './description';
import type { HandlerArguments, StageParts } from './handler-arguments';
import { runOperators } from './operators';
import type { Outputs } from './outputs';
import type { Platform } from './project';
import { mapChoice, oneOf } from '../../../engine/choices';

const goOn = () => true;

/** Runs what a framework puts around a handler, and the handler, for one round. */
export class Pipeline {
  constructor(
    private readonly ev: Evaluator,
    private readonly platform: Platform,
    private readonly outputs: Outputs,
    private readonly given: HandlerArguments,
    private readonly at: Span,
  ) {}

  /** Gives the handler's result. That is a task only where the framework does not wait for it. */
  run([stage, ...rest]: readonly Stage[]): Value {
    if (!stage) return nothing;
    const { ev, at } = this;
    if ('operators' in stage)
      return runOperators(ev, stage.operators, this.given, this.outputs, (target, args) => this.callWith(target, args));
    const { args } = stage;
    const next = () => this.run(rest);
    if ('middleware' in stage) return this.runAround(stage.middleware, args, rest);
    if ('retries' in stage)
      return runUnder(ev, [{ does: 'retry', handles: [], given: [], ...stage.retries }], at, next);
    if ('recovers' in stage)
      return this.guard(stage.recovers, next, (failure) => void this.recover(stage.recovers, { args, failure }));
    if ('unseen' in stage) {
      const { at: place, what: subject } = stage.unseen;
      return this.guard(
        stage.unseen,
        next,
        () => (ev.doubt(place, { reason: 'setting', subject }), raiseAgain(ev, place)),
      );
    }

    const [only, other] = stage.handlers;
    if (only && !other && rest.length === 0) return this.runToEnd(only, { args });
    const results: Value[] = [];
    const { flows } = ev.alternatives(
      stage.handlers.map((handler) => () => (results.push(ev.waitFor(this.runToEnd(handler, { args }))), true)),
    );
    if (only) ev.emit({ op: 'either', options: flows });
    return rest.length > 0 ? next() : oneOf(results);
  }

  private runAround(middleware: Closure, args: StageParts['args'], rest: readonly Stage[]): Value {
    const {
      ev,
      at,
      platform: { streams },
    } = this;
    let hasGoneOn = rest.length === 0;
    const next = () => ((hasGoneOn = true), this.run(rest));
    const start = () =>
      streams && args?.includes('nextAsStream')
        ? streams.deferring(next, at)
        : ev.start(at, 'the rest of the pipeline', 'task', () => ev.waitFor(next()));
    const result = this.runToEnd(middleware, { args, next: start });
    if (hasGoneOn) return result;
    // In `new Observable((subscriber) => next.handle().subscribe(subscriber))`, the handler runs out of sight.
    ev.doubt(middleware.fns[0]?.at ?? at, {
      reason: 'setting',
      subject: `how ${middleware.self?.type?.name ?? 'a middleware'} runs the handler`,
    });
    return next();
  }

  private call(target: Closure, parts: StageParts): Value {
    return this.callWith(target, this.given.for(target, parts));
  }

  private callWith(target: Closure, args: readonly Value[]): Value {
    const { ev, at } = this;
    const call = () => ev.callBack(target, args, at);
    return this.platform.around?.(ev, target, args, at, call) ?? call();
  }

  private runToEnd(target: Closure, parts: StageParts): Value {
    const result = this.call(target, parts);
    return this.given.consumer.behaviour.dropsResult ? result : this.finish(target, result);
  }

  private finish({ fns: [fn] }: Closure, result: Value): Value {
    const { ev, at } = this;
    // The failure of `return Task.FromException(…)` is raised at the function that returns it.
    const value = ev.inFrame({ ...ev.frame, fn }, () => ev.waitFor(result));
    return this.platform.streams?.finish(ev, value, this.given.consumer.behaviour.streams, at) ?? value;
  }

  private guard({ at, types, remedy }: Recovery, next: () => Value, onFailure: (failure: Value) => void): Value {
    let result: Value = nothing;
    guarded(this.ev, at, () => (result = next()), onFailure, types, remedy);
    return result;
  }

  private recover({ at, by, passesOn, redelivers }: Recovery, parts: StageParts): void {
    const { ev } = this;
    const passOn = () => raiseAgain(ev, at);
    if (redelivers)
      this.given.act({ does: 'redeliver' }, undefined, { ...unwrittenCall('the seek', at), isImplicit: true });
    if (!by) return;
    const result = this.call(by, parts);
    if (passesOn === 'nothingAtOnce') {
      // In `return logger.error(failure)`, outside code most likely gives nothing back.
      const isNothing = (option: Value) =>
        isNull(option) || (option.kind === 'object' && !option.home && !this.platform.streams?.has(option));
      ev.branch(
        mapChoice(result, (option) => literal(isNothing(option))),
        passOn,
        goOn,
      );
    }
    const value = this.finish(by, result);
    if (passesOn === 'false') ev.branch(value, goOn, passOn);
  }
}
