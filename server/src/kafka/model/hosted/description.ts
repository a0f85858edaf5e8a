import type { Call } from '../../../engine/extension';
import type { Facet } from '../../../engine/taint';
import type { Closure, Obj, Value } from '../../../engine/values';
import type { Version } from '../../../frontends/java/build-files';
import type { ProgramIndex } from '../../../index/program-index';
import type { Annotation, Expr, FunctionDecl, Primitive, TypeDecl, TypeRef } from '../../../ir/ir';
import type { Span } from '../../../report/span';
import type { ClientProfile, SettingSpec } from '../../clients/profile';
import type { Behaviour } from './behaviour';
import type { Given, Layer } from './layers';
import type { Operator } from './operators';

/**
 * A framework that hides the poll loop, as data and as functions of what the code shows. Nothing here can reach the
 * evaluator: `framework-model.ts` finds the handlers, asks the description about each, and runs the hosted loop.
 */
export interface Framework {
  /** The `client` of its verdicts. */
  readonly id: string;
  /** Who runs the loop, as a message names it. */
  readonly name: string;
  /** The client below it, whose settings, records and consumer calls it keeps. */
  readonly client: ClientProfile;
  /** It is looked for in an application of which some file names one of these. */
  readonly namespaces: readonly string[];
  /** Its own settings, and those of the client that it names, explains or defaults in its own way. */
  readonly settings?: readonly (SettingSpec | (Partial<SettingSpec> & Pick<SettingSpec, 'key'>))[];
  /** What it does otherwise than the client, such as its `deciding` settings, `mechanics`, `phrases` and `onRethrow`. */
  readonly profile?: Partial<ClientProfile>;

  readonly handlers: readonly HandlerSign[];
  readonly setup?: SetupTable;
  /** The consumers of one handler. None where it belongs to another broker. */
  read(site: Site): readonly Reading[];
  /** Where a marked function that reads no topic sends its results. */
  outputsOf?(site: Site): readonly Output[];
  /** What a handler is given. The first row that fits a parameter counts, and with none it is given the payload. */
  readonly parameters?: readonly ParameterRow[];
  /** The objects that it gives a handler, each with its properties and methods. */
  readonly objects?: Readonly<Record<string, Readonly<Record<string, Member>>>>;
  readonly producers?: readonly ProducerSign[];
  readonly calls?: readonly CallRow[];
}

export type HandlerSign =
  /** An annotation, an attribute or a decorator on the function, which may have to return a certain type. */
  | { readonly annotation: string; readonly returns?: RegExp }
  | { readonly implements: string; readonly method: string }
  /** A set-up call. The reading's `pipeline` says what it runs. */
  | { readonly registration: string };

/** The calls by which code configures it. They are recorded, with the calls that their callbacks make. */
export interface SetupTable {
  /** The calls and constructors from whose results and callbacks recording starts. */
  readonly starts: readonly string[];
  /** The types of which a container gives all code the same builder. */
  readonly injected?: readonly string[];
  /** The starts that give their receiver back, as `services.AddKafka(…)` does. */
  readonly givesReceiver?: readonly string[];
  /** The calls on its builders that are recorded. By default all are. */
  readonly records?: RegExp;
  /** The calls whose callbacks are given a builder. Other callbacks are not run. */
  readonly configures?: RegExp;
  /** The starts that are used as decorators. Giving a function to a result is recorded under the name `()`. */
  readonly decorators?: readonly string[];
  /** Outside code that is given a builder may make any call on it. With this, its own call is recorded as one. */
  readonly recordsEscapes?: boolean;
}

export interface SetupCall {
  readonly name: string;
  readonly call: Call;
  /** Its name alone, where `call.at` is the whole chain up to it. */
  readonly at: Span;
  /** The call whose callback makes it, or the start on whose result it is made. */
  readonly parent?: SetupCall;
  /** The call before it in a chain. */
  readonly on?: SetupCall;
  /** The calls of which it is the parent, in order. */
  readonly inner: readonly SetupCall[];
  /** What its callbacks were given, with the properties that they set. */
  readonly builder: Value;
  /** It is under a condition that its parent is not under. */
  readonly isConditional: boolean;
}

/** What a description may ask about the application. */
export interface Project {
  readonly index: ProgramIndex;
  /** Undefined where no build file states it. */
  version(name: string): Version | undefined;
  /** Whether a build file names such a dependency. */
  dependsOn(name: RegExp): boolean;
  /** The keys of the settings files below a prefix. */
  under(prefix: string): Layer;
  /** The named arguments. Those without a name are under their positions, and in Java under `value`. */
  attributesOf(annotation: Annotation, holder: Pick<FunctionDecl, 'owner'>): Layer;
  argumentsOf(call: Call): Layer;
  /** The properties or entries of an object. */
  membersOf(given: Given | undefined): Layer;
  setupCalls(...names: string[]): readonly SetupCall[];
  /** The set-up calls of which a value may be the result. */
  callsGiving(value: Value | undefined): readonly SetupCall[];
  /** Starts a recording, for a builder that the framework makes itself. */
  newBuilder(name: string, at: Span): SetupCall;
  /** The object that the container keeps of a factory method. */
  builtBy(factory: FunctionDecl): Value | undefined;
  /** The function that a value is, or else its method with one of these names. */
  functionIn(value: Value | undefined, ...methods: string[]): Closure | undefined;
  /** Calls a function once, as the framework does while it starts. */
  callAtStart(fn: Closure, args: readonly Value[], at: Span): Value;
  /** The methods of this name on an object, or on the one that a container builds of a type. None for an outside type. */
  methodsOf(holder: Value | TypeRef, name: string, from: Span): readonly Closure[];
  /** The value of an expression that stands outside any function, as a part of a decorator does. */
  valueOf(written: Expr, owner?: TypeDecl): Value;
  /** What a factory gives, when a container calls it. */
  resultOf(factory: Closure, at: Span): Value;
}

/** A place that one of the `handlers` signs marks. */
export interface Site {
  readonly project: Project;
  readonly at: Span;
  readonly handler?: FunctionDecl;
  readonly annotation?: Annotation;
  readonly registration?: SetupCall;
}

/** A setting's value in force. Asking for one that the code does not show makes the mode unknown. */
export type SettingOf = (key: string) => Primitive;

export interface Reading {
  /** Where the verdict goes, if not on the site. */
  readonly at?: Span;
  readonly topics: readonly string[];
  /** Where its settings come from. Of two that give one setting the later wins, and a fix adds one to the last that can take it. */
  readonly layers: readonly Layer[];
  /** What runs for a record, outermost first. By default that is the site's handler. */
  readonly pipeline?: readonly Stage[];
  /** Where the handler's result is sent. */
  readonly output?: Output | readonly Output[];
  /** Each round is a transaction, with the offsets and all that is sent to outputs of this `producer`. */
  readonly transaction?: Output;
  /** The setting that makes it start from a fixed offset, whatever the group has committed. */
  readonly startsAt?: Span;
  /** A part of its set-up is not in this application, so the verdict gives way to that of one which has it all. */
  readonly isPartial?: boolean;
  behaviour(setting: SettingOf): Behaviour & {
    /** The client's settings that the framework overwrites. */
    readonly imposes?: Readonly<Record<string, Primitive>>;
  };
}

/** `args` says by position what the stage's function is given, ahead of the description's `parameters`. */
export type Stage = { readonly args?: readonly (Part | undefined)[] } & (
  | /** One of these runs, and then the stages after it. */ { readonly handlers: readonly Closure[] }
  | /** All of these run, and the stage is the last. */ { readonly operators: readonly Operator[] }
  | /** It runs the stages after it through the parameter that is given `next`. */ { readonly middleware: Closure }
  | /** It runs them again after any failure. Infinity never gives up. */ {
      readonly retries: { readonly at: Span; readonly attempts?: number };
    }
  | { readonly recovers: Recovery }
  | /** Code that is not shown decides what becomes of their failure. `what` completes "cannot see …". */ {
      readonly unseen: { readonly at: Span; readonly what: string };
    }
);

/** What is done about a failure of the later stages. Unless it passes the failure on, that is a success. */
export interface Recovery {
  readonly at: Span;
  /** By default it takes every failure. */
  readonly types?: readonly TypeRef[];
  readonly by?: Closure;
  /** The results of `by` that pass the failure on: nothing, without a task around it; or whatever counts as false. */
  readonly passesOn?: 'nothingAtOnce' | 'false';
  readonly redelivers?: boolean;
  /** What to do where it loses the record. It ends a message. */
  readonly remedy?: string;
}

/** What a parameter, a property or a method gives. */
export type Part =
  /** The value; the client's own record; or the record's key, offset, partition or topic. */
  | 'payload'
  | 'record'
  | Exclude<Facet, 'whole'>
  /** The client's own consumer or producer. */
  | 'consumer'
  | 'producer'
  /** A function that runs the rest of the pipeline, or that gives a stream which will. */
  | 'next'
  | 'nextAsStream'
  /** What a `Recovery` has caught. */
  | 'failure'
  /** Something that has nothing to do with the record, such as an injected service. */
  | 'service'
  | { readonly service: TypeRef }
  | { readonly constant: Primitive }
  /** What a function of the user's makes of other parts. */
  | { readonly computedBy: Closure; readonly from: readonly Part[] }
  /** One of the description's `objects`. With `isAbout` it can acknowledge the record, and does not hold its content. */
  | { readonly object: string; readonly isAbout?: boolean }
  /** What the first fitting row gives for a call's first argument, as in `headers.get(ACKNOWLEDGMENT)`. */
  | { readonly byKey: readonly (readonly [RegExp, Part])[] }
  /** A list with one of these for each record of the batch. */
  | { readonly each: Part };

/** A method that acts on the record. `redeliver` has it read again, and `fail` hands it to the failure policy. */
export interface Action {
  readonly does: 'acknowledge' | 'redeliver' | 'fail' | 'heartbeat' | 'nothing';
  readonly about?: string;
}

/** A property that the handler may set: whether the framework acknowledges by itself, or whether any acknowledgement counts. */
export interface Flag {
  readonly flag: 'automatic' | 'counts';
}

/** An object that is itself called has the member `()`. */
export type Member = Part | Action | Flag;

/** A method of one of the framework's types that is neither a send to Kafka nor plain work. */
export interface CallRow {
  /** Of the receiver, or of a class that it extends. */
  readonly types: readonly string[];
  readonly names: readonly string[];
  readonly when?: (project: Project) => boolean;
  readonly does:
    /** Its work is started, and only the stream that it gives tells when that is done. */
    | 'startsStream'
    /** It gives a task, although its name does not say so. */
    | 'startsTask'
    | 'givesFailedStream'
    /** It calls its first argument with the others. */
    | 'callsFirst'
    | 'nothing'
    /** It returns before its work is done by this, which nothing can wait for. */
    | { readonly handsTo: string };
}

export interface ParameterRow {
  readonly annotation?: RegExp;
  readonly type?: RegExp;
  readonly name?: RegExp;
  readonly gives: Part;
}

export interface ProducerSign {
  /** The types of the objects that send, or an annotation on the interfaces whose methods do. */
  readonly types?: readonly string[];
  readonly annotation?: string;
  /** The set-up calls that give such an object. */
  readonly madeBy?: readonly string[];
  /** The methods of `types` that send, each with its hover. */
  readonly sends?: Readonly<Record<string, string>>;
  /** The methods of `types` that run their callback in a transaction, and give it the object. */
  readonly transactions?: readonly string[];
  /** A send that is given one of the description's `objects` calls this method of it, once the broker has the record. */
  readonly thenCalls?: string;
  /** Undefined where it sends to another broker. */
  read(send: SendSite): Output | undefined;
}

export interface SendSite {
  readonly project: Project;
  readonly call: Call;
  readonly sender: Obj;
  /** The one of the sign's `types` or `madeBy` that the sender has, or that it is taken from. */
  readonly type?: TypeRef;
  readonly origin?: SetupCall;
  /** Those on the field or parameter that holds the sender. */
  readonly annotations: readonly Annotation[];
  readonly caller?: FunctionDecl;
}

export interface Output {
  /** The send returns a reactive publisher, which no fix can wait for as for a future. */
  readonly givesPublisher?: boolean;
  /** Outputs with the same name are sent by one producer. By default each topic has its own. */
  readonly producer?: string;
  readonly topic?: string;
  readonly layers?: readonly Layer[];
  /** Where the call's arguments differ from those of the client's own send. */
  readonly record?: { readonly key?: Given; readonly value?: Given };
  /** When the broker has the record: as the call returns, its task or stream completes or its callback runs, or at no time that code can wait for. */
  confirms(setting: SettingOf): 'atOnce' | 'byResult' | 'byResultOfResult' | 'byStream' | 'byCallback' | 'never';
  /** Names what hides whether the send is confirmed. It completes "cannot see …". */
  readonly unseen?: string;
  readonly advice?: Behaviour['advice'];
}
