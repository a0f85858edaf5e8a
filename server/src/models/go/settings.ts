import { posix } from 'node:path';
import { cellNamed } from '../../engine/evaluate/assignment';
import { allocate } from '../../engine/evaluate/construction';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call, Native } from '../../engine/extension';
import type { FieldDecl } from '../../ir/ir';
import { literal, nothing, Obj, objectsOf, textOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { fileAt, settingsBehind, settingsIn, textsBehind, valueOfSettings } from '../../settings/loaded-files';
import { environmentOf, readVariable, valueOfVariable } from '../../engine/process-environment';
import type { SettingsNode } from '../../settings/tree';
import { memoizeWeak } from '../../support/memo';
import { tuple } from './errors';
import { addressed } from '../../frontends/go/scope';
import { asGoType, bindStruct, keysOf, nameInTag, tagOf, valueIn } from './struct-binding';

/** How Go code reads its environment and its settings files. */

const decoders = /(?:^encoding\/json|\/(?:go-)?(?:yaml|toml))(?:[./]v\d)?$/;
const formats = ['yaml', 'json', 'toml'];

const structIn = (value: Value | undefined): Obj | undefined =>
  objectsOf(value).find(({ decl, home }) => decl?.fields.length && home);

/** In `var config *Config; viper.Unmarshal(&config)` the decoder makes the struct. */
function structToFill(ev: Evaluator, { args, syntax, at }: Call, place: number): Obj | undefined {
  const [given, variable] = [structIn(args[place]), addressed(syntax[place]?.value)];
  const type = !given && variable?.kind === 'name' ? cellNamed(ev, variable.name)?.type : undefined;
  const decl = type?.isNullable ? ev.declarationOf(type) : undefined;
  if (!variable || !decl?.fields.length) return given;
  const made = allocate(ev, type, decl, at);
  ev.assignTo(variable, made, { site: variable, at });
  return made;
}

/** The error that a call gives last is nil. */
const succeeded = (ev: Evaluator, { results = 1, at }: Call): Value =>
  results > 1 ? tuple(ev, [new Obj({ at }), nothing], at) : nothing;

/** A loader that goes over a struct with `reflect` can set any of its fields, mostly from the environment. */
const setsByReflection = ({ index }: Evaluator): boolean =>
  index.filesWith('.SetString(').some((file) => index.modules.has(file, '"reflect"'));

const isZero = (value: Value | undefined): boolean => !value || (value.kind === 'literal' && !value.value);

/** A field that the file leaves out or blank, and that the code does not set, stays so unless reflection may fill it. */
function settingFor(ev: Evaluator, root: SettingsNode, path: readonly FieldDecl[], owner: Obj): Value | undefined {
  const given = valueIn(ev, root, keysOf(path, ...formats));
  if (given && textOf(given) !== '') return given;
  const field = path.at(-1);
  const current = given ?? (field && ev.cellOf(owner, field.name).read());
  return field && isZero(current) && setsByReflection(ev)
    ? new Obj({ at: field.at, unseen: `the setting ${field.name}` })
    : given;
}

function decode(ev: Evaluator, call: Call, root: SettingsNode, target: number): Value {
  const [struct, variable] = [structToFill(ev, call, target), addressed(call.syntax[target]?.value)];
  if (struct) bindStruct(ev, struct, (path, owner) => settingFor(ev, root, path, owner));
  else if (variable) ev.assignTo(variable, valueOfSettings(ev, root), { site: variable });
  return succeeded(ev, call);
}

/** envconfig joins the names of nested structs, and also takes a field's own tag alone. */
function envconfigNames(prefix: string, path: readonly FieldDecl[]): string[] {
  const own = path.slice(-1).flatMap((field) => nameInTag(field, 'envconfig') ?? []);
  return [[prefix, ...keysOf(path, 'envconfig')].filter(Boolean).join('_'), ...own];
}

/** caarlos0/env, cleanenv and go-envconfig name each variable in full, after the prefixes of the structs around it. */
function taggedNames(path: readonly FieldDecl[]): string[] {
  const prefixOf = (field: FieldDecl) => nameInTag(field, 'envPrefix', 'env-prefix') ?? optionOf(field, 'prefix') ?? '';
  return path.slice(-1).flatMap((field) => {
    const name = nameInTag(field, 'env');
    return name === undefined ? [] : path.slice(0, -1).map(prefixOf).join('') + name;
  });
}

/** `env:"TOPIC, default=orders"`. */
const optionOf = (field: FieldDecl, option: string): string | undefined =>
  textOf(tagOf(field, 'env'))?.split(`${option}=`)[1]?.split(',')[0];

/** `reflect.ValueOf(config)` in the application's own loader, which fills the fields that have an `env` tag. */
function loadByReflection(ev: Evaluator, struct: Obj | undefined): void {
  if (!struct?.decl?.fields.some((field) => tagOf(field, 'env')) || !setsByReflection(ev)) return;
  bindStruct(ev, struct, (path, owner) => {
    const [field, names] = [path.at(-1), taggedNames(path)];
    const isUnset = field && names.length > 0 && isZero(ev.cellOf(owner, field.name).read());
    return isUnset ? fromTags(ev, path, names, undefined) : undefined;
  });
}

/** The variable, else `inFile`, else the tag's default. With none of them, a deployment has to supply it. */
function fromTags(
  ev: Evaluator,
  path: readonly FieldDecl[],
  names: readonly string[],
  inFile?: Value,
): Value | undefined {
  const [environment, field, [first]] = [environmentOf(ev.index.application), path.at(-1), names];
  for (const name of names) {
    const variable = environment.loosely(name);
    if (variable) return valueOfVariable(name, variable);
  }
  if (inFile ?? !field) return inFile;
  const option = optionOf(field, 'default');
  const fallback =
    tagOf(field, 'default', 'envDefault', 'env-default') ??
    (option === undefined ? undefined : literal(option, field.at));
  return first === undefined ? fallback : readVariable(ev, first.toUpperCase(), field.at, fallback);
}

class Viper implements Native {
  private readonly defaults = new Map<string, Value>();
  private readonly overrides = new Map<string, Value>();
  private readonly bound = new Map<string, string | undefined>();
  private readonly folders: string[] = [];
  private name = 'config';
  private path?: Value;
  private prefix = '';
  private isAutomatic = false;
  private root?: SettingsNode;
  /** It reads a file that the workspace does not hold, which may set any key. */
  private hasUnseenFile = false;

  call(call: Call, ev: Evaluator): Value | undefined {
    const { name, args, at } = call;
    const [text = '', key = text.toLowerCase()] = [textOf(args[0])];
    if (name === 'SetDefault' || name === 'Set')
      (name === 'Set' ? this.overrides : this.defaults).set(key, args[1] ?? nothing);
    else if (name === 'BindEnv' || name === 'MustBindEnv') this.bound.set(key, textOf(args[1]));
    else if (name === 'AddConfigPath') this.folders.push(posix.join(...textsBehind(args[0])));
    else if (name === 'SetConfigName') this.name = text;
    else if (name === 'SetConfigFile') this.path = args[0];
    else if (name === 'SetEnvPrefix') this.prefix = text;
    else if (name === 'AutomaticEnv') this.isAutomatic = true;
    else if (name === 'ReadInConfig') this.readFile(ev, at);
    else return name.startsWith('Unmarshal') ? this.unmarshal(ev, call) : this.get(ev, call);
    return nothing;
  }

  private readFile(ev: Evaluator, at: Span): void {
    const paths = this.folders.flatMap((folder) =>
      ['', '.yaml', '.yml', '.json', '.toml', '.env'].map((extension) => `${folder}/${this.name}${extension}`),
    );
    this.root = this.path ? settingsBehind(ev, this.path, at) : settingsIn(ev, fileAt(ev, paths, at));
    this.hasUnseenFile = !this.root;
  }

  private get(ev: Evaluator, { name, args, at }: Call): Value | undefined {
    const [, type] = /^Get(|String|Bool|Int(?:32|64)?|Duration|StringSlice)$/.exec(name) ?? [];
    const key = type === undefined ? undefined : textOf(args[0]);
    const value = key === undefined ? undefined : this.valueOf(ev, key, at);
    const types: Record<string, string | undefined> = { '': 'string', String: 'string', StringSlice: 'slice' };
    return value && asGoType(ev, value, types[type ?? ''] ?? type);
  }

  private unmarshal(ev: Evaluator, call: Call): Value | undefined {
    const section = call.name === 'UnmarshalKey' ? [textOf(call.args[0]) ?? ''] : [];
    if (!this.root && this.defaults.size === 0) return undefined;
    const struct = structToFill(ev, call, section.length);
    if (!struct) return undefined;
    bindStruct(ev, struct, (path) =>
      this.valueOf(ev, [...section, ...keysOf(path, 'mapstructure')].join('.'), call.at),
    );
    return succeeded(ev, call);
  }

  /** Undefined where every source is seen, and none has the key. */
  private valueOf(ev: Evaluator, written: string, at: Span): Value | undefined {
    const [key, environment] = [written.toLowerCase(), environmentOf(ev.index.application)];
    const name = this.bound.get(key) ?? [this.prefix, key].filter(Boolean).join('_').replace(/\W/g, '_').toUpperCase();
    const readsEnvironment = this.isAutomatic || this.bound.has(key);
    const variable = readsEnvironment ? environment.loosely(name) : undefined;
    const fallback = this.defaults.get(key);
    const given =
      this.overrides.get(key) ??
      (variable && valueOfVariable(name, variable)) ??
      valueIn(ev, this.root, key.split('.'));
    if (given ?? (fallback && !this.hasUnseenFile))
      return given ?? (readsEnvironment && fallback ? environment.noteDefault(name, fallback) : fallback);
    return this.root && !readsEnvironment ? undefined : new Obj({ at, unseen: `the setting ${written}` });
  }
}

const globalViperOf = memoizeWeak((_: Evaluator) => new Viper());

/** `os.LookupEnv` also says whether the variable is set. */
function lookUp(ev: Evaluator, name: string, at: Span): Value {
  const isSet = environmentOf(ev.index.application).exactly(name) !== undefined;
  return tuple(ev, [readVariable(ev, name, at), isSet ? literal(true) : new Obj({ at })], at);
}

export function callForSettings(ev: Evaluator, call: Call): Value | undefined {
  const { name, args, at, receiver, module = '' } = call;
  const [owner] = objectsOf(receiver);
  if (owner?.native instanceof Viper) return owner.native.call(call, ev);
  if (module === 'github.com/spf13/viper' && owner?.path === module)
    return name === 'New' ? new Obj({ at, native: new Viper() }) : globalViperOf(ev).call(call, ev);
  const text = textOf(args[0]);
  if (name === 'LookupEnv' && module === 'os') return text === undefined ? undefined : lookUp(ev, text, at);

  if (name === 'Decode' || (/^(?:Unmarshal\w*|DecodeFile)$/.test(name) && decoders.test(module))) {
    // `json.NewDecoder(file).Decode(&config)` has its source in the receiver.
    const root = settingsBehind(ev, args.length > 1 ? args[0] : receiver, at);
    return root && decode(ev, call, root, args.length - 1);
  }
  if (name === 'ValueOf' && module === 'reflect') loadByReflection(ev, structIn(args[0]));
  const isBinder =
    /^(?:(?:Must)?Process|Parse|ReadEnv|ReadConfig)$/.test(name) && /env(?:config)?(?:\/v\d+)?$/.test(module);
  const struct = isBinder ? args.map(structIn).find(Boolean) : undefined;
  const root = struct && name === 'ReadConfig' ? settingsBehind(ev, args[0], at) : undefined;
  if (!struct || (name === 'ReadConfig' && !root)) return undefined;
  const namesOf = (path: readonly FieldDecl[]) =>
    module.includes('kelseyhightower') ? envconfigNames(text ?? '', path) : taggedNames(path);
  bindStruct(ev, struct, (path) => fromTags(ev, path, namesOf(path), valueIn(ev, root, keysOf(path, ...formats))));
  return succeeded(ev, call);
}
