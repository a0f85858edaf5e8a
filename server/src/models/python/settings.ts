import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call, Native } from '../../engine/extension';
import type { FieldDecl, TypeDecl } from '../../ir/ir';
import { nodesIn } from '../../ir/walk';
import type { Model } from '../../engine/library/collection-calls';
import { literal, nothing, Obj, objectsOf, textOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { literalOf, settingsBehind, valueOfSettings } from '../../settings/loaded-files';
import { environmentOf, readVariable, valueOfVariable } from '../../engine/process-environment';
import { nodeAt, overlaid, type SettingsNode } from '../../settings/tree';
import { argument, byName } from './arguments';
import { asDict } from './dicts';
import { mapChoice } from '../../engine/choices';
import { converted } from '../../engine/library/value-calls';

/** How Python code reads its environment and its settings files. */

/** configparser, decouple and pydantic all take these words for booleans. */
function parsed(value: Value): Value {
  return mapChoice(value, (option) => {
    const isOn = { yes: true, on: true, no: false, off: false }[textOf(option)?.toLowerCase() ?? ''];
    return isOn === undefined || option.kind !== 'literal' ? converted(option) : literal(isOn, option.at);
  });
}

const fromEnvironment: Model = (ev, call) => {
  const name = textOf(call.args[0]);
  if (name === undefined) return new Obj({ at: call.at, unseen: ev.quote(call.at) });
  const value = readVariable(ev, name, call.at, argument(call, 'default', 1));
  return argument(call, 'cast') ? parsed(value) : value;
};

/** `os.environ["TOPIC"]`. */
export const environ: Native = {
  index(key, ev, at) {
    const name = textOf(key);
    return name === undefined ? undefined : readVariable(ev, name, at);
  },
};

const dictOf = (ev: Evaluator, node: SettingsNode): Value =>
  valueOfSettings(ev, node, (record, at) => asDict(ev, record, at));

const load: Model = (ev, { args, at }) => {
  const root = settingsBehind(ev, args[0], at);
  return root && dictOf(ev, root);
};

/** A `ConfigParser`, or one section of it. */
class Parser implements Native {
  constructor(
    private root?: SettingsNode,
    private readonly section?: string,
  ) {}

  index(key: Value, ev: Evaluator, at: Span): Value | undefined {
    const name = textOf(key);
    if (this.section !== undefined) return this.option(this.section, name);
    const node = name === undefined ? undefined : nodeAt(this.root, name);
    const [dict] = objectsOf(node && dictOf(ev, overlaid(nodeAt(this.root, 'DEFAULT'), node)));
    return dict ? Object.assign(dict, { native: new Parser(this.root, name) }) : new Obj({ at, unseen: ev.quote(at) });
  }

  call(call: Call, ev: Evaluator): Value | undefined {
    const { name, args, at } = call;
    if (name === 'read' || name === 'read_file') {
      const more = settingsBehind(ev, objectsOf(args[0])[0]?.collection?.element ?? args[0], at);
      this.root = more && overlaid(this.root, more);
      return undefined;
    }
    if (name === 'items' && args[0]) return this.index(args[0], ev, at);
    if (!this.root || !/^get(?:boolean|int|float)?$/.test(name)) return undefined;
    const [section, key] = (this.section === undefined ? args : [literal(this.section), ...args]).map(textOf);
    const fallback = argument(call, 'fallback', this.section === undefined ? -1 : 1);
    const value = this.option(section, key) ?? fallback ?? nothing;
    return name === 'get' ? value : parsed(value);
  }

  /** An option's name may have any case, where a section's may not. */
  private option(section = '', key = ''): Value | undefined {
    const options = [section, 'DEFAULT'].flatMap((name) => [...(nodeAt(this.root, name)?.children ?? [])]);
    const [, node] = options.find(([name]) => name.toLowerCase() === key.toLowerCase()) ?? [];
    return node && literalOf(node);
  }
}

/** By the last name of the function's module, and its own. */
export const settingsFunctions = byName<Model>({
  'os.getenv environ.get decouple.config': fromEnvironment,
  'yaml.safe_load yaml.load yaml.full_load json.load json.loads tomllib.load tomllib.loads tomli.load toml.load': load,
  'configparser.ConfigParser configparser.RawConfigParser': (ev, { at }) =>
    new Obj({ at, unseen: ev.quote(at), native: new Parser() }),
});

/** From `model_config = SettingsConfigDict(env_prefix="KAFKA_")`, or from an inner `class Config`. */
function optionOf(ev: Evaluator, lineage: readonly TypeDecl[], option: string): string | undefined {
  const written = lineage.flatMap((type) => {
    const inner = ev.index.modules
      .module(type.at.file)
      ?.types.find(({ name, at }) => name === 'Config' && type.at.start < at.start && at.end <= type.at.end);
    const given = nodesIn(type.fields.find(({ name }) => name === 'model_config')?.initial?.()).flatMap((node) => {
      if (node.kind === 'call') return node.args.flatMap(({ name, value }) => (name === option ? value : []));
      return node.kind === 'record'
        ? node.entries.flatMap(({ key, value }) => (key?.kind === 'literal' && key.value === option ? value : []))
        : [];
    });
    return [
      ...given,
      ...(inner?.fields ?? []).flatMap(({ name, initial }) => (name === option && initial ? initial() : [])),
    ];
  });
  return written[0]?.kind === 'literal' ? String(written[0].value) : undefined;
}

/** What the environment gives a field of pydantic's `BaseSettings`. */
export function settingOfField(ev: Evaluator, lineage: readonly TypeDecl[], field: FieldDecl): Value | undefined {
  const alias = field.annotations?.[0]?.args[0]?.value;
  const name =
    alias?.kind === 'literal' ? String(alias.value) : (optionOf(ev, lineage, 'env_prefix') ?? '') + field.name;
  const environment = environmentOf(ev.index.application);
  const [variable, initial] = [environment.loosely(name), field.initial?.()];
  if (!variable && initial?.kind === 'literal')
    environment.noteDefault(name.toUpperCase(), literal(initial.value, initial.at));
  if (!variable) return undefined;
  const value = valueOfVariable(name, variable);
  return field.type?.name === 'str' ? value : parsed(value);
}
