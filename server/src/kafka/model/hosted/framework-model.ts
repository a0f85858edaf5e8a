import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { typeKey } from '../../../engine/evaluate/injection';
import { unwrittenCall, type Call, type Extension } from '../../../engine/extension';
import { defer } from '../../../engine/library/deferring';
import { hasContent, taintOf } from '../../../engine/taint';
import { lineageOf, Obj, objectsIn, objectsOf, type Closure, type Value } from '../../../engine/values';
import type { ProgramIndex } from '../../../index/program-index';
import type { Annotation, FunctionDecl, TypeRef } from '../../../ir/ir';
import type { Span } from '../../../report/span';
import type { ClientProfile } from '../../clients/profile';
import { getOrInsert } from '../../../support/memo';
import { rowOf } from '../../../support/rows';
import { planOf, Client } from '../client';
import { implicitCall } from '../events';
import type { Framework, Reading, Site } from './description';
import { HandedObject, HandlerArguments } from './handler-arguments';
import { decide, settingsFrom } from './layered-settings';
import { Layer } from './layers';
import { runHostedLoop } from './loop';
import { Outputs } from './outputs';
import { playCall } from './own-calls';
import { Pipeline } from './pipeline';
import { EvaluatedProject, type Platform } from './project';
import { SetupRecorder } from './setup-calls';
import { oneOf } from '../../../engine/choices';

/** The signs that make a function a handler: its annotations, or the function itself for an interface. */
export function marksOn(
  { handlers }: Framework,
  fn: FunctionDecl,
  index: ProgramIndex,
): Pick<Site, 'at' | 'annotation'>[] {
  return handlers.flatMap((sign) => {
    if ('annotation' in sign)
      return (fn.annotations ?? []).flatMap((annotation) =>
        annotation.name === sign.annotation && sign.returns?.test(fn.returns ? typeKey(fn.returns) : '') !== false
          ? { at: annotation.at, annotation }
          : [],
      );
    if (!('implements' in sign) || fn.name !== sign.method || !fn.owner || !fn.body) return [];
    const ancestors = index.ancestors({ name: fn.owner.name, args: [] }, index.whole(fn.owner));
    return ancestors.some(({ type }) => type.name === sign.implements) ? { at: fn.at } : [];
  });
}

/** Gives a described framework its meaning during the evaluation of one application. */
export class FrameworkModel implements Extension {
  private readonly setup: SetupRecorder;
  private readonly outputs: Outputs;
  private readonly builders = new Map<string, Value>();
  /** The annotations under which each producer was injected. */
  private readonly injected = new WeakMap<Obj, readonly Annotation[]>();

  constructor(
    private readonly framework: Framework,
    private readonly profile: ClientProfile,
    private readonly platform: Platform,
  ) {
    this.outputs = new Outputs(profile, platform);
    this.setup = new SetupRecorder(framework.setup ?? { starts: [] }, (registration, ev) => {
      if (framework.handlers.some((sign) => 'registration' in sign && sign.registration === registration.name))
        this.runLater(ev, { at: registration.call.at, registration }, registration);
    });
  }

  enter(fn: FunctionDecl, self: Obj | undefined, ev: Evaluator): boolean {
    const marks = marksOn(this.framework, fn, ev.index);
    for (const mark of marks) this.runLater(ev, { ...mark, handler: fn }, self, { kind: 'closure', fns: [fn], self });
    return marks.length > 0;
  }

  /** A handler that other code calls too is no entry point, and the framework runs it all the same. */
  around(fn: FunctionDecl, { receiver }: Call, ev: Evaluator): undefined {
    if (ev.entered.has(fn) || marksOn(this.framework, fn, ev.index).length === 0) return;
    const [self] = fn.owner ? objectsOf(receiver) : [];
    if (!fn.owner || self?.isService) ev.earlier(fn.at.file, () => this.enter(fn, self, ev));
  }

  construct(_: Obj, call: Call, ev: Evaluator): Value | undefined {
    return this.setup.start(call, ev);
  }

  inject(type: TypeRef, ev: Evaluator, annotations: readonly Annotation[], name: string): Value | undefined {
    if (this.framework.setup?.injected?.includes(type.name)) {
      const at = ev.frame.fn?.at ?? { file: ev.frame.file, start: 0, end: 0 };
      return getOrInsert(this.builders, type.name, () => this.setup.newBuilder(type.name, at, ev).builder);
    }
    const isProducer = this.framework.producers?.some(({ types }) => types?.includes(type.name));
    if (!isProducer || ev.declarationOf(type)) return undefined;
    const producer = new Obj({ type, name, unseen: name });
    this.injected.set(producer, annotations);
    return producer;
  }

  member(object: Obj, name: string, _: Evaluator, at: Span): Value | undefined {
    return HandedObject.of(object)?.property(object, name, at);
  }

  call(call: Call, ev: Evaluator): Value | undefined {
    const defined = this.platform.definedBy?.(call);
    if (defined) this.setup.decorate(defined, ev);
    return this.setup.start(call, ev) ?? this.send(call, ev) ?? this.callByRows(call, ev);
  }

  private projectIn(ev: Evaluator): EvaluatedProject {
    return new EvaluatedProject(ev, this.platform, this.setup);
  }

  /** The outside type, of those named, that an object has. */
  private typeAmong(ev: Evaluator, names: readonly string[] | undefined, { type, decl }: Obj): TypeRef | undefined {
    const ancestors = type && names ? ev.index.ancestors(type, decl) : [];
    return ancestors.find((each) => !each.decl && names?.includes(each.type.name))?.type;
  }

  private send(call: Call, ev: Evaluator): Value | undefined {
    for (const sign of this.framework.producers ?? []) {
      const about = rowOf(sign.sends ?? {}, call.name);
      const isDeclared = call.declared?.owner?.annotations?.some(({ name }) => name === sign.annotation);
      const transacts = sign.transactions?.includes(call.name);
      const [sender] = (about ?? (transacts === true || isDeclared)) ? objectsOf(call.receiver) : [];
      // `producers.GetProducer("orders").ProduceAsync(…)`
      const holders = sender ? lineageOf(sender).slice(0, 2) : [];
      const type = holders.map((holder) => this.typeAmong(ev, sign.types, holder)).find(Boolean);
      const origin = holders
        .flatMap((holder) => this.setup.callsGiving(holder))
        .find((each) => sign.madeBy?.includes(each.name));
      if (!sender || !(type ?? origin ?? isDeclared)) continue;
      const [project, annotations] = [this.projectIn(ev), this.injected.get(sender) ?? []];
      const output = sign.read({ project, call, sender, type, origin, annotations, caller: ev.frame.fn });
      if (!output) continue;
      if (transacts) return this.outputs.transact(ev, output, call);
      const sent = this.outputs.send(ev, output, call, about);
      const [given] = objectsIn(call.args).filter((arg) => HandedObject.of(arg));
      if (!given || sign.thenCalls === undefined) return sent;
      ev.waitFor(sent);
      return given.native?.call?.({ ...call, name: sign.thenCalls, receiver: given }, ev) ?? sent;
    }
    return undefined;
  }

  private callByRows(call: Call, ev: Evaluator): Value | undefined {
    const row = this.framework.calls?.find(
      ({ names, types, when }) =>
        names.includes(call.name) &&
        objectsOf(call.receiver).some((receiver) => this.typeAmong(ev, types, receiver)) &&
        (when?.(this.projectIn(ev)) ?? true),
    );
    return row && playCall(ev, this.platform, row, call);
  }

  /** A consumer is whole only once all the code that sets it up has run. */
  private runLater(ev: Evaluator, place: Omit<Site, 'project'>, owner: object | undefined, handler?: Closure): void {
    const run = () => {
      const site = { ...place, project: this.projectIn(ev) };
      for (const output of this.framework.outputsOf?.(site) ?? []) {
        const sending = { ...unwrittenCall(site.handler?.name ?? 'send', site.at), isImplicit: true };
        this.outputs.send(ev, { ...output, confirms: () => 'atOnce' }, sending);
      }
      const readings = this.framework.read(site);
      if (readings.length === 0 && handler) this.platform.runAlone?.(ev, handler);
      for (const reading of readings) {
        const at = reading.at ?? site.at;
        const consume = () => void this.consume(ev, at, reading, handler);
        if (readings.length === 1) consume();
        else defer(ev, { at, site: reading, stage: 'loop', run: consume });
      }
    };
    // One helper may register any number of consumers.
    defer(ev, { at: place.at, site: place.registration ?? place.at, owner, stage: 'loop', run });
  }

  private consume(ev: Evaluator, at: Span, reading: Reading, marked: Closure | undefined): void {
    const { framework, profile } = this;
    const { layers, topics, output, transaction, startsAt, isPartial } = reading;
    const { pipeline = marked ? [{ handlers: [marked] }] : [] } = reading;
    const settings = settingsFrom(ev, profile, layers);
    const [behaviour, unseen] = decide(settings, (setting) => reading.behaviour(setting));
    for (const [key, value] of Object.entries(behaviour.imposes ?? {})) settings.impose(key, value);
    const plan = planOf(profile, 'consumer', at, layers.findLast(({ traits }) => traits.at)?.traits.at);
    const client = new Client(
      { ...plan, isBuilt: true, isPartial, unjudged: behaviour.notCovered ?? unseen },
      settings,
    );
    ev.emitEvent('open', at, { client });
    ev.emitEvent('subscribe', at, { ...implicitCall(client, framework.name, at, { role: 'subscribe' }), topics });

    if (startsAt) {
      const made = implicitCall(client, ev.quote(startsAt), startsAt, { role: 'assign' });
      ev.emitEvent('assign', startsAt, { ...made, topics, start: { from: 'fixed' }, isOnePartition: false });
    }

    const fns = pipeline.flatMap((stage) => ('handlers' in stage ? stage.handlers : []).flatMap(({ fns }) => fns));
    const handler = fns.length === 1 ? fns[0] : undefined;
    const producer = () =>
      this.outputs.producerOf(ev, { layers: [new Layer(undefined, { hidden: 'its options' })] }, at);
    let given: HandlerArguments | undefined;
    runHostedLoop(ev, {
      behaviour,
      poll: { ...implicitCall(client, handler?.name || framework.name, at, { role: 'poll' }), handler },
      host: framework.name,
      transaction: transaction && {
        producer: this.outputs.producerOf(ev, transaction, at),
        consumer: new Obj({ at, native: client }),
      },
      flags: () => given?.flags() ?? [],
      handle: (polled) => {
        given = new HandlerArguments(ev, framework, { client, behaviour, producer }, polled);
        const result = new Pipeline(ev, this.platform, this.outputs, given, at).run(pipeline);
        const outputs = [output ?? []].flat();
        if (outputs.length === 0) return result;
        const value = ev.waitFor(result);
        const sending = {
          ...unwrittenCall(`the send of ${handler?.name ?? 'the handler'}’s result`, at, [value]),
          isImplicit: true,
        };
        const sent = hasContent(taintOf(value)) ? outputs.map((each) => this.outputs.send(ev, each, sending)) : [];
        return oneOf(sent);
      },
    });
  }
}
