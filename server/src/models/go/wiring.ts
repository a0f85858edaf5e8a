import { posix } from 'node:path';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { standIn } from '../../engine/evaluate/injection';
import { canEnter } from '../../engine/evaluate/invocation';
import { declarationOf } from '../../engine/evaluate/typing';
import type { FieldDecl, FunctionDecl, TypeDecl, TypeRef } from '../../ir/ir';
import { objectsOf, type Obj, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { partsIn, withoutFailure } from './errors';
import { library } from './library';
import { EMBEDDED } from '../../frontends/go/lower-declarations';
import { resultsIn } from '../../frontends/go/types';
import { oneOf } from '../../engine/choices';

/** Go has no `implements` and no container: methods say what a type is, and `New…` functions how it is built. */

const MAX_EMBEDDING = 4;

const embeddedIn = (decl: TypeDecl | undefined): FieldDecl[] =>
  decl?.fields.filter((field) => field.annotations?.some(({ name }) => name === EMBEDDED)) ?? [];

function declares(ev: Evaluator, decl: TypeDecl | undefined, name: string, depth = 0): boolean {
  if (!decl || depth > MAX_EMBEDDING) return false;
  const inherits = ({ type, at }: FieldDecl) => declares(ev, type && ev.index.resolve(type, at.file), name, depth + 1);
  return (
    ev.index.field(decl, name) !== undefined ||
    ev.index.methods(decl, name).length > 0 ||
    embeddedIn(decl).some(inherits)
  );
}

/** The embedded value that gives an object a member which its own type lacks. */
export function promoting(ev: Evaluator, object: Obj, name: string, at: Span): Value | undefined {
  const decl = object.taint && !object.home ? undefined : declarationOf(ev, object);
  const fields = embeddedIn(decl);
  if (!decl || fields.length === 0 || ev.index.methods(decl, name).length > 0) return undefined;
  const declOf = (field: FieldDecl) => field.type && ev.index.resolve(field.type, field.at.file);
  const isLocking = /^R?(?:Lock|Unlock)$/.test(name);
  const field =
    fields.find((each) => declares(ev, declOf(each), name)) ??
    fields.find((each) => !declOf(each) && each.name.endsWith('Mutex') === isLocking);
  return field && ev.readMember(object, field.name, at);
}

/** An object built as the one constructor of its package builds it. */
function constructed(ev: Evaluator, decl: TypeDecl): Value | undefined {
  const { index } = ev;
  // What a constructor puts into settings is only their default.
  if (decl.methods.length === 0 || /(?:Config|Options|Settings)$/.test(decl.name)) return undefined;
  const builds = ({ name, at }: FunctionDecl) =>
    /^(?:[Nn]ew|Provide)/.test(name) && index.mentions(at, `${decl.name}{`);
  const [fn, other] = index
    .locate(posix.dirname(decl.at.file), decl.at.file)
    .filter((file) => index.modules.has(file, `${decl.name}{`))
    .flatMap((file) => index.modules.module(file)?.functions.filter(builds) ?? []);
  if (!fn || other || !canEnter(ev, fn)) return undefined;
  return ev.earlier(fn.at.file, () => {
    let result: Value | undefined;
    const flow = ev.capture(() => (result = ev.invoke(fn, { at: fn.at, args: ev.suppliedArguments(fn, undefined) })));
    withoutFailure(ev, flow, fn.at);
    const [built] = result ? partsIn(ev, result, resultsIn(fn.returns).length, fn.at) : [];
    return objectsOf(built).find((object) => object.decl === decl);
  });
}

function implementationsOf(ev: Evaluator, contract: TypeDecl): TypeDecl[] {
  const { index } = ev;
  const wanted = index.lineage(contract).flatMap((each) => each.methods);
  const has = (decl: TypeDecl) => (fn: FunctionDecl) =>
    index.methods(decl, fn.name)[0]?.params.length === fn.params.length;
  const [first] = wanted;
  const types = index.application.files
    .filter((file) => first && index.modules.has(file, `) ${first.name}(`))
    .flatMap((file) => index.modules.module(file)?.types ?? [])
    .map((part) => index.whole(part));
  return [...new Set(types)].filter(
    (decl) =>
      decl.kind === 'class' &&
      !/mock|fake|stub|no_?op/i.test(`${posix.basename(decl.namespace)} ${decl.name}`) &&
      wanted.every(has(decl)),
  );
}

/** Gives objects for the types of parameters whose arguments no caller shows. */
export class Wiring {
  private readonly built = new Map<TypeDecl, Value | undefined>();

  valueOf(ev: Evaluator, type: TypeRef, limit = Infinity): Value | undefined {
    const decl = type.from === undefined || library.observers.test(type.name) ? undefined : ev.declarationOf(type);
    if (decl?.kind === 'class' && decl.bases.length === 0) return this.instanceOf(ev, decl);
    const found = decl?.kind === 'interface' ? implementationsOf(ev, decl) : [];
    if (found.length === 0 || found.length > limit) return undefined;
    const objectOf = (each: TypeDecl) =>
      this.instanceOf(ev, each) ?? standIn(ev, { name: each.name, args: [] }, each, type.name);
    return oneOf(found.map(objectOf), true);
  }

  private instanceOf(ev: Evaluator, decl: TypeDecl): Value | undefined {
    if (!this.built.has(decl)) {
      this.built.set(decl, undefined);
      const existing =
        decl.methods.length > 0
          ? ev.instances.get(decl)?.findLast((each) => !each.unseen && each.fields.size > 0)
          : undefined;
      this.built.set(decl, existing ?? constructed(ev, decl));
    }
    return this.built.get(decl);
  }
}
