import { literal, type Closure } from '../../../engine/values';
import type { ProgramIndex } from '../../../index/program-index';
import type { TypeRef } from '../../../ir/ir';
import { nodesIn } from '../../../ir/walk';
import type { Span } from '../../../report/span';
import type { FailurePolicy } from '../../model/hosted/behaviour';
import type { Project, SetupCall, Stage } from '../../model/hosted/description';
import type { Given, Layer } from '../../model/hosted/layers';
import { confluentDotnet } from '../confluent-dotnet';
import type { ClientProfile } from '../profile';
import { headOf } from './places';
import { closuresIn } from '../../../engine/contents';

/** What KafkaFlow and MassTransit have in common: both are set up by builders, and run a pipeline for each record. */

/** They turn the client's own storing and committing off. */
export const commitsByItself: ClientProfile['mechanics'] = () => ({
  autoCommit: 'off',
  storesOnHandOver: false,
  storeThrows: false,
});

/** The types that a call names: `Add<Audit>()`, or `Add(typeof(Audit))`. */
export const typesIn = ({ call }: SetupCall): TypeRef[] => [
  ...call.typeArgs,
  ...call.args.flatMap((arg) => (arg.kind === 'type' ? arg.type : [])),
];

/** A builder's call as a setting: its first argument, or the value that the call itself stands for. */
export function asSetting(setup: SetupCall | undefined, meaning?: string | number | boolean): Given | undefined {
  const value = meaning === undefined ? setup?.call.args[0] : literal(meaning, setup?.at);
  return (
    setup && value && { value, at: meaning === undefined ? setup.call.syntax[0]?.value.at : setup.at, keyAt: setup.at }
  );
}

/** The settings that a `ConsumerConfig` gives, less those that the framework overwrites. A file may spell them in any case. */
export function consumerConfigOf(project: Project, config: Given): Layer {
  const layer = project.membersOf(config);
  const names = confluentDotnet.settings
    .filter(({ side, key }) => side === 'consumer' && !/^(?:enable\.auto|auto\.commit)/.test(key))
    .map(({ key, property = key }) => {
      const written = [...layer.entries.keys()].find(
        (name) => name === key || name.toLowerCase() === property.toLowerCase(),
      );
      return [written ?? property, written === key ? key : property] as const;
    });
  return layer.only(Object.fromEntries(names));
}

/** `Handle<Exception>()` or `Handle(_ => true)`, as against one that picks some failures. */
export function handlesAll(setup: SetupCall): boolean {
  const [predicate] = closuresIn(setup.call.args);
  const results = nodesIn(predicate?.fns[0]?.body?.()).flatMap((node) =>
    node.kind === 'return' ? (node.value ?? []) : [],
  );
  const isAlways =
    !predicate || (results.length > 0 && results.every((each) => each.kind === 'literal' && each.value === true));
  const types = typesIn(setup);
  return isAlways && (types.length === 0 ? predicate !== undefined : types.some(({ name }) => name === 'Exception'));
}

export const unseenStage = ({ name, at }: SetupCall, what = `what ${name} does with a failure`): Stage => ({
  unseen: { at, what },
});

/** Past the outermost retry, a failure is logged and its record passed. Code further out can at most keep that record. */
export function withPolicy(stages: readonly Stage[], skipAt: Span): { stages: Stage[]; onFailure: FailurePolicy } {
  const place = stages.findIndex((stage) => !('unseen' in stage));
  const first = stages[place];
  if (!first || !('retries' in first)) return { stages: [...stages], onFailure: { does: 'skip', at: skipAt } };
  const { at, attempts } = first.retries;
  return {
    stages: stages.slice(place + 1),
    onFailure: attempts === Infinity ? { does: 'retry', at } : { does: 'giveUp', at, attempts },
  };
}

export const afterRetries = (policy: FailurePolicy): string =>
  `After ${policy.does === 'giveUp' && policy.attempts ? `${policy.attempts} failures` : 'its retries'}`;

/** A handler's verdict goes on its method, or on its class if it inherits that. */
export function placeOf(project: Project, { fns: [fn], self }: Closure): Span | undefined {
  const isInherited = fn?.owner && self?.decl && project.index.whole(fn.owner) !== self.decl;
  const at = isInherited ? self.decl?.at : fn?.at;
  return at && headOf(project, at);
}

export const opens = ({ modules }: ProgramIndex, file: string, namespace: string): boolean =>
  modules.module(file)?.uses.includes(namespace) === true;
