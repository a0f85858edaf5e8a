import type { Span } from '../report/span';
import { getOrInsert, memoizeWeak } from '../support/memo';
import type { Evaluator } from './evaluate/evaluator';
import { canBeSame, openParameters, service, sharedStandIn, subclassesOf, typeKey } from './evaluate/injection';
import type { FunctionDecl, Primitive, TypeRef } from '../ir/ir';
import { Obj, objectsOf, type Closure, type Value } from './values';
import { oneOf } from './choices';

export interface Registration {
  readonly at: Span;
  /** Absent where the instance or the factory's result gives it. */
  readonly type?: TypeRef;
  readonly implementation?: TypeRef;
  readonly factory?: Closure;
  readonly instance?: Obj;
  readonly key?: Primitive;
  readonly isShared: boolean;
  readonly isSingleton?: boolean;
}

/** Whatever is asked for as `type` comes wrapped in this class, or in what this function makes of it. */
export interface Decoration {
  readonly at: Span;
  readonly type: TypeRef;
  readonly implementation?: TypeRef;
  readonly factory?: Closure;
}

/** A dependency injection container: what was registered, built when it is first asked for. */
export class Container {
  private readonly registrations: Registration[] = [];
  /** A suite of tests registers the same services thousands of times. */
  private readonly byTypeName = new Map<string | undefined, Registration[]>();
  private readonly built = new Map<Registration, Map<string, Value>>();
  private readonly building = new Set<Registration>();

  private readonly decorations: Decoration[] = [];

  decorate(decoration: Decoration): void {
    if (!this.decorations.some(({ at }) => at === decoration.at)) this.decorations.push(decoration);
  }

  register(registration: Registration): void {
    const { type, instance } = registration;
    this.registrations.push(registration);
    getOrInsert(this.byTypeName, (type ?? instance?.type)?.name, () => []).push(registration);
  }

  /** The last registration wins. While a type argument is open, any that fits may be meant. */
  resolve(ev: Evaluator, type: TypeRef, key?: Primitive): Value | undefined {
    const matches = this.matching(ev, type).filter((registration) => registration.key === key);
    const isOpen = type.args.some((arg) => openParameters(ev).includes(arg.name));
    const values = (isOpen ? matches : matches.slice(-1)).flatMap(
      (registration) => this.build(ev, registration, type) ?? [],
    );
    const found = values.length > 0 || key !== undefined ? values : this.scanned(ev, type);
    return found.length > 0 ? this.decorated(ev, type, oneOf(found, true)) : undefined;
  }

  resolveAll(ev: Evaluator, type: TypeRef): Value[] {
    const values = this.matching(ev, type).flatMap((registration) => this.build(ev, registration, type) ?? []);
    return values.map((value) => this.decorated(ev, type, value));
  }

  private decorationsOf(type: TypeRef): Decoration[] {
    return this.decorations.filter((each) => canBeSame(each.type, type, () => false));
  }

  /** A decorated service that has no registration in view was found by a scan of the assembly. */
  private scanned(ev: Evaluator, type: TypeRef): Value[] {
    const decorators = this.decorationsOf(type).map(({ implementation }) => implementation?.name);
    const classes = decorators.length > 0 ? subclassesOf(ev, type, ev.declarationOf(type)) : [];
    return classes
      .filter(({ decl }) => !decorators.includes(decl.name))
      .map((each) => sharedStandIn(ev, each, type.name));
  }

  private decorated(ev: Evaluator, type: TypeRef, plain: Value): Value {
    return this.decorationsOf(type).reduce((inner, { at, factory, implementation }) => {
      if (factory) return ev.earlier(at.file, () => ev.callBack(factory, [inner, new Obj({ at })], at));
      const decl = implementation && ev.index.resolve(implementation, at.file);
      const isOpen = decl?.typeParams.length === type.args.length;
      return decl
        ? service(ev, isOpen ? { ...implementation, args: type.args } : implementation, decl, [inner])
        : inner;
    }, plain);
  }

  instancesOf(ev: Evaluator, typeName: string): Obj[] {
    const namesIt = memoizeWeak(({ at }: FunctionDecl) => ev.index.mentions(at, typeName));
    const mayBuild = ({ factory, implementation }: Registration) =>
      implementation?.name === typeName || factory?.fns.some(namesIt);
    return this.registrations
      .filter(mayBuild)
      .flatMap((registration) => objectsOf(this.build(ev, registration, registration.type)));
  }

  private matching(ev: Evaluator, wanted: TypeRef): Registration[] {
    const open = openParameters(ev);
    const fits = (type: TypeRef | undefined) =>
      type?.name === wanted.name && canBeSame(type, wanted, (name) => open.includes(name));
    const typed = this.named(wanted.name).filter((each) => fits(each.type ?? each.instance?.type));
    if (typed.length > 0) return typed;
    return this.named(undefined).filter(
      (each) => each.factory && fits(objectsOf(this.build(ev, each, undefined))[0]?.type),
    );
  }

  private named(typeName: string | undefined): readonly Registration[] {
    return this.byTypeName.get(typeName) ?? [];
  }

  private build(ev: Evaluator, registration: Registration, wanted: TypeRef | undefined): Value | undefined {
    const { at, factory, implementation, instance, isShared, type } = registration;
    if (instance ?? this.building.has(registration)) return instance;
    const isGeneric = type?.args.length === 0 && wanted !== undefined && wanted.args.length > 0;
    const id = isGeneric ? typeKey(wanted) : '';
    const built = this.built.get(registration) ?? new Map<string, Value>();
    if (built.has(id) && (isShared || factory)) return built.get(id);

    this.building.add(registration);
    const concrete = implementation && isGeneric ? { ...implementation, args: wanted.args } : implementation;
    const decl = factory ? undefined : concrete && ev.index.resolve(concrete, at.file);
    const value = factory
      ? ev.earlier(at.file, () => ev.callBack(factory, [new Obj({ at })], at))
      : concrete && decl && service(ev, concrete, decl);
    this.building.delete(registration);
    const isOneInstance = registration.isSingleton === true || !(isShared || factory);
    for (const object of objectsOf(value))
      Object.assign(object, { isService: object.decl !== undefined, registeredAt: at, isOneInstance });
    if (value) this.built.set(registration, built.set(id, value));
    return value;
  }
}
