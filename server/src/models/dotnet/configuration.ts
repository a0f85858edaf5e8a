import { posix } from 'node:path';
import { allocate, construct } from '../../engine/evaluate/construction';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call, Native } from '../../engine/extension';
import type { TypeDecl, TypeRef } from '../../ir/ir';
import { addElement, newList } from '../../engine/library/collections';
import { literal, nothing, Obj, objectsOf, ready, textOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { defaultOf } from './primitives';
import { Settings, type Key } from './settings';
import { oneOf } from '../../engine/choices';
import { converted } from '../../engine/library/value-calls';

/** Microsoft.Extensions.Configuration over `appsettings*.json` and the environment. */

/** One section. Its path is undefined where the code does not show it. */
export class Section implements Native {
  constructor(
    private readonly settings: () => Settings,
    private readonly path: readonly string[] | undefined,
  ) {}

  static of(value: Value | undefined): Section | undefined {
    return objectsOf(value).flatMap((object) => (object.native instanceof Section ? object.native : []))[0];
  }

  private get key(): Key | undefined {
    return this.path && this.settings().find(this.path);
  }

  private get description(): string {
    return this.path
      ? `"${this.path.join(':')}", which no appsettings file defines`
      : 'a settings section chosen at run time';
  }

  child(name: Value | undefined): Section {
    const text = textOf(name);
    return new Section(this.settings, text === undefined ? undefined : this.path?.concat(text.split(':')));
  }

  member(name: string, ev: Evaluator, at: Span): Value | undefined {
    return name === 'Value' ? this.get(ev, undefined, at) : undefined;
  }

  index(key: Value, ev: Evaluator, at: Span): Value {
    return this.child(key).get(ev, undefined, at);
  }

  call({ name, args, typeArgs, at, receiver }: Call, ev: Evaluator): Value | undefined {
    switch (name) {
      case 'GetSection':
      case 'GetRequiredSection':
        return new Obj({ at, native: this.child(args[0]) });
      case 'GetValue':
        return this.child(args[0]).get(ev, typeArgs[0], at, args[1]);
      case 'Get':
        return this.get(ev, typeArgs[0], at);
      case 'Bind':
        for (const object of objectsOf(args.at(-1)))
          (args.length > 1 ? this.child(args[0]) : this).bind(ev, object, at);
        return nothing;
      case 'Exists':
        return this.key ? literal(true) : new Obj({ at });
      case 'GetChildren':
      case 'AsEnumerable': {
        const map = newList(ev, at, { isKeyed: true });
        if (this.key?.children.size && (name === 'GetChildren' || args.length > 0)) this.bind(ev, map, at);
        else map.unseen = ev.quote(at);
        for (const object of objectsOf(receiver)) ev.copyFields(object, map);
        return map;
      }
      case 'AddJsonFile': {
        const file = textOf(args[0]);
        if (file) this.settings().add(posix.join(ev.index.application.folder || posix.dirname(at.file), file));
        return receiver;
      }
      case 'AddEnvironmentVariables': {
        const prefix = textOf(args[0]);
        if (prefix) this.settings().addPrefix(prefix);
        return receiver;
      }
      default:
        return /^(?:Add|Set)[A-Z]|^Build$/.test(name) ? receiver : undefined;
    }
  }

  /** A missing key is absent where its section is there, and unseen where the deployment must supply all of it. */
  get(ev: Evaluator, type: TypeRef | undefined, at: Span, fallback?: Value, from = at.file): Value {
    const { key } = this;
    const isSectionShown = this.path && this.path.length > 1 && this.settings().find(this.path.slice(0, -1));
    const decl = type && ev.index.resolve(type, from);
    const isOfObject = type && defaultOf(type) === undefined && decl?.kind !== 'enum';
    const mayBeSection = key ? key.entries[0]?.value === undefined : !isSectionShown;
    if (isOfObject && mayBeSection) return this.build(ev, type, decl, at);
    if (!key)
      return isSectionShown
        ? (fallback ?? literal((type && defaultOf(type)) ?? null))
        : new Obj({ at, unseen: this.description });
    if (key.isHidden) return new Obj({ at, unseen: `the environment variable ${this.path?.join('__')}` });
    const distinct = new Map(
      key.entries.map((entry) => [String(entry.value).toLowerCase(), literal(entry.value ?? null, entry.at)]),
    );
    return oneOf([...distinct.values()].map((value) => (type && type.name !== 'string' ? converted(value) : value)));
  }

  private build(ev: Evaluator, type: TypeRef, decl: TypeDecl | undefined, at: Span): Obj {
    const object = allocate(ev, type, decl, at);
    construct(ev, object, decl, [], [], at);
    this.bind(ev, object, at);
    return object;
  }

  bind(ev: Evaluator, object: Obj, at: Span): void {
    const { key } = this;
    if (!key?.children.size) {
      object.unseen ??= this.description;
      return;
    }
    ready(object).boundTo = key.entries[0]?.at;
    const fields = object.decl ? ev.index.lineage(object.decl).flatMap((type) => type.fields) : [];
    for (const child of key.children.values()) {
      const [name, entry] = [child.name, child.entries[0]];
      const section = this.child(literal(name));
      const field = fields.find((each) => each.name.toLowerCase() === name.toLowerCase());
      const cell = field && ev.cellOf(object, field.name);
      const [existing] = objectsOf(cell?.read()).filter((each) => each.home);
      if (existing && entry?.value === undefined) {
        section.bind(ev, existing, at);
        continue;
      }
      const value = section.get(ev, cell?.type ?? object.type?.args.at(-1), at, undefined, field?.at.file);
      const origin = {
        site: child,
        at: entry?.at,
        valueAt: entry?.at,
        keyAt: entry?.keyAt,
        isBound: !object.collection,
      };
      if (object.collection && !object.collection.isKeyed) addElement(ev, object, value, child, at);
      else ev.writeMember(object, field?.name ?? name, value, origin);
    }
  }
}
