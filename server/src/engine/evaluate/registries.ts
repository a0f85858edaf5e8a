import { posix } from 'node:path';
import type { Span } from '../../report/span';
import { memoizeWeak, memoizeWeakByKey } from '../../support/memo';
import { functionsUsing } from '../../index/callers';
import type { Cell } from '../cells';
import { typeRef, type Expr, type FunctionDecl, type Module, type TypeDecl } from '../../ir/ir';
import { lastName, nodesIn, summaryOf, type IrNode } from '../../ir/walk';
import { writeElement } from '../library/collections';
import { addsElement } from '../library/table';
import { taintOf } from '../taint';
import { holdsCode, isNull, nothing, Obj, objectsOf, optionsOf, ready, unresolvedCode, type Value } from '../values';
import type { Evaluator } from './evaluator';
import { holdsRecord } from './frame';
import { instanceOf } from './injection';
import { MAX_CALLEES } from '../choices';

/**
 * A registry is a field or a variable that holds handlers, which other code puts there: `bus.on('placed', handler)`.
 * That code need not lead to a client, so it is evaluated when the registry is first read.
 */

export interface Registry {
  readonly name: string;
  readonly file: string;
  /** Absent for a module's variable. */
  readonly owner?: TypeDecl;
  readonly holder?: Obj;
  /** For a local variable that closures share: the function that declares it. */
  readonly scope?: FunctionDecl;
}

/** How many functions may pass a handler on, between the code that has it and the registry. */
const MAX_FORWARDING = 3;
const MAX_FILES = 200;
/** With more, a call through the table would be a doubt in any case. */
const MAX_REGISTRARS = MAX_CALLEES;
/** The expressions that all the code which fills one table may take. Registering a handler takes a few dozen. */
const MAX_COST = 12_000;

const namesIn = (node: IrNode | undefined): string[] => nodesIn(node).flatMap((each) => lastName(each) ?? []);

/** The names on the way to a value, as `a`, `b` and `c` in `a.b(x)[y].c`. */
function pathOf(expr: Expr): string[] {
  if (expr.kind === 'member') return [...pathOf(expr.target), expr.name];
  if (expr.kind === 'index') return pathOf(expr.target);
  if (expr.kind === 'call') return pathOf(expr.callee);
  return expr.kind === 'cast' || expr.kind === 'await' ? pathOf(expr.value) : namesIn(expr);
}

/** The variables of a function that may hold something out of `name`. */
function takenFrom(nodes: readonly IrNode[], name: string): Set<string> {
  const taken = new Set<string>();
  const take = (targets: readonly { readonly name: string }[], source: Expr | undefined) => {
    if (source && pathOf(source).some((each) => each === name || taken.has(each)))
      for (const target of targets) taken.add(target.name);
  };
  const variablesIn = (target: Expr) =>
    nodesIn(target).filter((each) => each.kind === 'name' || each.kind === 'declare');
  for (const node of nodes) {
    if (node.kind === 'declare') take([node], node.value);
    if (node.kind === 'assign' && node.target.kind !== 'index') take(variablesIn(node.target), node.value);
    if (node.kind === 'each')
      for (const part of nodesIn(node.source))
        if (part.kind === 'name' || part.kind === 'member') take(variablesIn(node.target), part);
    if (node.kind !== 'call') continue;
    // `handlers.TryGetValue(kind, out var handler)` and `handlers.forEach((handler) => …)`
    for (const { value, isOut } of node.args) {
      if (isOut) take(variablesIn(value), node.callee);
      if (value.kind === 'function') take(value.fn.params, node.callee);
    }
  }
  return taken;
}

/** How a function uses `name`: it gives arguments to the value `itself`, or calls or returns an `element` of it. */
const usesOf = memoizeWeakByKey((fn: FunctionDecl, name: string): { itself: boolean; element: boolean } => {
  const nodes = nodesIn(fn.body?.());
  const taken = takenFrom(nodes, name);
  const isElement = (expr: Expr): boolean => {
    if (expr.kind === 'member') return isElement(expr.target);
    if (expr.kind === 'cast' || expr.kind === 'await') return isElement(expr.value);
    return pathOf(expr).some((each) => taken.has(each) || (each === name && expr.kind !== 'name'));
  };
  const callees = nodes.flatMap((node) =>
    node.kind === 'call' && (node.args.length > 0 || node.callee.kind !== 'member') ? node.callee : [],
  );
  const results = nodes.flatMap((node) => (node.kind === 'return' && fn.params.length > 0 && node.value) || []);
  return {
    itself: callees.some((callee) =>
      pathOf(callee)
        .slice(-2)
        .some((each) => each === name || taken.has(each)),
    ),
    element: [...callees, ...results].some(isElement),
  };
});

/** What a function assigns or adds to `name`. */
function storedBy(ev: Evaluator, fn: FunctionDecl, name: string): Expr[] {
  return nodesIn(fn.body?.()).flatMap((node) => {
    if (node.kind === 'assign') return pathOf(node.target).at(-1) === name ? node.value : [];
    if (node.kind !== 'call' || node.callee.kind !== 'member') return [];
    const isStore = addsElement(ev.dialect.library, node.callee.name) && pathOf(node.callee.target).includes(name);
    return isStore ? (node.args.at(-1)?.value ?? []) : [];
  });
}

/** What a function passes to calls of this name. A decorator is given the function below it. */
const passedBy = memoizeWeakByKey((fn: FunctionDecl, name: string): readonly Expr[] =>
  nodesIn(fn.body?.()).flatMap((node) =>
    node.kind === 'call' && lastName(node.callee) === name ? node.args.map((arg) => arg.value) : [],
  ),
);

/** The value is a parameter of the function, or of one that it returns, as in a decorator. */
function isForwarded(fn: FunctionDecl, value: Expr): boolean {
  const nested = nodesIn(fn.body?.()).flatMap((node) => (node.kind === 'function' ? node.fn : []));
  const own = new Set(nodesIn(value).flatMap((node) => (node.kind === 'function' ? node.fn : [])));
  const params = [fn, ...nested.filter((each) => !own.has(each))].flatMap((each) => each.params);
  return namesIn(value).some((name) => params.some((param) => param.name === name));
}

/** A function, an object, or a name for one. A local variable is what the function puts into it. */
function mayBeCode(fn: FunctionDecl, value: Expr, depth = 2): boolean {
  if (value.kind === 'cast') return mayBeCode(fn, value.value, depth);
  if (value.kind === 'call')
    return value.callee.kind !== 'member' || !isLocal(fn, pathOf(value)[0]) || value.callee.name === 'bind';
  if (value.kind !== 'name')
    return ['function', 'new', 'this', 'type', 'member', 'index', 'sequence'].includes(value.kind);
  const given = nodesIn(fn.body?.()).flatMap((node) => {
    const isTarget =
      node.kind === 'declare'
        ? node.name === value.name
        : node.kind === 'assign' && lastName(node.target) === value.name;
    return (isTarget && (node.kind === 'declare' || node.kind === 'assign') && node.value) || [];
  });
  return given.length === 0 || (depth > 0 && given.some((each) => mayBeCode(fn, each, depth - 1)));
}

const isLocal = (fn: FunctionDecl, name = ''): boolean =>
  fn.params.some((param) => param.name === name) || summaryOf(fn).assigns.has(name);

const isDecoratedWith = ({ functions, types }: Module, name: string): boolean =>
  [...functions, ...types, ...types.flatMap(({ methods }) => methods)].some(({ annotations }) =>
    annotations?.some((each) => each.name === name),
  );

/** The files that use a name and can mean the one in `file`: they name its class, or the module that has it. */
function usersOf({ index }: Evaluator, name: string, { file, owner }: Pick<Registry, 'file' | 'owner'>): string[] {
  const { dir, name: stem } = posix.parse(file);
  const types = owner ? index.lineage(owner).map((type) => type.name) : [];
  const words = index.hasModules ? [...types, stem, posix.basename(dir)] : types;
  const isNear = (each: string) =>
    (index.hasModules && posix.dirname(each) === dir) || words.some((word) => index.modules.has(each, word));
  const files = index.filesWith(name).filter(isNear);
  return files.length > MAX_FILES ? [file] : files;
}

/** The functions that put code into a registry, directly or through others. */
function registrarsOf(ev: Evaluator, registry: Registry): { found: Set<FunctionDecl>; hasDecorators: boolean } {
  const { index } = ev;
  const found = new Set<FunctionDecl>();
  let hasDecorators = false;
  const forwarders = new Map<FunctionDecl, number>();
  const visit = (fn: FunctionDecl, values: readonly Expr[], depth: number) => {
    const code = values.filter((value) => mayBeCode(fn, value));
    const isMade = (value: Expr) => value.kind === 'function' || value.kind === 'new' || !isForwarded(fn, value);
    if (code.some(isMade) || (code.length > 0 && fn.annotations?.length)) found.add(fn);
    if (depth === MAX_FORWARDING || fn.name === '' || !code.some((value) => isForwarded(fn, value))) return;
    if ((forwarders.get(fn) ?? Infinity) <= depth || found.size > MAX_REGISTRARS) return;
    forwarders.set(fn, depth);
    for (const file of usersOf(ev, fn.name, { file: fn.at.file, owner: fn.owner })) {
      const module = index.modules.module(file);
      if (module?.main && index.hasModules && isDecoratedWith(module, fn.name)) {
        found.add(module.main);
        hasDecorators = true;
      }
      for (const caller of functionsUsing(index, file, [fn.name]))
        if (caller !== fn) visit(caller, passedBy(caller, fn.name), depth + 1);
    }
  };
  const isOwn = (fn: FunctionDecl) =>
    !registry.owner || index.lineage(registry.owner).some((each) => each === (fn.owner && index.whole(fn.owner)));
  for (const node of nodesIn(registry.scope?.body?.()))
    if (node.kind === 'function')
      visit(
        node.fn,
        storedBy(ev, node.fn, registry.name).filter((value) => isForwarded(node.fn, value) && value.kind === 'name'),
        0,
      );
  for (const file of registry.scope ? [] : usersOf(ev, registry.name, registry)) {
    for (const fn of functionsUsing(index, file, [registry.name])) {
      const stored = storedBy(ev, fn, registry.name);
      // Another class may have a field of the same name.
      const hasNamesake = fn.owner && !isOwn(fn) && index.field(index.whole(fn.owner), registry.name);
      if (!hasNamesake && !(fn.isConstructor && isOwn(fn))) visit(fn, stored, 0);
    }
  }
  return { found, hasDecorators };
}

const isTopLevel = ({ index }: Evaluator, fn: FunctionDecl): boolean =>
  index.hasModules && fn === index.modules.module(fn.at.file)?.main;

function runRegistrar(ev: Evaluator, fn: FunctionDecl, { holder, owner }: Registry): void {
  const { file } = fn.at;
  if (isTopLevel(ev, fn)) return void ev.moduleFrameOf(file).variables.forEach((cell) => void cell.catchUp());
  const decl = fn.owner && !fn.isStatic ? ev.index.whole(fn.owner) : undefined;
  const isOwn = decl && holder?.decl && ev.index.lineage(holder.decl).includes(decl);
  const classes = !decl || decl.kind === 'class' ? [decl] : ev.index.subtypes(decl.name, decl);
  const selves = isOwn
    ? [holder]
    : classes.map((each) => each && objectsOf(instanceOf(ev, { type: typeRef(each.name), decl: each }, each.name))[0]);
  // `def register(router): router.add(…)` is given the registry's own object.
  const isHolder = (name: string) =>
    nodesIn(fn.body?.()).some(
      (node) =>
        node.kind === 'member' &&
        lastName(node.target) === name &&
        owner &&
        (ev.index.field(owner, node.name) ?? ev.index.methods(owner, node.name)[0]),
    );
  for (const self of selves) {
    if (self) ready(self);
    if (fn.isConstructor) continue;
    ev.earlier(file, () => {
      const args = ev.suppliedArguments(fn, self).map((arg, position) => {
        const { type, name = '' } = fn.params[position] ?? {};
        return holder && (type ? type.name === owner?.name : isHolder(name)) ? holder : arg;
      });
      ev.invoke(fn, { at: fn.at, self, args });
    });
  }
}

/** A table is a registry unless it holds data. Any other value is one while it is null or a function. */
function isDispatchedThrough(fn: FunctionDecl, name: string, value: Value): boolean {
  const fits = (option: Value) => {
    if (option.kind !== 'object') return (isNull(option) || option.kind === 'closure') && usesOf(fn, name).itself;
    const { collection, home, decl, native, type } = option;
    if (collection ? collection.isQueue : !home || (decl ?? native ?? type)) return false;
    const content = collection?.element ?? [...option.knownFields][0]?.[1].lastValue;
    return (!content || holdsCode(content)) && usesOf(fn, name).element;
  };
  return !taintOf(value) && optionsOf(value).some(fits);
}

const filled = memoizeWeak((_: Evaluator) => new Set<Cell>());

/** A table may also be gone through at start-up, to subscribe each of its handlers. Far from a client it holds something else. */
const mayPickHandler = (ev: Evaluator): boolean =>
  ev.frame.callContext.chain
    .slice(-3)
    .some(
      ({ fn }) =>
        fn && (ev.leadingToPoll.has(fn) || ev.filesWithRecords.has(fn.at.file) || ev.setupFiles.has(fn.at.file)),
    );

/** Evaluates the code that fills a cell, if the running function is about to call what it holds. */
export function fillRegistry(ev: Evaluator, cell: Cell, registry: Registry, at: Span): void {
  const { fn } = ev.frame;
  const value = cell.lastValue ?? nothing;
  const isTable = value.kind === 'object' && value.collection !== undefined;
  if (!fn || filled(ev).has(cell) || !(holdsRecord(ev.frame) || (isTable && mayPickHandler(ev)))) return;
  if (!isDispatchedThrough(fn, registry.name, value)) return;
  filled(ev).add(cell);
  // What the running function is yet to call gets its real arguments then.
  const isAhead = ({ name }: FunctionDecl) =>
    nodesIn(fn.body?.()).some(
      (node) => node.kind === 'call' && node.at.end > at.start && lastName(node.callee) === name,
    );
  const { found, hasDecorators } = registrarsOf(ev, registry);
  // A file's top level that has been run may have left some of its variables for later.
  const hasRun = (each: FunctionDecl) => ev.entered.has(each) && !isTopLevel(ev, each);
  const due = [...found].filter((each) => !hasRun(each) && !ev.wanted.has(each) && !isAhead(each));
  const { spent } = ev.budget;
  const isCutShort = due.some((each, done) => {
    const cost = ev.budget.spent - spent;
    const willCostTooMuch = cost > MAX_COST || (cost > MAX_COST / 8 && (cost / done) * due.length > 2 * MAX_COST);
    if (value.kind === 'object' && (willCostTooMuch || found.size > MAX_REGISTRARS)) return true;
    if (!hasRun(each)) runRegistrar(ev, each, registry);
    return false;
  });
  // Not every decorator is run where it stands, so what it registers may be missing.
  const table = isCutShort || (hasDecorators && !holdsCode(value)) ? objectsOf(value)[0] : undefined;
  if (table) writeElement(ev, table, new Obj({ at }), unresolvedCode(at, registry.name), { site: cell, at });
}
