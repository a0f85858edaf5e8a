import { textOf, type Closure } from '../../../../engine/values';
import type { Output, Project, SetupCall } from '../../../model/hosted/description';
import { textsOf } from '../../../model/hosted/layers';
import type { Operator } from '../../../model/hosted/operators';

/** Reads the operators of a Kafka Streams topology from the calls on its builder. */

export const sourceCalls = ['stream', 'table', 'addSource'];
/** Their callbacks are given a branch, and go on building from it. */
export const branchCalls = ['withConsumer', 'withFunction'];

const takesSupplier = /^(?:process(?:Values)?|(?:flatT|t)ransform(?:Values)?|addProcessor)$/;
const givesResult = /^(?:map|flatMap|join|leftJoin|outerJoin|aggregate|reduce|(?:flatT|t)ransform)/;
/** What a method reference is given, where that is not a key and a value. */
const arities: Readonly<Record<string, number | undefined>> = { mapValues: 1, flatMapValues: 1, aggregate: 3, to: 3 };
/** These only describe the topology, or make a first value. */
const takesNoRecord = /^(?:build|describe|addStateStore|forEach|get)$/;

export interface Topology {
  readonly topics: readonly string[];
  readonly operators: readonly Operator[];
  /** Names a part whose code cannot be seen. */
  readonly unseen?: string;
}

export const builderOf = (call: SetupCall): SetupCall => call.parent ?? call;

/** The builder's calls, and those in its branches, each with the call that feeds it. */
function callsOn(
  project: Project,
  builder: SetupCall,
  feeder?: SetupCall,
): (readonly [SetupCall, SetupCall | undefined])[] {
  return builder.inner.flatMap((call) => {
    const given = call.call.args.flatMap((arg) => project.callsGiving(arg)).map(builderOf);
    const branches = given.filter(({ name }) => branchCalls.includes(name));
    return [[call, call.on ?? feeder] as const, ...branches.flatMap((branch) => callsOn(project, branch, call))];
  });
}

function processorOf(project: Project, { call, at }: SetupCall): Closure | undefined {
  const supplier = call.args.map((arg) => project.functionIn(arg, 'get')).find(Boolean);
  const processor = supplier && project.callAtStart(supplier, [], at);
  // A processor that is a lambda has no `init`.
  const init = processor?.kind === 'closure' ? undefined : project.functionIn(processor, 'init');
  if (init) project.resultOf(init, at);
  return project.functionIn(processor, 'process', 'transform');
}

function functionsOf(project: Project, setup: SetupCall): (Closure | undefined)[] {
  const { name, call } = setup;
  if (takesSupplier.test(name)) return [processorOf(project, setup)];
  // The first function of `aggregate` makes the empty aggregate.
  const args = takesNoRecord.test(name)
    ? []
    : call.args.slice(name === 'aggregate' && call.args[1]?.kind === 'closure' ? 1 : 0);
  return args.flatMap((arg) => project.functionIn(arg, 'apply', 'test', 'extract') ?? []);
}

function topicsOf({ name, call: { args } }: SetupCall): string[] {
  const texts = args.flatMap(textsOf);
  // `addSource` starts with the name of its node.
  return name === 'addSource' ? texts.slice(1) : textsOf(args[0]);
}

export function topologyOf(
  project: Project,
  builders: readonly SetupCall[],
  outputTo: (topic?: string) => Output,
): Topology {
  const calls = builders.flatMap((builder) => callsOn(project, builder));
  const operators: Operator[] = [];
  const lastOf = new Map<SetupCall | undefined, Operator | undefined>();
  let unseen: string | undefined;
  for (const [setup, feeder] of calls) {
    const { name, at, call } = setup;
    let after = lastOf.get(feeder);
    for (const runs of functionsOf(project, setup)) {
      if (!runs) unseen ??= `the processor that ${name} is given`;
      const [only, overload] = runs?.fns ?? [];
      const takes = overload
        ? Array.from({ length: arities[name] ?? 2 }, () => undefined)
        : only?.params.map(({ type }) => type);
      operators.push((after = { at, name, after, runs, takes, passes: givesResult.test(name) ? 'result' : undefined }));
    }
    const topic = name === 'addSink' ? call.args[1] : /^(?:to|through)$/.test(name) ? call.args[0] : undefined;
    if (topic) operators.push({ at, name, after, output: outputTo(textOf(topic)) });
    lastOf.set(setup, after);
  }
  const sources = calls
    .map(([call]) => call)
    .filter(({ name }) => sourceCalls.includes(name) || name === 'globalTable');
  return { topics: [...new Set(sources.flatMap(topicsOf))], operators, unseen };
}
