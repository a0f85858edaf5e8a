import { Container } from '../../engine/container';
import type { Application, Host, Modules } from '../../engine/dialect';
import { allocate, construct } from '../../engine/evaluate/construction';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import {
  everyInstanceOf,
  service,
  sharedStandIn,
  subclassesOf,
  supply,
  typeKey,
} from '../../engine/evaluate/injection';
import { canEnter } from '../../engine/evaluate/invocation';
import type { Call } from '../../engine/extension';
import type { Annotation, FunctionDecl, TypeRef } from '../../ir/ir';
import { listOf } from '../../engine/library/code-lists';
import { derivedTaint, hasContent, taintOf } from '../../engine/taint';
import {
  literal,
  nothing,
  Obj,
  objectsIn,
  objectsOf,
  optionsIn,
  primitiveOf,
  textOf,
  type TypeValue,
  type Value,
} from '../../engine/values';
import type { Span } from '../../report/span';
import { environmentOf } from '../../engine/process-environment';
import { getOrInsert, once, memoizeWeak } from '../../support/memo';
import { Section } from './configuration';
import { constructDuration } from './durations';
import { enqueueJob } from './hangfire';
import { callMediator } from './mediator';
import { policyConstants } from './policies';
import { Settings } from './settings';
import { closuresIn } from '../../engine/contents';
import { oneOf } from '../../engine/choices';

/** The generic host: dependency injection, options and configuration. */

const lifetimes = ['Singleton', 'Scoped', 'Transient'];
const registrations = ['Add', 'TryAdd', 'AddKeyed'].flatMap((verb) => lifetimes.map((lifetime) => verb + lifetime));
const registering = new Set([
  ...registrations,
  'AddHostedService',
  'AddHttpClient',
  'RegisterType',
  'RegisterInstance',
]);
/** Scrutor's, Autofac's and Simple Injector's. */
const decorating = ['Decorate', 'TryDecorate', 'RegisterDecorator', 'RegisterGenericDecorator'];
const setupCalls = [...registering, ...decorating, 'Configure', 'AddOptions', 'PostConfigure', 'AddResiliencePipeline'];
const resolving = /^Get(?:Required)?(?:Keyed)?Services?$|^Resolve$/;
const configurationTypes = /^(?:IConfiguration(?:Root|Section|Builder|Manager)?|Configuration(?:Builder|Manager))$/;
const optionsTypes = /^IOptions(?:Monitor|Snapshot)?$/;
const constants: Record<string, Value | undefined> = {
  'string.Empty': literal(''),
  'String.Empty': literal(''),
  'TimeSpan.Zero': literal(0),
  ...policyConstants,
};

type OptionsStep = (ev: Evaluator, options: Obj) => void;

/** Source-generated containers build a type with the method that is marked as its factory. */
const factoriesOf = memoizeWeak(({ wanted }: Evaluator) =>
  [...wanted]
    .filter((fn) => typeof fn !== 'string')
    .filter((fn) => fn.annotations?.some(({ name }) => name === 'Factory')),
);

export class GenericHost implements Host {
  readonly setupCalls = setupCalls;
  private readonly container = new Container();
  private readonly optionsSteps = new Map<string, OptionsStep[]>();
  private readonly options = new Map<string, Obj>();
  private readonly root: Section;

  constructor(application: Application, modules: Modules) {
    this.root = new Section(
      once(() => new Settings(application.settingsFiles, (file) => modules.text(file), environmentOf(application))),
      [],
    );
  }

  instancesOf(typeName: string, ev: Evaluator): Obj[] {
    return this.container.instancesOf(ev, typeName);
  }

  constant(path: string): Value | undefined {
    return constants[path];
  }

  construct(object: Obj, call: Call): Value | undefined {
    this.recognise(object);
    return object.native === this.root ? object : constructDuration(call);
  }

  recognise(object: Obj): void {
    const { name = '' } = object.type ?? {};
    if (configurationTypes.test(name))
      object.native ??= name.endsWith('Section') ? this.root.child(undefined) : this.root;
  }

  member(object: Obj, name: string, _: Evaluator, at: Span): Value | undefined {
    return name === 'Configuration' && !object.taint ? new Obj({ at, native: this.root }) : undefined;
  }

  inject(type: TypeRef, ev: Evaluator, annotations: readonly Annotation[]): Value | undefined {
    const [inner] = type.args;
    const { file } = ev.frame;
    if (inner && optionsTypes.test(type.name)) {
      const options = (name: Value | undefined, at: Span) => this.optionsOf(ev, inner, name, { ...at, file });
      const member = (name: string, _: Evaluator, at: Span) =>
        name.endsWith('Value') ? options(undefined, at) : undefined;
      return new Obj({
        type,
        native: { member, call: (call) => (call.name === 'Get' ? options(call.args[0], call.at) : undefined) },
      });
    }
    if (inner && type.name === 'IEnumerable') return this.all(ev, inner, { file, start: 0, end: 0 });
    const builds = ({ returns, at }: FunctionDecl) =>
      returns?.name === type.name && ev.index.resolve(returns, at.file) === ev.declarationOf(type);
    const factory = factoriesOf(ev).find((fn) => builds(fn) && canEnter(ev, fn));
    if (factory)
      return ev.invoke(factory, {
        at: factory.at,
        args: ev.suppliedArguments(factory, undefined),
        typeArgs: type.args,
      });
    const key = annotations.find((each) => each.name === 'FromKeyedServices')?.args[0];
    return configurationTypes.test(type.name)
      ? undefined
      : this.container.resolve(ev, type, key && primitiveOf(ev.evaluate(key.value)));
  }

  call(call: Call, ev: Evaluator): Value | undefined {
    const { name, args, at, receiver = nothing } = call;
    const types = [...call.typeArgs, ...args.flatMap((arg) => (arg.kind === 'type' ? arg.type : []))];
    const [type] = types;
    const key = name.includes('Keyed') ? primitiveOf(args.find((arg) => arg.kind !== 'type')) : undefined;

    if (registering.has(name)) {
      const [factory] = name === 'AddHttpClient' ? [] : closuresIn(args);
      const [instance] = factory ? [] : objectsOf(args.at(-1));
      const [isShared, isSingleton] = [!name.endsWith('Transient'), name.endsWith('Singleton')];
      this.container.register({
        type,
        implementation: types.at(-1),
        factory,
        instance,
        key,
        isShared,
        isSingleton,
        at,
      });
      return receiver;
    }
    if (type && decorating.includes(name)) {
      const isClass = (each: TypeRef) => ev.declarationOf(each)?.kind === 'class';
      const implementation = types.length > 1 ? types.findLast(isClass) : undefined;
      const decorated = types.find((each) => each !== implementation) ?? type;
      this.container.decorate({ at, type: decorated, implementation, factory: closuresIn(args)[0] });
      return receiver;
    }
    const picked = resolving.test(name) || name === 'CreateInstance' ? this.pickedAtRunTime(call, ev) : undefined;
    if (picked) return picked;
    if (name === 'MakeGenericType' && receiver.kind === 'type') return receiver;
    if (type && resolving.test(name)) {
      return name.endsWith('s')
        ? this.all(ev, type, at)
        : ((key === undefined ? undefined : this.container.resolve(ev, type, key)) ?? supply(ev, type, type.name, at));
    }
    if (name === 'Create' && objectsOf(receiver)[0]?.name === 'Options')
      return new Obj({ at, native: { member: () => args[0] } });
    if (type && name === 'CreateInstance' && objectsOf(receiver)[0]?.name === 'ActivatorUtilities') {
      const decl = ev.declarationOf(type);
      return decl && service(ev, type, decl, args.slice(1));
    }
    if (type && ['Configure', 'PostConfigure', 'AddOptions', 'AddOptionsWithValidateOnStart'].includes(name))
      return this.configure(call, type);
    const isUnclaimed = name.endsWith('Section') && objectsOf(receiver).some((object) => !object.home && !object.taint);
    return isUnclaimed ? this.root.call(call, ev) : (callMediator(call, ev) ?? enqueueJob(call, ev));
  }

  /** `GetService(types[kind])`, `GetService(typeof(IHandler<>).MakeGenericType(…))`, `GetKeyedService<IHandler>(kind)` */
  private pickedAtRunTime({ name, args, typeArgs: [asked], at }: Call, ev: Evaluator): Value | undefined {
    const types = optionsIn(args).filter((option) => option.kind === 'type');
    const isOpen = ({ type, decl }: TypeValue) => decl !== undefined && decl.typeParams.length > type.args.length;
    const found = asked && name.includes('Keyed') && taintOf(args[0]) ? this.container.resolveAll(ev, asked) : [];
    if (types.length > 1 || types.some(isOpen) || (name === 'CreateInstance' && !asked))
      found.push(...types.flatMap((type) => (type.decl ? everyInstanceOf(ev, type) : [])));
    if (found.length === 0) return undefined;
    // `Activator.CreateInstance(eventType, envelope)` makes an event of the record, and no service.
    const taint =
      name === 'CreateInstance' ? derivedTaint(args.filter(({ kind }) => kind === 'object').slice(-1)) : undefined;
    if (hasContent(taint) && args.length > 1)
      return oneOf(objectsIn(found).map(({ type, decl }) => new Obj({ at, type, decl, taint, inputs: args })));
    return name.endsWith('s') ? listOf(ev, found, at) : oneOf(found);
  }

  private all(ev: Evaluator, type: TypeRef, at: Span): Value | undefined {
    const services = this.container.resolveAll(ev, type);
    // With no registration in view, a scan of the assembly is taken to have found every implementation.
    const decl = services.length > 0 ? undefined : ev.declarationOf(type);
    const isContract = decl?.kind === 'interface' || decl?.kind === 'abstract';
    if (isContract) services.push(...subclassesOf(ev, type, decl).map((each) => sharedStandIn(ev, each, type.name)));
    return services.length > 0 ? listOf(ev, services, at) : undefined;
  }

  /** Records how options are filled, and gives the builder on which more of that can follow. */
  private configure(first: Call, type: TypeRef): Value {
    const id = `${typeKey(type)} ${textOf(first.args[0]) ?? ''}`;
    const steps = getOrInsert(this.optionsSteps, id, () => []);
    const record = ({ name, args, at }: Call, dependencies: readonly TypeRef[]) => {
      const section =
        name === 'BindConfiguration' ? this.root.child(args[0]) : args.map((arg) => Section.of(arg)).find(Boolean);
      const [fn] = name.includes('Configure') ? closuresIn(args) : [];
      if (section) steps.push((ev, options) => void section.bind(ev, options, at));
      else if (fn)
        steps.push((ev, options) =>
          ev.callBack(fn, [options, ...dependencies.map((each) => supply(ev, each, each.name, at))], at),
        );
      else if (args.some((arg) => arg.kind === 'object'))
        steps.push((ev, options) => (options.unseen ??= ev.quote(at)));
    };
    record(first, []);
    const builder: Obj = new Obj({ at: first.at, native: { call: (call) => (record(call, call.typeArgs), builder) } });
    return first.name.startsWith('Add') ? builder : (first.receiver ?? nothing);
  }

  private optionsOf(ev: Evaluator, type: TypeRef, name: Value | undefined, at: Span): Obj {
    const id = `${typeKey(type)} ${name ? (textOf(name) ?? '?') : ''}`;
    const known = this.options.get(id);
    if (known) return known;
    return ev.earlier(at.file, () => {
      const steps = this.optionsSteps.get(id) ?? [];
      const options = allocate(ev, type, ev.declarationOf(type), at);
      this.options.set(id, options);
      construct(ev, options, options.decl, [], [], at);
      for (const step of steps) step(ev, options);
      if (steps.length === 0) options.unseen = `the options ${typeKey(type)}`;
      return Object.assign(options, { at: undefined });
    });
  }
}
