import type { Evaluator } from '../../engine/evaluate/evaluator';
import { holderOf } from '../../engine/evaluate/names';
import { declarationOf } from '../../engine/evaluate/typing';
import { roleOfType } from '../../engine/library/table';
import type { FunctionDecl, Module, TypeDecl, TypeRef } from '../../ir/ir';
import { isNull, objectsOf, optionsOf, type Obj, type TypeValue, type Value } from '../../engine/values';
import { getOrInsert, memoizeWeak } from '../../support/memo';
import { CoroutineScope } from './coroutines';
import { receiversIn } from './lambdas';
import { INSTANCE, RECEIVER } from './marks';

/** Finds the declarations that Kotlin code names without their class: objects, extensions and the top of a file. */

export const isExtension = ({ params }: FunctionDecl): boolean => params[0]?.name === RECEIVER;

export const typeValueOf = (decl: TypeDecl): TypeValue => ({ kind: 'type', type: { name: decl.name, args: [] }, decl });

const isObjectDeclaration = ({ at, fields }: TypeDecl): boolean =>
  fields.some((field) => field.name === INSTANCE && field.at === at);

/** The name of an `object` means its one instance. */
export const asInstance = (ev: Evaluator, value: Value): Value =>
  value.kind === 'type' && value.decl && isObjectDeclaration(value.decl)
    ? ev.readMember(value, INSTANCE, value.decl.at)
    : value;

/** The types of the workspace that a value may have. */
export const declarationsOf = (ev: Evaluator, value: Value): TypeDecl[] =>
  optionsOf(value).flatMap((option) => {
    if (option.kind === 'object') return declarationOf(ev, option) ?? [];
    return (option.kind === 'type' ? option.decl : option.kind === 'literal' ? option.constantOf : undefined) ?? [];
  });

/** The class or the object around the code that declares a member of this name. */
export function enclosingHolder(ev: Evaluator, name: string): Value | undefined {
  const holder = holderOf(ev, name);
  return holder && asInstance(ev, holder);
}

/** A declaration of another file, under its own name. */
export interface Found {
  readonly decl: TypeDecl;
  readonly name: string;
}

function findVisible({ index }: Evaluator, { file, imports = [], uses, types }: Module, local: string): Found[] {
  const imported = imports.filter((each) => each.local === local);
  const name = imported[0]?.name ?? local;
  const rank = ({ namespace, name: owner, isFacade, at }: TypeDecl) => {
    const path = isFacade ? namespace : `${namespace}.${owner}`;
    const ranks = [
      imported.some(({ from }) => from === path),
      isFacade && at.file === file,
      isFacade && namespace === types[0]?.namespace,
      isFacade && imported.length === 0 && uses.includes(namespace),
    ];
    return ranks.indexOf(true);
  };
  return [...new Set([...types, ...index.typesDeclaring(name)])]
    .filter((decl) => rank(decl) >= 0 && (index.field(decl, name) ?? index.methods(decl, name)[0]))
    .sort((a, b) => rank(a) - rank(b))
    .map((decl) => ({ decl, name }));
}

const knownIn = memoizeWeak((_: Evaluator) => new Map<string, Found[]>());

/** What the file sees under a name by an import or by its package, nearest first. */
export function visibleAs(ev: Evaluator, local: string): Found[] {
  const { file } = ev.frame;
  return getOrInsert(knownIn(ev), `${local} ${file}`, () => {
    const module = ev.index.modules.module(file);
    return module ? findVisible(ev, module, local) : [];
  });
}

export const isImported = ({ index, frame }: Evaluator, name: string): boolean =>
  index.modules.module(frame.file)?.imports?.some(({ local }) => local === name) === true;

/** Outside types may be related in ways that cannot be seen, so only a plain difference rules an extension out. */
function mayBeOfType(ev: Evaluator, value: Value, type: TypeRef, file: string): boolean {
  const { index, dialect } = ev;
  const wanted = index.resolve(type, file);
  if (value.kind === 'literal') return wanted ? value.constantOf === wanted : dialect.accepts(type, value.value);
  if (value.kind === 'type') return wanted !== undefined && value.decl === wanted;
  if (value.kind !== 'object') return !wanted && dialect.defaultOf(type) === undefined;
  // `launch { commitAll() }` inside `fun Consumer.run()` calls an extension of the consumer.
  if (CoroutineScope.of(value)) return type.name.endsWith('Scope');
  const own = declarationOf(ev, value);
  if (wanted) {
    if (own) return index.lineage(own).includes(wanted) || index.lineage(wanted).includes(own);
    return !value.collection && !value.native && !value.home;
  }
  if (own && value.type) {
    const outside = index.ancestors(value.type, own).filter(({ decl }) => !decl);
    return outside.some((base) => base.type.name === type.name) || (outside.length > 0 && !isBuiltIn(ev, type));
  }
  if (value.collection) return dialect.defaultOf(type) === undefined && type.name !== 'Flow';
  return !value.type || value.type.name === type.name || !isBuiltIn(ev, value.type) || !isBuiltIn(ev, type);
}

const isBuiltIn = ({ dialect }: Evaluator, type: TypeRef): boolean =>
  dialect.defaultOf(type) !== undefined || roleOfType(dialect.library, type) !== undefined;

function canReceive(ev: Evaluator, { params: [first], typeParams, owner, at }: FunctionDecl, receiver: Value): boolean {
  const type = first?.type;
  if (!type || ['Object', ...typeParams, ...(owner?.typeParams ?? [])].includes(type.name)) return true;
  const options = optionsOf(receiver).filter((option) => !isNull(option));
  return options.length === 0 || options.some((option) => mayBeOfType(ev, option, type, at.file));
}

export interface Extensions {
  readonly fns: readonly FunctionDecl[];
  /** For those that are members of a class, the object of that class. */
  readonly self?: Obj;
}

/** The extensions of this name that are in scope and can take the receiver, nearest first. */
export function extensionsFor(ev: Evaluator, name: string, receiver: Value): Extensions[] {
  const among = (holder: Value, own = name): Extensions[] => {
    const fns = declarationsOf(ev, holder)
      .flatMap((decl) => ev.index.methods(decl, own))
      // One that calls its own name means the member that it wraps.
      .filter((fn) => isExtension(fn) && fn !== ev.frame.fn && canReceive(ev, fn, receiver));
    return fns.length > 0 ? [{ fns, self: objectsOf(asInstance(ev, holder))[0] }] : [];
  };
  const holders = [...receiversIn(ev.frame).map(({ value }) => value), holderOf(ev, name) ?? []].flat();
  return [
    ...holders.flatMap((holder) => among(holder)),
    ...visibleAs(ev, name).flatMap((found) => among(typeValueOf(found.decl), found.name)),
  ];
}
