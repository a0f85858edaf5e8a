import { consumerSetups, frameworks, type ConsumerSigns, type Framework } from '../../kafka/clients/frameworks';
import { sourceKindOf } from '../../frontends/catalog';
import { isApplicationSettings, readSettings } from '../../frontends/java/settings-files';
import type { Application, Modules } from '../../engine/dialect';
import type { Module } from '../../ir/ir';
import { functionsOf, lastName, nodesIn } from '../../ir/walk';
import { holdsAny } from '../../index/text-search';
import type { Span } from '../../report/span';
import { distinctBy } from '../../support/groups';
import { memoizeWeak } from '../../support/memo';

/** Consumers that are written with a framework that Oncewise does not model. */

/** Text searches spare most files from being parsed, and most functions from being lowered. */
export const mayUseFramework = holdsAny(
  frameworks.flatMap(({ namespace, sharedImport }) => [namespace, sharedImport ?? namespace]),
);

export const maySetUpConsumer = holdsAny(
  consumerSetups.flatMap(({ calls, creations, bases, annotations, parameters }) =>
    [calls, creations, bases, annotations, parameters].flatMap((names) => names ?? []),
  ),
);

const setupTestOf = memoizeWeak(({ calls = [], creations = [] }: ConsumerSigns) =>
  holdsAny([...calls, ...creations].flatMap((name) => [`${name}(`, `${name} (`, `${name}<`])),
);

const wordTestOf = memoizeWeak((framework: ConsumerSigns) => {
  const { bases = [], annotations = [], parameters = [], sign } = framework;
  const hasWord = holdsAny([...bases, ...annotations, ...parameters]);
  return (text: string) => (setupTestOf(framework)(text) || hasWord(text)) && (sign?.test(text) ?? true);
});

/** Those that one of its files imports for all the others. */
export function sharedFrameworksOf({ files }: Application, modules: Modules): Framework[] {
  const importers = files.filter((file) => modules.passes(file, mayUseFramework));
  return frameworks.filter(
    ({ sharedImport }) => sharedImport && importers.some((file) => modules.has(file, sharedImport)),
  );
}

/** The frameworks that a file may use: those that it imports, and `shared`, which its application imports for it. */
export function frameworksIn(file: string, modules: Modules, shared: readonly Framework[]): Framework[] {
  if (!sourceKindOf(file))
    return isApplicationSettings(file) && modules.has(file, 'afka') ? frameworks.filter(({ setting }) => setting) : [];
  const isImported = (framework: Framework) =>
    modules.has(file, framework.namespace) &&
    modules.passes(file, wordTestOf(framework)) &&
    modules.module(file)?.uses.some((used) => used.startsWith(framework.namespace));
  const own = modules.passes(file, mayUseFramework) ? frameworks.filter(isImported) : [];
  return distinctBy([...own, ...shared], (each) => (each.sharedImport ? each.name : each));
}

function consumersInModule(module: Module, text: string, framework: ConsumerSigns): Span[] {
  const { calls = [], bases = [], annotations = [], creations = [], parameters = [] } = framework;
  const functions = functionsOf(module);
  const handlers = module.types.filter((type) => type.bases.some((base) => bases.includes(base.name)));
  const marks = [...functions, ...module.types].flatMap((each) =>
    (each.annotations ?? []).filter(({ name }) => annotations.includes(name)),
  );
  const given = functions.flatMap(({ params }) => params.filter(({ type }) => parameters.includes(type?.name ?? '')));
  const maySetUp = ({ at }: { readonly at: Span }) => setupTestOf(framework)(text.slice(at.start, at.end));
  const nodes = [
    ...functions.filter(maySetUp).flatMap((fn) => nodesIn(fn.body?.())),
    ...module.types.flatMap(({ fields }) => fields.filter(maySetUp).flatMap((field) => nodesIn(field.initial?.()))),
  ];
  const setups = nodes
    .flatMap((node) => (node.kind === 'call' && calls.includes(lastName(node.callee) ?? '') ? node.callee.at : []))
    .map((at) => ({ ...at, start: at.end - 1 }));
  const created = nodes.filter((node) => node.kind === 'new' && creations.includes(node.type?.name ?? ''));
  return [...setups, ...[...handlers, ...marks, ...given, ...created].map(({ at }) => at)];
}

/** Where a file sets up a consumer in the framework's way. */
export function consumersIn(file: string, modules: Modules, framework: ConsumerSigns): Span[] {
  if (!sourceKindOf(file)) {
    const properties = readSettings(file, modules.text(file)).flat();
    return properties.flatMap(({ name, keyAt }) => (framework.setting?.test(name) ? keyAt : []));
  }
  const module = modules.passes(file, wordTestOf(framework)) ? modules.module(file) : undefined;
  return module ? consumersInModule(module, modules.text(file), framework) : [];
}
