import { effectTableOf } from '../../models/effects';
import type { EventOf, StepOf } from '../../flow/flow';
import { lastName, nodesIn } from '../../ir/walk';
import { objectsIn, objectsOf, optionsOf, textOf, type Obj } from '../../engine/values';
import { contains, type Span } from '../../report/span';
import { once, memoizeWeak } from '../../support/memo';
import type { Evaluated } from '../application';
import { argumentsOf, contentsOf, declaredFieldsOf } from './contents';
import { operationsAround, type Operation } from './operations';
import { conditionsOn, flagsOf, isInCatch, isOp, isWithin, jumpsPast, outwards, type Site } from './sites';
import { eventId, idempotencyKey } from './vocabulary';

export type Output = Site<EventOf<'send' | 'call'>>;

/** An event id or idempotency key that is drawn anew on the way to a call that passes it on. */
export interface FreshId {
  readonly label: string;
  /** The call that draws it, or the creation of an object that draws its own. */
  readonly at: Span;
  readonly draw?: Site<EventOf<'note' | 'call'>>;
}

const namesEvent = (label: string) => eventId.test(label) || idempotencyKey.test(label);

/** Objects of a class that gives its id a fresh value, unless the code assigns one. */
function selfNamed(objects: readonly Obj[], { step }: Output, { index }: Evaluated): FreshId[] {
  // A copy keeps the id of its original.
  const isBuiltAnew = ({ at }: Obj) =>
    step.callContext.chain.some(
      ({ fn }) =>
        fn &&
        at &&
        contains(fn.at, at) &&
        nodesIn(fn.body?.()).some((node) => node.kind === 'new' && node.at === at && !node.from),
    );
  const built = objects.filter((each) => each.decl && isBuiltAnew(each));
  return built.flatMap((object) =>
    declaredFieldsOf(object, index)
      .filter(({ name }) => namesEvent(name))
      .flatMap((field) => {
        const { at } = object;
        const rows = effectTableOf(field.at.file)?.calls.filter(({ role }) => role === 'newId') ?? [];
        const isDrawn = () =>
          nodesIn(field.initial?.()).some(
            (node) => node.kind === 'call' && rows.some(({ name }) => name.test(lastName(node.callee) ?? '')),
          );
        const isAssigned = object.fields
          .get(field.name)
          ?.reaching()
          .definitions.some((each) => each.at !== field.at);
        return at && !isAssigned && isDrawn() ? { label: field.name, at } : [];
      }),
  );
}

const idOperationsIn = memoizeWeak((operations: readonly Operation[]) =>
  operations.filter(({ role }) => role === 'newId' || role === 'attach' || role === 'remember'),
);

export function freshIdsIn(output: Output, application: Evaluated): FreshId[] {
  const earlier = idOperationsIn(operationsAround(output, application)).filter(({ site }) => site.order < output.order);
  const contents = contentsOf(argumentsOf(output.step.call));
  const objects = objectsIn(contents.map(({ value }) => value));
  const locations = once(() => new Set([...objects, ...objectsOf(output.step.call.receiver)]));
  const attached = earlier.flatMap(({ role, call: { args, receiver } }) => {
    const [name, value] = args;
    const isOnThis = objectsOf(receiver).some(
      (each) => locations().has(each) || (each.parent && locations().has(each.parent)),
    );
    return (role === 'attach' || role === 'remember') && value && isOnThis ? { label: textOf(name), value } : [];
  });
  const labelled = [...contents, ...attached].filter(({ label }) => label !== undefined && namesEvent(label));
  const drawn = labelled.flatMap(({ label = '', value }) => {
    const [only, ...others] = optionsOf(value);
    if (only?.kind !== 'object' || only.home || others.length > 0) return [];
    // One helper may draw several ids. Where the first is drawn too late, all are.
    const draw = earlier.find(({ role, call }) => role === 'newId' && call.at === only.randomAt);
    return draw && conditionsOn(draw.site, output).length === 0 ? { label, at: draw.call.at, draw: draw.site } : [];
  });
  return [...drawn, ...selfNamed(objects, output, application)];
}

/** Whether the object or the draw is made in code that `scope` runs on the way to the output. */
export function isMadeIn(
  { at, draw }: FreshId,
  scope: { at: Span; holds(site: Site): boolean },
  output: Output,
): boolean {
  if (draw) return scope.holds(draw);
  const { chain } = output.step.callContext;
  const entered = chain.findIndex((callContext) => callContext.at && contains(scope.at, callContext.at));
  return contains(scope.at, at) || (entered >= 0 && chain.slice(entered).some(({ fn }) => fn && contains(fn.at, at)));
}

/** The loop goes round again after a failure of the output, and ends once that has succeeded. */
function retries(loop: Site<StepOf<'loop' | 'each'>>, output: Output): boolean {
  const inside = loop.round.filter((site) => isWithin(site, loop));
  const attempt = outwards(output)
    .filter(isOp('try'))
    .find((site) => site.step.handlers.length > 0 && isWithin(site, loop));
  // A loop that reads a record in between is on to the next one.
  if (!attempt || loop.round !== output.round) return false;
  const onSuccess = (site: Site) => site.order > output.order && isWithin(site, attempt) && !isInCatch(site);
  const flags = inside
    .filter(isOp('set'))
    .filter((site) => onSuccess(site) && conditionsOn(site, output).length === 0)
    .map(({ step }) => step.cell);
  const asksFlag = (site: Site) => isOp('branch')(site) && flags.some((flag) => flagsOf(site.step).has(flag));
  return inside.filter(isOp('jump')).some((jump) => {
    const conditions = conditionsOn(jump, output);
    const isAfterSuccess = conditions.length > 0 ? conditions.every(asksFlag) : jump.order > output.order;
    return isAfterSuccess && jumpsPast(jump.step, loop);
  });
}

export interface Retry {
  readonly at: Span;
  holds(site: Site): boolean;
}

/** The loops and retry policies that run an output again, outermost first. */
export function retriesAround(output: Output, application: Evaluated): Retry[] {
  const loops = outwards(output)
    .filter(isOp('loop', 'each'))
    .filter((loop) => retries(loop, output))
    .map((loop) => ({ at: loop.step.at, holds: (site: Site) => isWithin(site, loop) }));
  const policies = operationsAround(output, application).flatMap(({ role, call }) => {
    const callback = role === 'retry' ? output.step.callContext.chain.find(({ at }) => at === call.at) : undefined;
    const holds = ({ step }: Site) =>
      'callContext' in step && step.callContext.chain.some((callContext) => callContext === callback);
    return callback ? { at: call.at, holds } : [];
  });
  return [...loops.reverse(), ...policies];
}
