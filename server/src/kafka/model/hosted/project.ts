import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { everyInstanceOf } from '../../../engine/evaluate/injection';
import { declarationOf } from '../../../engine/evaluate/typing';
import type { Call } from '../../../engine/extension';
import {
  isNull,
  nothing,
  objectsIn,
  objectsOf,
  optionsOf,
  ready,
  type Closure,
  type Value,
} from '../../../engine/values';
import type { Version } from '../../../frontends/java/build-files';
import type { ProgramIndex } from '../../../index/program-index';
import type { Annotation, Argument, Expr, FunctionDecl, TypeDecl, TypeRef } from '../../../ir/ir';
import type { Intent } from '../../../report/intent';
import { contains, type Span } from '../../../report/span';
import type { Behaviour } from './behaviour';
import type { Project, SetupCall } from './description';
import { Layer, spelling, type Given, type Writer } from './layers';
import type { SetupRecorder } from './setup-calls';
import { closuresIn } from '../../../engine/contents';
import { oneOf } from '../../../engine/choices';

/** What an ecosystem does for every framework in it. */
export interface Platform {
  version(ev: Evaluator, name: string): Version | undefined;
  dependsOn?(ev: Evaluator, name: RegExp): boolean;
  builtBy?(ev: Evaluator, factory: FunctionDecl): Value | undefined;
  under?(ev: Evaluator, prefix: string): Layer;
  /** The value of an annotation's argument, where that is more than its expression says. */
  attribute?(ev: Evaluator, written: Expr): Value;
  /** Runs a marked function that reads no Kafka topic, since it may still send to one. */
  runAlone?(ev: Evaluator, marked: Closure): void;
  /** What a container puts around a call of a handler, such as a proxy. */
  around?(ev: Evaluator, handler: Closure, args: readonly Value[], at: Span, run: () => Value): Value;
  /** Where a result may be a stream that nothing waits for unless it subscribes, as an RxJS observable is. */
  readonly streams?: {
    /** One that tells how a started task ends. */
    of(task: Value, at: Span): Value;
    /** One that does nothing until it is subscribed to. */
    deferring(run: () => Value, at: Span): Value;
    /** Subscribes to a result if it is one, and gives its value. */
    finish(ev: Evaluator, result: Value, how: Behaviour['streams'], at: Span): Value;
    has(value: Value): boolean;
  };
  /** The function whose definition a call stands for, where decorators are run at that point. */
  definedBy?(call: Call): Closure | undefined;
  /** What stands between a named argument and its value, and around a text. */
  readonly assigns: string;
  readonly quote: string;
}

/** Answers a description's questions from the evaluator. */
export class EvaluatedProject implements Project {
  constructor(
    private readonly ev: Evaluator,
    private readonly platform: Platform,
    private readonly setup: SetupRecorder,
  ) {}

  get index(): ProgramIndex {
    return this.ev.index;
  }

  version(name: string): Version | undefined {
    return this.platform.version(this.ev, name);
  }

  dependsOn(name: RegExp): boolean {
    return this.platform.dependsOn?.(this.ev, name) === true;
  }

  under(prefix: string): Layer {
    return this.platform.under?.(this.ev, prefix) ?? new Layer();
  }

  setupCalls(...names: string[]): SetupCall[] {
    return this.setup.calls.filter(({ name }) => names.includes(name));
  }

  callsGiving(value: Value | undefined): SetupCall[] {
    return this.setup.callsGiving(value);
  }

  newBuilder(name: string, at: Span): SetupCall {
    return this.setup.newBuilder(name, at, this.ev);
  }

  builtBy(factory: FunctionDecl): Value | undefined {
    return this.platform.builtBy?.(this.ev, factory);
  }

  functionIn(value: Value | undefined, ...methods: string[]): Closure | undefined {
    const { ev } = this;
    const members = objectsOf(value).flatMap((object) => {
      const { at, fields } = ready(object);
      if (!at) return [];
      // The methods of an anonymous class are its object's fields.
      return methods.flatMap((name) =>
        fields.has(name) ? ev.readMember(object, name, at) : this.methodsOf(object, name, at),
      );
    });
    return closuresIn([value ?? nothing, ...members])[0];
  }

  callAtStart(fn: Closure, args: readonly Value[], at: Span): Value {
    return this.ev.earlier(at.file, () => this.ev.callBack(fn, args, at));
  }

  valueOf(written: Expr, owner?: TypeDecl): Value {
    const { ev } = this;
    const frame = ev.newFrame({ file: written.at.file, callContext: ev.frame.callContext, owner });
    return ev.inFrame(frame, () => ev.evaluate(written));
  }

  resultOf(factory: Closure, at: Span): Value {
    const { ev } = this;
    const [fn] = factory.fns;
    return ev.waitFor(ev.callBack(factory, fn ? ev.suppliedArguments(fn, factory.self) : [], at));
  }

  attributesOf({ args: syntax, at }: Annotation, { owner }: Pick<FunctionDecl, 'owner'>): Layer {
    const { ev, platform } = this;
    const frame = ev.newFrame({ file: at.file, callContext: ev.frame.callContext, owner });
    const valueOf = ({ value }: Argument) => platform.attribute?.(ev, value) ?? ev.evaluate(value);
    const layer = this.argumentsOf({ at, syntax, args: ev.inFrame(frame, () => syntax.map(valueOf)) });
    const first = layer.get('0');
    return first
      ? new Layer(new Map([['value', first], ...layer.entries]), { ...layer.traits, write: undefined })
      : layer;
  }

  argumentsOf({ args, syntax, at }: Pick<Call, 'args' | 'syntax' | 'at'>): Layer {
    const entries = new Map<string, Given>();
    let hidden: string | undefined;
    syntax.forEach(({ name, nameAt, isNamedSpread, value: written }, position) => {
      const given = { value: args[position] ?? nothing, at: written.at, keyAt: nameAt };
      const spread = isNamedSpread ? this.membersOf(given) : undefined;
      for (const [key, entry] of spread?.entries ?? [[name ?? String(position), given] as const])
        entries.set(key, entry);
      hidden ??= spread?.traits.hidden;
    });
    const last = syntax.at(-1)?.value.at;
    const adding = (name: string, text: string): Intent[] | undefined => {
      // In a list with an argument on each line, the new one gets a line of its own.
      const before = last && this.index.source({ ...at, end: last.start });
      const gap = /\r?\n[ \t]*(?=\w* ?=? ?$)/.exec(before ?? '')?.[0] ?? ' ';
      const entry = `,${gap}${name}${this.platform.assigns}${text}`;
      return last && [{ to: 'replace', at: { ...last, start: last.end }, text: entry }];
    };
    return new Layer(entries, { hidden, at, write: this.writer(at, adding) });
  }

  membersOf(given: Given | undefined): Layer {
    const holders = objectsOf(given?.value).map(ready);
    const names = new Set(holders.flatMap(({ fields }) => [...fields.keys()]));
    const entries = [...names].flatMap((name) => {
      const cells = holders.map((holder) => holder.field(name));
      const value = oneOf(
        cells.flatMap((cell) => [cell?.read() ?? nothing, ...(cell?.reaching().isSure ? [] : [nothing])]),
      );
      const { valueAt, keyAt } = cells.flatMap((cell) => cell?.reaching().definitions ?? [])[0] ?? {};
      return optionsOf(value).every(isNull) ? [] : [[name, { value, at: valueAt, keyAt }] as const];
    });
    const partial = holders.find(({ home, unseen }) => !home || unseen !== undefined);
    const hidden = partial && (partial.unseen ?? (given?.at ? this.ev.quote(given.at) : 'its options'));
    // An object that is written elsewhere may be another client's too.
    const at =
      given?.at && holders.length === 1 && holders[0]?.at && contains(given.at, holders[0].at)
        ? holders[0].at
        : undefined;
    const write = at && this.writer(at, (name, value) => [{ to: 'addEntry', at, name, value, isKey: false }]);
    return new Layer(new Map(entries), { hidden, at: given?.at, write });
  }

  methodsOf(holder: Value | TypeRef, name: string, from: Span): Closure[] {
    const { ev } = this;
    const type =
      'kind' in holder ? holder : ({ kind: 'type', type: holder, decl: ev.index.resolve(holder, from.file) } as const);
    const objects = type.kind !== 'type' ? objectsOf(type) : type.decl ? objectsIn(everyInstanceOf(ev, type)) : [];
    return objects.flatMap((self) => {
      const decl = declarationOf(ev, self);
      const fns = decl ? ev.index.methods(decl, name).filter(({ body }) => body) : [];
      // Those of the nearest class hide those of its bases.
      return fns
        .filter(({ owner }) => owner === fns[0]?.owner)
        .map((fn) => ({ kind: 'closure', fns: [fn], self }) as const);
    });
  }

  /** A value is replaced only where it is a constant that is written in place. */
  private writer(around: Span, adding: (name: string, text: string) => Intent[] | undefined): Writer {
    return (name, spec, value, given) => {
      const text = spelling(spec, value, this.platform.quote);
      if (!given) return adding(name, text);
      const isConstant =
        given.value.kind === 'literal' ? given.at && given.value.at && contains(given.at, given.value.at) : spec.enum;
      return given.at && isConstant && contains(around, given.at) ? [{ to: 'replace', at: given.at, text }] : undefined;
    };
  }
}
