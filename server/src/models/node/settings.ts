import { posix } from 'node:path';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import { namesOf } from '../../engine/library/table';
import { Obj, objectsOf, textOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { fileAt, settingsBehind, settingsIn, valueOfSettings } from '../../settings/loaded-files';
import { environmentOf, readVariable, valueOfVariable } from '../../engine/process-environment';
import { nodeAt, overlaid, textAt, type SettingsNode } from '../../settings/tree';

/** How Node code reads its environment and its settings files. */

const parsers = /^(?:JSON5?|json5|js-yaml|yaml|toml|smol-toml|@iarna\/toml|ini)$/;

function processEnv(parent: Obj, at: Span): Obj {
  const member = (name: string, ev: Evaluator, place: Span) => readVariable(ev, name, place);
  const index = (key: Value, ev: Evaluator, place: Span) => {
    const name = textOf(key);
    return name === undefined ? undefined : member(name, ev, place);
  };
  return new Obj({ at, parent, name: 'env', unseen: 'the environment', native: { member, index } });
}

/** The package `config`: `config/default.json`, then production's file, then the variables that a third file maps. */
function fromConfigFolder(ev: Evaluator, path: readonly string[], at: Span): Value | undefined {
  const [base, production, mapping] = ['default', 'production', 'custom-environment-variables'].map((name) =>
    settingsIn(
      ev,
      fileAt(
        ev,
        ['json', 'yaml', 'yml', 'toml'].map((extension) => `config/${name}.${extension}`),
        at,
      ),
    ),
  );
  const name = textAt(mapping, ...path) ?? textAt(mapping, ...path, '__name');
  const variable = name === undefined ? undefined : environmentOf(ev.index.application).exactly(name);
  if (name !== undefined && variable) return valueOfVariable(name, variable);
  const node: SettingsNode | undefined = nodeAt(production ? overlaid(base, production) : base, ...path);
  return node && valueOfSettings(ev, node);
}

/** `process.env`, and the keys of an imported JSON file. */
export function settingsMember(object: Obj, name: string, ev: Evaluator, at: Span): Value | undefined {
  const { path, module, parent } = object;
  if (name === 'env' && (path === 'process' || path === 'node:process')) return processEnv(object, at);
  if (parent || !module?.startsWith('.') || !object.at) return undefined;
  const file = posix.join(posix.dirname(object.at.file), module.replace(/(?:\.json)?$/, '.json'));
  const root = environmentOf(ev.index.application).surroundings.files.includes(file) ? settingsIn(ev, file) : undefined;
  return root && ev.readMember(valueOfSettings(ev, root), name, at);
}

export function callForSettings(ev: Evaluator, { name, receiver, args, at }: Call): Value | undefined {
  const [owner] = objectsOf(receiver);
  if (/^(?:parse|load|safeLoad)$/.test(name) && parsers.test(owner?.path ?? '')) {
    const root = settingsBehind(ev, args[0], at);
    return root && valueOfSettings(ev, root);
  }
  const key = name === 'get' || name === 'getOrThrow' ? textOf(args[0]) : undefined;
  if (key === undefined) return undefined;
  if (owner?.path === 'config' && owner.module === 'config') return fromConfigFolder(ev, key.split('.'), at);
  // Nest's service gives the environment's variables under their own names.
  const isNest = /^[A-Z][A-Z\d_]*$/.test(key) && namesOf(receiver).includes('ConfigService') && !owner?.decl;
  return isNest ? readVariable(ev, key, at, objectsOf(args[1]).length > 0 ? undefined : args[1]) : undefined;
}
