import { functionsUsing } from '../../index/callers';
import type { Application, Host, Modules } from '../../engine/dialect';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { supply } from '../../engine/evaluate/injection';
import type { Call } from '../../engine/extension';
import { typeRef, type Annotation, type FunctionDecl, type TypeRef } from '../../ir/ir';
import { repeat } from '../../engine/library/iteration';
import { anyOf, namesOf } from '../../engine/library/table';
import { hasContent, taintOf } from '../../engine/taint';
import { literal, nothing, Obj, objectsOf, test, textOf, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { environmentOf, readVariable } from '../../engine/process-environment';
import { once } from '../../support/memo';
import { recogniseChannel } from '../kotlin/streams';
import { annotationOf, attributeOf, elementsOf } from './annotations';
import { holdsVersions, Versions } from '../../frontends/java/build-files';
import { callTemplate } from './callbacks';
import { dropPublisher, dropReturned, dropsPublisher } from './dropped-publishers';
import { decideFilter, IO_FILTER } from './jdk/checked-exceptions';
import { callCollection } from './jdk/collections';
import { callConcurrent } from './jdk/concurrency';
import { callDispatching } from './jdk/dispatch';
import { noteReplacement } from './jdk/maps';
import { writeToMemory } from './jdk/memory-streams';
import { callObject } from './jdk/objects';
import { constructScope, openScope } from './jdk/task-scopes';
import { MarkedFailures } from './marked-failures';
import { callPublisher } from './publishers';
import { callReactive, emitToSink } from './reactor';
import { factoryAnnotations, valueAnnotations } from './spring/annotations';
import { isAdvised, withAspects } from './spring/aspects';
import { Beans, inScopeOf } from './spring/beans';
import { injectedValue, typed } from './spring/binding';
import { Environment } from './spring/environment';
import { listenersOf, postToEventBus } from './spring/events';
import { underRetryAnnotations } from './spring/retry-annotations';
import { Transactions } from './spring/transactions';
import { callTry } from './vavr';
import { closuresIn, collectionIn } from '../../engine/contents';

const constants: Record<string, boolean | number | undefined> = {
  'Boolean.TRUE': true,
  'Boolean.FALSE': false,
  'Integer.MAX_VALUE': 2 ** 31 - 1,
  'Long.MAX_VALUE': Number.MAX_SAFE_INTEGER,
  'Duration.ZERO': 0,
};
const providers = anyOf('ObjectProvider ObjectFactory Provider');
const environments = anyOf('(Configurable)?Environment');

/** `System.getenv().getOrDefault("TOPIC", "orders")`. */
function callOnVariables({ name, receiver, args, at }: Call, ev: Evaluator): Value | undefined {
  if (name !== 'getenv' || args.length > 0 || !namesOf(receiver).includes('System')) return undefined;
  const call = ({ name: method, args: [key, fallback], at: place }: Call) => {
    const variable = method.startsWith('get') ? textOf(key) : undefined;
    return variable === undefined ? undefined : readVariable(ev, variable, place, fallback);
  };
  return new Obj({ at, unseen: 'the environment', native: { call } });
}

/** The JDK, and the Spring container where the application has one. */
export class JavaHost implements Host {
  readonly setupCalls = [];
  readonly versions: () => Versions;
  private readonly transactions = new Transactions();
  private readonly failures = new MarkedFailures();
  private readonly usesMutiny = once(
    () =>
      this.versions().mentions(/quarkus|mutiny|smallrye/i) ||
      this.application.files.some((file) => this.modules.has(file, 'io.smallrye')),
  );
  private spring?: { readonly beans: Beans; readonly environment: () => Environment };

  constructor(
    private readonly application: Application,
    private readonly modules: Modules,
  ) {
    this.versions = once(() =>
      Versions.in(application.settingsFiles.filter(holdsVersions).map((file) => modules.text(file))),
    );
  }

  static of({ host }: Evaluator): JavaHost {
    if (host instanceof JavaHost) return host;
    throw new Error('A Java client is only evaluated in a Java application.');
  }

  beans(ev: Evaluator): Beans {
    return this.springIn(ev).beans;
  }

  environment(ev: Evaluator): Environment {
    return this.springIn(ev).environment();
  }

  instancesOf(typeName: string, ev: Evaluator): Obj[] {
    return this.beans(ev).instancesOf(typeName);
  }

  constant(path: string, _: Evaluator, at: Span): Value | undefined {
    const value = constants[path];
    return value === undefined ? undefined : literal(value, at);
  }

  inject(type: TypeRef, ev: Evaluator, annotations: readonly Annotation[], name?: string): Value | undefined {
    const setting = annotationOf({ annotations }, ...valueAnnotations);
    if (setting) return injectedValue(ev, this.environment(ev), setting, type);
    const isBeanless = ev.dialect.defaultOf(type) !== undefined || ev.dialect.library.observers.test(type.name);
    return isBeanless ? undefined : this.beans(ev).find(type, annotations, name);
  }

  enter(fn: FunctionDecl, self: Obj | undefined, ev: Evaluator): boolean {
    if (annotationOf(fn, ...factoryAnnotations)) return (this.beans(ev).valueOf(fn), true);
    if (!annotationOf(fn, 'Scheduled')) return false;
    repeat(ev, fn.at, () => ev.invoke(fn, { at: fn.at, self, args: ev.suppliedArguments(fn, self) }));
    return true;
  }

  /** What Spring's proxies do. A call from an object to itself does not go through one. */
  around(fn: FunctionDecl, call: Call, ev: Evaluator, run: () => Value): Value | undefined {
    if (annotationOf(fn, 'Bean') && fn.params.length === 0) return this.beans(ev).valueOf(fn);
    this.failures.note(call, ev);
    const [receiver] = objectsOf(call.receiver);
    const isProxied =
      receiver !== undefined && receiver !== ev.frame.self && (receiver.isService === true || !receiver.home);
    const retried = () => this.retrying(ev, fn, call, run);
    const result = isProxied ? this.throughProxy(ev, fn, call.at, retried) : undefined;
    return dropsPublisher(ev, fn, call) ? dropReturned(ev, fn, result ?? run()) : result;
  }

  /** Runs a bean's method under the retries and fallbacks that its annotations ask for. */
  retrying(ev: Evaluator, fn: FunctionDecl, call: Pick<Call, 'at' | 'receiver' | 'args'>, run: () => Value): Value {
    const isEnabled = () =>
      ['EnableRetry', 'EnableResilientMethods'].some(
        (name) => this.beans(ev).annotatedWith(name, call.at.file).length > 0,
      );
    return underRetryAnnotations(ev, fn, call, isEnabled, run);
  }

  throughProxy(ev: Evaluator, fn: FunctionDecl, at: Span, run: () => Value): Value {
    const transacted = () => this.transactions.around(ev, fn, () => withAspects(ev, this.beans(ev), fn, at, run));
    return this.runIfAsync(ev, fn, at, transacted) ?? transacted();
  }

  /** `@Async` does nothing unless the application enables it. */
  private runIfAsync(ev: Evaluator, fn: FunctionDecl, at: Span, run: () => Value): Value | undefined {
    const declarations = fn.owner ? [fn.owner, ...ev.index.methods(fn.owner, fn.name)] : [];
    if (!declarations.some((each) => annotationOf(each, 'Async'))) return undefined;
    if (this.beans(ev).annotatedWith('EnableAsync', fn.at.file).length === 0) return undefined;
    const how = fn.returns?.name === 'void' ? 'detached' : 'task';
    return ev.start(at, fn.name, how, () => ev.waitFor(run()));
  }

  recognise(object: Obj, ev: Evaluator): void {
    const { type, at, collection } = object;
    noteReplacement(ev, object);
    recogniseChannel(object);
    // Such a queue is as often a thread-safe list, and then nothing in its file takes from it.
    if (type?.name !== 'ConcurrentLinkedQueue' || !at || !collection) return;
    if (functionsUsing(ev.index, at.file, ['poll', 'remove']).length === 0)
      Object.assign(collection, { isQueue: false });
  }

  construct(object: Obj, call: Call, ev: Evaluator): Value | undefined {
    return constructScope(object, call, ev);
  }

  call(call: Call, ev: Evaluator): Value | undefined {
    if (call.name === IO_FILTER) return decideFilter(ev, call.at);
    this.failures.note(call, ev);
    return (
      this.failures.call(call, ev) ??
      this.publish(call, ev) ??
      postToEventBus(ev, this.beans(ev), call) ??
      dropPublisher(call, ev) ??
      this.advise(call, ev) ??
      callDispatching(call, ev) ??
      callOnVariables(call, ev) ??
      this.callSpring(call, ev) ??
      this.transactions.call(call, ev) ??
      callTemplate(call, ev) ??
      writeToMemory(call) ??
      callPublisher(call, ev, this.usesMutiny) ??
      callReactive(call, ev) ??
      emitToSink(call, ev) ??
      callTry(call, ev) ??
      openScope(call, ev) ??
      callConcurrent(call, ev) ??
      callCollection(call, ev) ??
      callObject(call, ev)
    );
  }

  /** Spring also makes the proxy of a repository or a client that is only an interface. */
  private advise(call: Call, ev: Evaluator): Value | undefined {
    const { declared, at } = call;
    if (!declared || declared.body || !isAdvised(ev, this.beans(ev), declared)) return undefined;
    return withAspects(ev, this.beans(ev), declared, at, () => ev.callLibrary(call));
  }

  /** An event that carries a record, or its acknowledgement, is a call to each of its listeners. */
  private publish({ name, args, at }: Call, ev: Evaluator): Value | undefined {
    const [event] = name === 'publishEvent' ? objectsOf(args[0]) : [];
    if (!event) return undefined;
    const holdsClient = [...event.fields.values()].some((cell) => objectsOf(cell.read())[0]?.native);
    if (!(holdsClient || hasContent(taintOf(event)))) return undefined;
    const listeners = listenersOf(ev, this.beans(ev), event, at.file);
    // Spring Modulith stores the event until its listeners have succeeded.
    const isStored = () =>
      this.application.settingsFiles.some(
        (file) => holdsVersions(file) && this.modules.text(file).includes('modulith'),
      );
    if (listeners.length === 0 || isStored()) return undefined;
    for (const { fn, self, isSure } of listeners) {
      const run = () => void this.throughProxy(ev, fn, at, () => ev.invoke(fn, { at, self, args }));
      const phased = annotationOf(fn, 'TransactionalEventListener');
      const notify = () => (phased ? this.transactions.listen(ev, fn, phased, run) : run(), true);
      ev.branch(isSure ? literal(true) : test({ is: 'unknown' }), notify, () => true);
    }
    return nothing;
  }

  private callSpring({ name, receiver, args, at }: Call, ev: Evaluator): Value | undefined {
    const [provided] = objectsOf(receiver).flatMap(({ type }) => (type && providers.test(type.name) ? type.args : []));
    if (provided && /^(?:orderedStream|stream)$/.test(name))
      return this.beans(ev).find(typeRef('List', provided), [], undefined);
    if (!name.startsWith('get')) return undefined;
    const type = args.find((arg) => arg.kind === 'type')?.type;
    const [otherwise] = closuresIn(args);
    if (provided && /^get(?:IfAvailable|IfUnique|Object)?$/.test(name))
      return (
        this.beans(ev).find(provided, [], undefined) ??
        (otherwise ? ev.callBack(otherwise, [], at) : supply(ev, provided, provided.name, at))
      );
    if (type && (name === 'getBeansOfType' || (name === 'getBean' && taintOf(args[0])))) {
      const all = this.beans(ev).find(typeRef('Map', typeRef('String'), type), [], undefined);
      if (all) return name === 'getBean' ? collectionIn(all)?.collection.element : all;
    }
    if (name === 'getBean' && type) return supply(ev, type, textOf(args[0]) ?? type.name, at);
    if (!/^get(?:Required)?Property$/.test(name) || !environments.test(namesOf(receiver)[0] ?? '')) return undefined;
    const fallback = args.slice(1).find((arg) => arg.kind !== 'type');
    const value = this.environment(ev).valueOf(textOf(args[0]) ?? '') ?? fallback;
    return value ? typed(value, type) : new Obj({ at, unseen: ev.quote(at) });
  }

  private springIn(ev: Evaluator): NonNullable<JavaHost['spring']> {
    if (this.spring) return this.spring;
    const namedFiles = () =>
      beans.annotatedWith('PropertySource').flatMap((decl) => {
        const paths = elementsOf(attributeOf(annotationOf(decl, 'PropertySource'), 'value'));
        return paths.flatMap((path) => inScopeOf(ev, decl, decl, () => textOf(ev.evaluate(path))) ?? []);
      });
    const environment = once(
      () =>
        new Environment(
          this.application.settingsFiles,
          (file) => this.modules.text(file),
          namedFiles(),
          environmentOf(this.application),
        ),
    );
    const beans: Beans = new Beans(ev, environment);
    return (this.spring = { beans, environment });
  }
}
