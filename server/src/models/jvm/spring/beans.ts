import { posix } from 'node:path';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { canBeSame, MAX_EAGER_IMPLEMENTATIONS, service, supply, typeKey } from '../../../engine/evaluate/injection';
import { typeArgumentsOf } from '../../../engine/evaluate/invocation';
import type { Annotation, FunctionDecl, TypeDecl, TypeRef } from '../../../ir/ir';
import { addElement, newList } from '../../../engine/library/collections';
import { Obj, objectsOf, textOf, type Value } from '../../../engine/values';
import { uncapitalised } from '../../../support/casing';
import { flatMap } from '../../../support/groups';
import { getOrInsert, once, memoizeWeak } from '../../../support/memo';
import { annotationOf, attributeOf, elementsOf } from '../annotations';
import { sharedFolders } from '../../../frontends/java/projects';
import { componentAnnotations, factoryAnnotations, inertAnnotations, injectionAnnotations } from './annotations';
import { bind, valuesOf } from './binding';
import { standingOf } from './conditions';
import type { Environment } from './environment';
import { oneOf } from '../../../engine/choices';

type Definition = FunctionDecl | TypeDecl;

/** Runs `run` where the names that an annotation of `owner` uses mean what they do there. */
export const inScopeOf = <Result>(
  ev: Evaluator,
  { at }: Definition,
  owner: TypeDecl | undefined,
  run: () => Result,
  self?: Obj,
): Result =>
  ev.inFrame(
    ev.newFrame({
      file: at.file,
      callContext: ev.frame.callContext,
      owner,
      typeArgs: typeArgumentsOf(ev, self, owner),
    }),
    run,
  );

export const isComponent = (decl: TypeDecl): boolean =>
  decl.kind === 'class' && annotationOf(decl, ...componentAnnotations) !== undefined;

const ownerOf = (definition: Definition) => ('fields' in definition ? definition : definition.owner);

const isInjectingSetter = (fn: FunctionDecl) => fn.name.startsWith('set') && annotationOf(fn, 'Autowired', 'Inject');

/** Spring's container: the components and the `@Bean` methods of an application, each built when it is first needed. */
export class Beans {
  private readonly built = new Map<Definition, Value | undefined>();
  private readonly annotated = new Map<string, FunctionDecl[]>();
  private readonly programFolders = once(() =>
    this.ev.index.filesWith('@SpringBootApplication').map((file) => `${posix.dirname(file)}/`),
  );

  constructor(
    private readonly ev: Evaluator,
    private readonly environment: () => Environment,
  ) {}

  /** The types that carry an annotation, in the program that `from` is part of. */
  annotatedWith(name: string, from?: string): TypeDecl[] {
    return this.typesIn(this.ev.index.filesWith(`@${name}`), from).filter((decl) => annotationOf(decl, name));
  }

  /** The `@Bean` methods that give one of these types or a subtype, closest to `from` first. */
  methodsFor(from: string, ...names: string[]): FunctionDecl[] {
    const { index } = this.ev;
    const all = [...names, ...names.flatMap((name) => index.subtypes(name, undefined).map((decl) => decl.name))];
    // Kotlin writes such a type as `() -> KafkaConsumer`.
    const words = all.some((name) => /^(?:Function|Supplier|Consumer)$/.test(name)) ? [...all, ') ->'] : all;
    return this.chosen(
      this.factories(words, from, ({ returns }) => returns !== undefined && all.includes(returns.name)),
    );
  }

  /** The components that are of one of these types. */
  componentsFor(from: string, ...names: string[]): TypeDecl[] {
    const subtypes = names.flatMap((name) => this.ev.index.subtypes(name, undefined));
    return this.chosen(subtypes.filter((decl) => isComponent(decl) && this.isVisible(decl.at.file, from)));
  }

  /** The methods that carry an annotation. */
  methodsWith(name: string): FunctionDecl[] {
    return getOrInsert(this.annotated, name, () =>
      this.typesIn(this.ev.index.filesWith(`@${name}`), undefined)
        .flatMap(({ methods }) => methods)
        .filter((fn) => annotationOf(fn, name)),
    );
  }

  methodNamed(name: string, from: string): FunctionDecl | undefined {
    const isNamed = (fn: FunctionDecl) => this.nameOf(fn) === name;
    const typed = () => this.factories([''], from, (fn) => Boolean(annotationOf(fn, 'Bean')?.args.length));
    return this.chosen(this.factories([name], from).filter(isNamed))[0] ?? typed().find(isNamed);
  }

  /** Of rival beans, those whose conditions hold; failing that, those that a deployment may switch on. */
  private chosen<Each extends Definition>(rivals: readonly Each[]): Each[] {
    const { ev, environment } = this;
    const standings = rivals.map((definition) => {
      const owner = ownerOf(definition);
      const annotations = [...new Set([definition, owner])].flatMap((each) => each?.annotations ?? []);
      const attribute = (annotation: Annotation, ...names: string[]) =>
        inScopeOf(ev, definition, owner, () => valuesOf(ev, environment(), attributeOf(annotation, ...names)));
      return standingOf(annotations, attribute, environment);
    });
    const best = standings.includes('on') ? 'on' : 'off';
    return rivals.filter((_, position) => standings[position] === best);
  }

  private definitionsOf(type: TypeRef): Definition[] {
    const { ev } = this;
    const from = ev.frame.file;
    const decl = ev.index.resolve(type, from);
    const isOpen = (name: string) => name === 'Object' || /^[A-Z]$/.test(name);
    const fits = (seenAs: TypeRef | undefined) => seenAs?.name !== type.name || canBeSame(seenAs, type, isOpen);
    const isBaseOf = (each: TypeDecl) =>
      fits(ev.index.ancestors({ name: each.name, args: [] }, each).find((base) => base.decl === decl)?.type);
    const methods = this.methodsFor(from, type.name).filter(({ returns }) => fits(returns));
    const components = decl
      ? [decl, ...ev.index.subtypes(decl.name, decl)].filter((each) => isComponent(each) && isBaseOf(each))
      : [];
    return this.chosen([...methods, ...components]);
  }

  /** A list or a map of one of the workspace's types is given every bean of that type. */
  private everyBean(type: TypeRef): Value | undefined {
    const { ev } = this;
    const element = /^(?:List|Set|Collection|Map)$/.test(type.name) ? type.args.at(-1) : undefined;
    const isOfBeans = type.name !== 'Map' || type.args[0]?.name === 'String';
    const all = element && isOfBeans && ev.index.resolve(element, ev.frame.file) ? this.definitionsOf(element) : [];
    const at = all[0]?.at;
    if (!at) return undefined;
    const list = newList(ev, at, { isKeyed: type.name === 'Map' }, `${type.name} of beans`);
    for (const each of all) addElement(ev, list, this.valueOf(each, element) ?? new Obj({ at }), each, at);
    return list;
  }

  /** By type; among several, by qualifier, then the primary one, then by the name of the place that asks. */
  find(type: TypeRef, annotations: readonly Annotation[], asker: string | undefined): Value | undefined {
    const { ev } = this;
    const decl = ev.index.resolve(type, ev.frame.file);
    const all = this.definitionsOf(type);
    const qualifier = attributeOf(annotationOf({ annotations }, 'Qualifier', 'Named', 'Resource'), 'value', 'name');
    const named = (name: string | undefined) => all.filter((each) => this.nameOf(each) === name);
    const exact = all.filter((each) => 'params' in each && each.returns && typeKey(each.returns) === typeKey(type));
    const preferences = qualifier
      ? [named(textOf(ev.evaluate(qualifier)))]
      : [all.filter((each) => annotationOf(each, 'Primary')), named(asker), exact];
    const isPlain = !decl && /^(?:Map|List|Set|Properties|String|Object)$/.test(type.name);
    const chosen = preferences.find((each) => each.length > 0) ?? (isPlain ? [] : all);
    const values =
      chosen.length > MAX_EAGER_IMPLEMENTATIONS ? [] : chosen.flatMap((each) => this.valueOf(each, type) ?? []);
    return values.length > 0 ? oneOf(values, true) : this.everyBean(type);
  }

  instancesOf(typeName: string): Obj[] {
    const { index, frame } = this.ev;
    const decl = index.resolve({ name: typeName, args: [] }, frame.file);
    if (!decl) return [];
    // Kotlin has no `new`.
    const creations = [`new ${typeName}`, ` ${typeName}(`];
    const creates = ({ at }: FunctionDecl) => creations.some((creation) => index.mentions(at, creation));
    const makers = this.factories(creations, frame.file, creates);
    const made = makers.flatMap((fn) => objectsOf(this.valueOf(fn)));
    const isManaged = isComponent(decl) || decl.fields.some((field) => annotationOf(field, ...injectionAnnotations));
    return made.some((object) => object.decl === decl) || !isManaged ? made : objectsOf(this.valueOf(decl));
  }

  /** Taking a class's annotation away is how it is switched off: Spring does not scan it, and no other file names it. */
  isSwitchedOff(decl: TypeDecl): boolean {
    const isMarked = decl.annotations?.some(({ name }) => !inertAnnotations.test(name)) === true;
    const isNamed = () => this.ev.index.filesWith(decl.name).some((file) => file !== decl.at.file);
    return !isMarked && !decl.outer && this.programFolders().length > 0 && !isNamed();
  }

  /** The one instance. Undefined for a method that is being run just now. */
  valueOf(definition: Definition, wanted?: TypeRef): Value | undefined {
    if (this.built.has(definition)) return this.built.get(definition);
    this.built.set(definition, undefined);
    const value = 'fields' in definition ? this.component(definition, wanted) : this.runMethod(definition);
    this.built.set(definition, value);
    return value;
  }

  private component(decl: TypeDecl, wanted: TypeRef | undefined): Obj {
    const object = service(this.ev, { name: decl.name, args: wanted?.name === decl.name ? wanted.args : [] }, decl);
    const construct = annotationOf(decl, 'ConfigurationProperties') ? undefined : object.construct;
    object.construct = () => {
      this.wire(object, decl);
      construct?.();
    };
    return object;
  }

  private runMethod(fn: FunctionDecl): Value {
    const { ev } = this;
    const [self] = fn.owner && !fn.isStatic ? objectsOf(this.valueOf(fn.owner)) : [];
    const value = ev.earlier(fn.at.file, () =>
      ev.invoke(fn, { at: fn.at, self, args: ev.suppliedArguments(fn, self) }),
    );
    for (const object of objectsOf(value).filter(({ home }) => home)) {
      object.isService ??= !object.collection;
      this.wire(object, annotationOf(fn, 'ConfigurationProperties') ? fn : object.decl);
    }
    return value;
  }

  /** Fills the fields that ask for it, and calls the setters that do. */
  private wire(object: Obj, definition: Definition | undefined): void {
    const { ev } = this;
    if (!definition) return;
    ev.earlier(definition.at.file, () => {
      const binding = annotationOf(definition, 'ConfigurationProperties');
      const prefix = attributeOf(binding, 'value', 'prefix');
      const text = prefix ? inScopeOf(ev, definition, object.decl, () => textOf(ev.evaluate(prefix))) : '';
      if (binding && text !== undefined) bind(ev, this.environment(), object, text);
      // Settings often get their defaults there. In other beans such a method may start a consumer, and is an entry point.
      const completing = binding ? object.decl?.methods.filter((fn) => annotationOf(fn, 'PostConstruct')) : [];
      for (const owner of object.decl ? ev.index.lineage(object.decl) : []) {
        for (const field of owner.fields.filter((each) => annotationOf(each, ...injectionAnnotations))) {
          const { type, name, at, annotations } = field;
          const value =
            type && inScopeOf(ev, owner, owner, () => supply(ev, ev.concrete(type), name, at, annotations), object);
          if (value) ev.assign(ev.cellOf(object, name), value, { site: field });
        }
        for (const fn of owner.methods.filter(isInjectingSetter))
          ev.invoke(fn, { at: fn.at, self: object, args: ev.suppliedArguments(fn, object) });
      }
      for (const fn of completing ?? []) if (!ev.wanted.has(fn)) ev.invoke(fn, { at: fn.at, self: object, args: [] });
    });
  }

  private nameOf(definition: Definition): string {
    const isType = 'fields' in definition;
    const annotation =
      annotationOf(definition, ...(isType ? componentAnnotations : ['Bean'])) ?? annotationOf(definition, 'Named');
    const given =
      attributeOf(annotation, 'value', 'name') ?? attributeOf(annotationOf(definition, 'Qualifier'), 'value');
    const [first] = elementsOf(given);
    const name = first && inScopeOf(this.ev, definition, ownerOf(definition), () => textOf(this.ev.evaluate(first)));
    return name ?? (isType ? uncapitalised(definition.name) : definition.name);
  }

  /** The methods that make beans, closest to `from` first. Only the files that have one of `words` are parsed. */
  private factories(
    words: readonly string[],
    from: string,
    accepts: (fn: FunctionDecl) => boolean = () => true,
  ): FunctionDecl[] {
    const { index } = this.ev;
    const files = flatMap(factoryAnnotations, (name) => index.filesWith(`@${name}`)).filter((file) =>
      words.some((word) => index.modules.has(file, word)),
    );
    const nearness = ({ at }: FunctionDecl) => sharedFolders(at.file, from);
    return flatMap(this.typesIn(files, from), this.factoriesOf)
      .filter(accepts)
      .sort((a, b) => nearness(b) - nearness(a));
  }

  private readonly factoriesOf = memoizeWeak((decl: TypeDecl): readonly FunctionDecl[] =>
    this.isSwitchedOff(decl) ? [] : decl.methods.filter((fn) => annotationOf(fn, ...factoryAnnotations)),
  );

  private typesIn(files: readonly string[], from: string | undefined): TypeDecl[] {
    const { modules, modelled } = this.ev.index;
    return files
      .filter((file) => from === undefined || this.isVisible(file, from))
      .flatMap((file) => modules.module(file)?.types ?? [])
      .filter(({ namespace }) => !modelled.has(namespace));
  }

  /** Where a module holds several programs, each scans only its own package. A test's own beans are for that test. */
  isVisible(file: string, from: string): boolean {
    const programOf = (path: string) =>
      this.programFolders()
        .filter((folder) => path.startsWith(folder))
        .sort()
        .at(-1);
    if (/(?:Tests?|IT)\.(?:java|kt)$/.test(file)) return file === from;
    const [own, other] = [programOf(from), programOf(file)];
    return own === undefined || other === undefined || other.startsWith(own) || own.startsWith(other);
  }
}
