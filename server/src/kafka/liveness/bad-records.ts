import { functionsUsing } from '../../index/callers';
import { objectsOf, optionsOf, type Value } from '../../engine/values';
import type { FlowEvent, Step } from '../../flow/flow';
import type { FunctionDecl } from '../../ir/ir';
import { ancestorsOf } from '../../ir/parents';
import { lastName, nodesIn, type IrNode } from '../../ir/walk';
import { contains, type Span } from '../../report/span';
import { flagsOf, isWithin, sitesOf } from '../effects/sites';
import type { Evaluated } from '../application';
import type { BadRecords } from '../clients/checks/checks';
import type { Consumer } from '../consumer/consumer';
import { nameOfValue } from '../effects/contents';
import { onwardsFrom } from '../effects/onwards';
import { parsingCall } from '../effects/vocabulary';
import { handOversIn } from '../hand-overs';
import type { WrittenSetting } from '../model/settings';
import { catchersOf, stepsIn, throwsIn, type Catch } from '../reactions';

/** A record on which a client's own deserializer fails, and at which that client then stays. */

export interface Parser {
  readonly field: 'key' | 'value';
  readonly name: string;
  readonly at: Span;
  /** Absent where the code gives the client an object. */
  readonly written?: WrittenSetting;
}

/** `JsonDeserializer.class.getName()` is named by what it is made from. */
function classNamesOf(value: Value): string[] {
  const sources = objectsOf(value).flatMap(({ home, inputs = [], parent }) => (home ? [] : [...inputs, parent ?? []]));
  const names = [value, ...sources.flat()].map((each) => nameOfValue(each).replace(/\.class(?:\.\w+)*$/, ''));
  return names.map((name) => name.split('.').at(-1) ?? '');
}

function letsFailureOut(fn: FunctionDecl): boolean {
  const throws = (node: IrNode) => nodesIn(node).some(({ kind }) => kind === 'throw');
  const isSwallowed = (node: IrNode) =>
    ancestorsOf(fn, node).some(
      (outer) =>
        outer.kind === 'try' && contains(outer.body.at, node.at) && outer.catches.some(({ body }) => !throws(body)),
    );
  const isParse = (node: IrNode) => node.kind === 'call' && parsingCall.test(lastName(node.callee) ?? '');
  return nodesIn(fn.body?.()).some((node) => (node.kind === 'throw' || isParse(node)) && !isSwallowed(node));
}

/** A class of the workspace is judged by its body, and a library's by its name. */
function parses(name: string, { parsers }: BadRecords, { index }: Evaluated): boolean {
  const declared = index.filesWith(name).flatMap((file) => index.modules.module(file)?.types ?? []);
  const own = name ? declared.find((type) => type.name === name) : undefined;
  if (!own) return parsers.test(name);
  const methods = index.methods(own, 'deserialize').filter(({ body }) => body);
  if (methods.length === 0)
    return index.lineage(own).some(({ bases }) => bases.some((base) => parsers.test(base.name)));
  // The client calls the overload with the most parameters, which may catch what another throws.
  const [called] = methods.toSorted((a, b) => b.params.length - a.params.length);
  return called !== undefined && letsFailureOut(called);
}

export function parserOf({ client }: Consumer, facts: BadRecords, application: Evaluated): Parser | undefined {
  const { settings, origin } = client;
  for (const field of ['value', 'key'] as const) {
    const given = origin.deserializers?.[field];
    const all = given ? [] : settings.written.filter(({ name }) => name === `${field}.deserializer`);
    // A hidden container factory or a config server may overrule a settings file.
    if (!given && (!settings.config || settings.config.unseen !== undefined)) continue;
    const values = given ? [given.value] : all.map(({ definition }) => definition.value);
    const names = values
      .flatMap(optionsOf)
      .map((value) => classNamesOf(value).find((name) => parses(name, facts, application)));
    const [name, written] = [names.at(-1), all.at(-1)];
    const at = given?.at ?? written?.definition.valueAt;
    if (name !== undefined && at && !names.includes(undefined)) return { field, name, at, written };
  }
  return undefined;
}

/** The application has code for such a record in a place that a framework calls. */
export function hasOwnRemedy({ remedies = [] }: BadRecords, { index }: Evaluated): boolean {
  return remedies.some(([first = '', ...others]) =>
    index.filesWith(first).some((file) => others.every((word) => functionsUsing(index, file, [word]).length > 0)),
  );
}

/** The catch clause after which the loop polls again, with nothing done to get past the record. */
export function futileRetryOf(consumer: Consumer, { raises }: BadRecords, application: Evaluated): Catch | undefined {
  const poll = sitesOf(application).get(consumer.poll);
  const catchers = poll ? catchersOf(poll, { class: 'read', types: raises }, application.failures) : [];
  const caught = catchers.at(-1);
  if (!poll || !caught || throwsIn(caught.handler.body)) return undefined;
  const { attempt, handler } = caught;
  const { steps, repeated } = onwardsFrom(attempt, consumer.loop.entryFlow.flow, handler.body);
  const loop = repeated.find((each) => each.step.op === 'loop' && isWithin(poll, each));
  const handOvers: FlowEvent[] = handOversIn(application).map(({ event }) => event);
  const loopFlags = [...steps].flatMap((step) => (step.op === 'branch' ? [...flagsOf(step)] : []));
  const isWayOut = (step: Step) => {
    // `running = false`, and a count of failures that ends the loop.
    if (step.op === 'set') return loopFlags.includes(step.cell);
    if (step.op !== 'event') return false;
    return ['seek', 'stop', 'doubt'].includes(step.kind) || handOvers.includes(step);
  };
  return loop && !catchers.flatMap((each) => stepsIn(each.handler.body)).some(isWayOut) ? caught : undefined;
}
