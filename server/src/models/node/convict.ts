import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call, Native } from '../../engine/extension';
import { environmentOf, valueOfVariable } from '../../engine/process-environment';
import { Obj, objectsOf, textOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { settingsBehind, valueOfSettings } from '../../settings/loaded-files';
import { mapChoice, oneOf } from '../../engine/choices';
import { converted } from '../../engine/library/value-calls';

/** The package `convict`: a schema's defaults, then what is loaded, then the variables that the schema names. */

const entryOf = (holder: Value | undefined, name: string) => objectsOf(holder)[0]?.field(name)?.read();

/** Undefined where the layer is seen to lack the key. */
function valueIn(layer: Value, path: readonly string[]): Value | undefined {
  return path.reduce((holder: Value | undefined, name) => {
    const [object] = objectsOf(holder);
    return entryOf(holder, name) ?? (object && (!object.home || object.unseen) ? object : undefined);
  }, layer);
}

export class Convict implements Native {
  private readonly layers: Value[] = [];

  constructor(private readonly schema: Value) {}

  call({ name, args: [given], receiver, at }: Call, ev: Evaluator): Value | undefined {
    const unseen = () => new Obj({ at, unseen: ev.quote(at) });
    if (name === 'get' || name === 'getProperties') {
      const key = given ? textOf(given) : '';
      return key === undefined ? unseen() : this.valueAt(ev, key.split('.').filter(Boolean), at);
    }
    if (name === 'loadFile') {
      const root = settingsBehind(ev, given, at);
      this.layers.push(root ? valueOfSettings(ev, root) : unseen());
    } else if (name === 'load' || name === 'set') this.layers.push(name === 'load' && given ? given : unseen());
    else if (name !== 'validate') return undefined;
    return receiver;
  }

  private valueAt(ev: Evaluator, path: readonly string[], at: Span): Value {
    const node = path.reduce(entryOf, this.schema as Value | undefined);
    const fallback = node?.kind === 'literal' ? node : entryOf(node, 'default');
    const member = (name: string) => this.valueAt(ev, [...path, name], at);
    if (!fallback) return new Obj({ at, unseen: `the setting ${path.join('.')}`, native: node && { member } });

    const [name, environment] = [textOf(entryOf(node, 'env')), environmentOf(ev.index.application)];
    const variable = name === undefined ? undefined : environment.exactly(name);
    if (name !== undefined && variable) {
      const value = valueOfVariable(name, variable);
      return textOf(fallback) === undefined ? mapChoice(value, converted) : value;
    }
    // A `load` may stand under a condition, so what it gives is only one possibility.
    const loaded = this.layers.flatMap((layer) => valueIn(layer, path) ?? []);
    if (loaded.length > 0) return oneOf([fallback, ...loaded]);
    return name === undefined ? fallback : environment.noteDefault(name, fallback);
  }
}
