import { getOrInsert } from '../../support/memo';
import type { ExprOf, TypeDecl } from '../../ir/ir';
import { Obj, type Value } from '../values';
import type { Evaluator } from './evaluator';
import { variableOf } from './frame';
import { inModuleScope } from './modules';
import { fillRegistry } from './registries';
import { recognise } from './typing';

/** The one object that holds a type's static fields. */
export function staticsOf(ev: Evaluator, decl: TypeDecl): Obj {
  const known = ev.statics.get(decl);
  if (known) return known;
  const statics = new Obj({ decl, type: { name: decl.name, args: [] }, home: ev.root, at: decl.at, isService: true });
  ev.statics.set(decl, statics);
  for (const fn of decl.methods.filter((each) => each.isConstructor && each.isStatic))
    ev.earlier(fn.at.file, () => ev.invoke(fn, { at: fn.at, args: [] }));
  return statics;
}

/** The types whose members a bare name can mean, innermost first. */
function typesInScope({ frame, index }: Evaluator): TypeDecl[] {
  const types = [];
  for (let owner = frame.owner; owner; owner = owner.outer) types.push(index.whole(owner));
  return [...types, ...index.openedIn(frame.file)];
}

function enclosingOf(ev: Evaluator, inner: Obj | undefined, decl: TypeDecl): Obj | undefined {
  const outer = inner?.enclosing;
  return !outer?.decl || ev.index.lineage(outer.decl).includes(decl) ? outer : enclosingOf(ev, outer, decl);
}

/** The object or type that declares the member which a bare name means. */
export function holderOf(ev: Evaluator, name: string): Value | undefined {
  if (ev.dialect.modules) return undefined;
  const { self, owner } = ev.frame;
  for (const decl of typesInScope(ev)) {
    const member = ev.index.field(decl, name)?.field ?? ev.index.methods(decl, name)[0];
    if (!member) continue;
    const isOwn = owner !== undefined && decl === ev.index.whole(owner);
    return (isOwn ? self : enclosingOf(ev, self, decl)) ?? { kind: 'type', type: { name: decl.name, args: [] }, decl };
  }
  return self?.native && self.fields.has(name) ? self : undefined;
}

export function lookUp(ev: Evaluator, expr: ExprOf<'name'>): Value {
  const { name, at } = expr;
  const variable = variableOf(ev.frame, name);
  // `function createBus() { const handlers = {}; return { on(…) {…}, emit(…) {…} }; }`
  const { captured } = ev.frame;
  if (variable && ev.dialect.isDynamic && captured?.fn?.name && captured.variables.get(name) === variable)
    fillRegistry(ev, variable, { name, file: captured.file, scope: captured.fn }, at);
  if (variable) return variable.read() ?? recognise(ev, new Obj({ at, name, type: variable.type }));
  const holder = holderOf(ev, name);
  if (holder) return ev.readMember(holder, name, at, expr.typeArgs);

  const module = ev.index.modules.module(at.file);
  const constant = module?.staticUses && ev.constant(module.staticUses, name, at);
  if (constant) return constant;
  const inModule = ev.dialect.modules && inModuleScope(ev, name, at);
  if (inModule) return inModule;
  const fns = module?.functions.filter((fn) => fn.name === name);
  if (fns?.length) return { kind: 'closure', fns };
  const type = ev.concrete({ name, args: expr.typeArgs ?? [] });
  const decl = ev.dialect.modules ? undefined : ev.declarationOf(type);
  if (decl) return { kind: 'type', type, decl };

  // An outside type or namespace, a member of an outside base class, or a name that a fragment leaves undeclared.
  const undeclared = getOrInsert(ev.undeclared, at.file, () => new Map());
  return getOrInsert(undeclared, name, () => new Obj({ at, name, path: name, module: type.from, unseen: name }));
}
