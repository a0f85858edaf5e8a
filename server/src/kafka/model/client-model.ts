import type { ClientProfile, Side } from '../clients/profile';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { unwrittenCall, type Call, type Extension, type Native } from '../../engine/extension';
import type { Primitive } from '../../ir/ir';
import { lastName, nodesIn } from '../../ir/walk';
import { taintOf } from '../../engine/taint';
import {
  lineageOf,
  lineagesOf,
  literal,
  nothing,
  Obj,
  objectsOf,
  ready,
  test,
  textOf,
  type Value,
} from '../../engine/values';
import type { Span } from '../../report/span';
import { memoizeWeak } from '../../support/memo';
import { Client, type ClientOrigin } from './client';
import { noteFieldRead } from './field-reads';
import { adoptClient, openClient } from './open-client';
import { Settings, writtenSettings } from './settings';
import { converted } from '../../engine/library/value-calls';

const entryOf = <Entry>(table: Readonly<Record<string, Entry>>, key: string | undefined): Entry | undefined =>
  key !== undefined && Object.hasOwn(table, key) ? table[key] : undefined;

/** The members of its enums and its named offsets, by their dotted names. */
const constantsOf = memoizeWeak(({ settings, offsets }: ClientProfile) => {
  const members = settings.flatMap(
    ({ enum: type }) => type?.members.map(([name]) => [`${type.type}.${name}`, name] as const) ?? [],
  );
  return new Map<string, Primitive>([...Object.entries(offsets.named), ...members]);
});

/** Gives a client's types and calls their meaning during evaluation, as its profile describes them. */
export class ClientModel implements Extension {
  /** Every config object, whether or not a client is seen to use it. */
  readonly configs = new Set<Obj>();

  constructor(readonly profile: ClientProfile) {}

  constant(path: string, _: Evaluator, at: Span): Value | undefined {
    const value = constantsOf(this.profile).get(path);
    return value === undefined ? undefined : literal(value, at);
  }

  isSettingKey(text: string): boolean {
    return text.includes('.') && this.profile.settings.some(({ key }) => key === text);
  }

  construct(object: Obj, call: Call, ev: Evaluator): Value | undefined {
    const { configs, builders, wrappers } = this.profile.types;
    if (!this.isOwn(call.module)) return undefined;
    const side = entryOf(builders, call.name);
    if (side) return Object.assign(object, { native: this.builder(object, side, call) });
    if (wrappers.includes(call.name) && call.args.length === 1) return call.args[0];
    if (!entryOf(configs, call.name)) return undefined;

    // A config made from another shares its entries.
    const [source] = objectsOf(call.args[0]).map(ready);
    if (source) {
      object.fields = source.fields;
      object.boundTo = source.boundTo;
      object.unseen = source.unseen ?? (source.home ? undefined : ev.quote(source.at ?? call.at));
    }
    return this.asConfig(object);
  }

  recognise(object: Obj, ev: Evaluator): void {
    const { type, at } = object;
    if (!type || object.native || !this.isOwn(type.from)) return;
    const { configs, clients, builders } = this.profile.types;
    const [client, builder] = [entryOf(clients, type.name), entryOf(builders, type.name)];
    if (!(client ?? builder ?? entryOf(configs, type.name)) || ev.declarationOf(type) || !at) return;
    if (client?.typeArgs === type.args.length) adoptClient(object, { profile: this.profile, side: client.side, at });
    else if (builder)
      object.native = this.builder(object, builder, {
        ...unwrittenCall(type.name, at),
        typeArgs: type.args,
        use: 'used',
      });
    else if (!client) this.asConfig(object);
  }

  member(object: Obj, name: string, ev: Evaluator, at: Span): Value | undefined {
    const trait = entryOf(this.profile.failureTraits, name);
    if (trait && lineageOf(object).some((link) => link.isCaughtFailure)) return test({ is: 'failure', trait });
    const { taint } = object;
    const facet = entryOf(this.profile.recordMembers, name);
    if (!taint || !facet || (!taint.isItem && taint.facet !== 'position')) return undefined;
    const known = object.unseenMembers.get(name);
    // A position's own members are that position again, or its partition.
    if (taint.facet === 'position')
      return new Obj({
        at,
        name,
        parent: object,
        taint: { ...taint, facet: facet === 'partition' || facet === 'about' ? facet : 'position' },
      });
    noteFieldRead(object, name, { at, callContext: ev.frame.callContext });
    if (known && facet !== 'position') return known;
    const changed = { ...taint, facet: facet === 'item' ? 'whole' : facet, isItem: facet === 'item', readAt: at };
    const member = new Obj({ at, name, parent: object, taint: changed });
    object.unseenMembers.set(name, member);
    return member;
  }

  /** A receiver of unknown type is a client if the same function makes a distinctive call on it. */
  call(call: Call, ev: Evaluator): Value | undefined {
    const { receiver, receiverAt } = call;
    const read =
      receiver?.kind === 'object' && call.args.length === 0 ? this.member(receiver, call.name, ev, call.at) : undefined;
    if (read) return read;
    if (
      receiver?.kind !== 'object' ||
      !receiverAt ||
      (receiver.type ?? receiver.native ?? receiver.home ?? taintOf(receiver))
    )
      return undefined;
    const side = (['consumer', 'producer'] as const).find(
      (each) => entryOf(this.profile.calls[each], call.name) && this.isDistinctive(ev, each, receiverAt, receiver),
    );
    if (!side) return undefined;
    const client = adoptClient(receiver, { profile: this.profile, side, at: receiverAt });
    // A pasted fragment shows the config and the loop, and leaves out the line that joins them.
    const shown = [...this.configs].filter(
      ({ type, at }) => entryOf(this.profile.types.configs, type?.name) === side && at?.file === receiverAt.file,
    );
    if (receiver.path !== undefined && !ev.frame.owner && shown.length === 1)
      client.settings = new Settings(this.profile, shown[0], ev.quote(receiverAt));
    return client.call(call, ev);
  }

  /** Clients of one language share type names, so a type that is imported must be from this one. */
  private isOwn(module: string | undefined): boolean {
    return (
      module === undefined ||
      this.profile.namespaces.some(
        (own) => module === own || module.startsWith(`${own}.`) || module.startsWith(`${own}/`),
      )
    );
  }

  private isDistinctive(ev: Evaluator, side: Side, receiverAt: Span, receiver: Obj): boolean {
    if (!this.profile.distinctive[side].some((name) => ev.index.modules.has(receiverAt.file, `.${name}`))) return false;
    const nodes = nodesIn((ev.frame.captured?.fn ?? ev.frame.fn)?.body?.());
    const called = nodes.flatMap((node) =>
      node.kind === 'call' &&
      node.callee.kind === 'member' &&
      ev.index.source(node.callee.target.at) === ev.index.source(receiverAt)
        ? node.callee.name
        : [],
    );
    const isImported =
      ev.index.modules.module(receiverAt.file)?.uses.some((used) => this.profile.namespaces.includes(used)) === true;
    const hasSecondSign =
      new Set(called.filter((name) => entryOf(this.profile.calls[side], name))).size > 1 ||
      nodes.some((node) => this.profile.recordMembers[lastName(node) ?? ''] === 'item');
    if (receiver.module !== undefined) return false;
    const isFragment = receiver.path !== undefined && !receiver.parent;
    return (
      called.some((name) => this.profile.distinctive[side].includes(name)) &&
      (isFragment ? (isImported && !ev.frame.owner) || hasSecondSign : isImported && hasSecondSign)
    );
  }

  private asConfig(object: Obj): Obj {
    this.configs.add(object);
    const member = (name: string) => {
      const spec = this.profile.settings.find((each) => each.property === name);
      if (!spec || object.fields.get(name)?.read()) return undefined;
      const written = writtenSettings(this.profile, object).findLast(
        (each) => each.spec === spec && each.style !== 'ignored',
      );
      return written ? converted(written.definition.value) : object.home && !object.unseen ? nothing : undefined;
    };
    const call = ({ name, args: [key, value], syntax, at }: Call, ev: Evaluator) => {
      if (name !== 'Set' || !value) return undefined;
      const text = textOf(key);
      if (text === undefined) object.unseen ??= ev.quote(at);
      else
        ev.writeMember(object, text, value, {
          site: at,
          at,
          keyAt: syntax[0]?.value.at,
          valueAt: syntax[1]?.value.at,
        });
      return nothing;
    };
    return Object.assign(object, { native: { member, call } });
  }

  private builder(object: Obj, side: Side, creation: Call): Native {
    const { profile } = this;
    const parts: { -readonly [Role in keyof ClientOrigin['parts']]: Call } = {};
    const build = (ev: Evaluator) => {
      const [config] = creation.args;
      const { at, typeArgs } = creation;
      const [parent] = lineagesOf(config).flatMap((link) => Client.allIn(link));
      const [name = ''] = Object.entries(profile.types.clients).find(([, each]) => each.side === side) ?? [];
      const plan = { profile, side, at, configAt: creation.syntax[0]?.value.at, typeArgs, parts };
      return openClient(ev, plan, parent?.settings ?? config, { name, args: typeArgs });
    };
    return {
      call: (call, ev) => {
        const role = entryOf(profile.builderCalls, call.name);
        if (role === 'build') return build(ev);
        if (role) parts[role] = call;
        return object;
      },
    };
  }
}
