import type { Span } from '../../report/span';
import { functionsUsing } from '../../index/callers';
import type { Import, Module } from '../../ir/ir';
import { lastName, nodesIn, summaryOf } from '../../ir/walk';
import { isNull, nothing, Obj, objectsOf, optionsOf, type Value } from '../values';
import { deferringVariables } from './deferred-variables';
import type { Evaluator } from './evaluator';
import type { Frame } from './frame';
import { fillRegistry } from './registries';
import { asType } from './typing';
import { isRunning } from './activations';
import { oneOf } from '../choices';

/** Languages in which a file has variables of its own, and imports those of others. */

/** Runs a file's top level in a frame that its functions then see. */
export function runModule(ev: Evaluator, file: string, isImported = false): Frame {
  const main = ev.index.modules.module(file)?.main;
  const frame = ev.newFrame({
    file,
    fn: main,
    callContext: main ? ev.frame.callContext.into(main, main.at) : ev.frame.callContext,
  });
  ev.moduleFrames.set(file, frame);
  if (!main?.body) return frame;
  const { body } = main;
  ev.entered.add(main);
  const mayWait = isImported && !ev.wanted.has(file) && !ev.wanted.has(main);
  const run = () => ev.execute(mayWait ? deferringVariables(ev, body()) : body());
  const { flow, region } = ev.inFrame(frame, () => ev.maybe(run));
  region.state = 'merged';
  ev.emit({ op: 'block', label: frame.result, body: flow });
  return frame;
}

export const moduleFrameOf = (ev: Evaluator, file: string): Frame =>
  ev.moduleFrames.get(file) ?? ev.earlier(file, () => runModule(ev, file, true));

/** What a file declares or imports under a name. A text search spares files that cannot have it from being run. */
function declaredIn(ev: Evaluator, file: string, name: string, at: Span, depth = 0): Value | undefined {
  const { modules } = ev.index;
  const module = name === 'default' || modules.has(file, name) ? modules.module(file) : undefined;
  if (!module || depth > 8) return undefined;
  const fns = module.functions.filter((fn) => fn.name === name);
  if (fns.length > 0) return { kind: 'closure', fns };
  const decl = module.types.find((type) => type.name === name && !type.outer);
  if (decl) return { kind: 'type', type: { name, args: [] }, decl: ev.index.whole(decl) };
  const imported = module.imports?.find((each) => each.local === name);
  if (imported) return importedValue(ev, imported, file, at, depth + 1);
  return module.variables?.includes(name) ? readVariable(ev, module, name, at) : undefined;
}

/** `var Override *Config`, which only tests set. Had the code meant to assign it, it would also use its members. */
const isLeftNull = ({ index }: Evaluator, name: string): boolean =>
  index.filesWith(name).every((file) =>
    functionsUsing(index, file, [name])
      .flatMap((fn) => nodesIn(fn.body?.()))
      .every((node) => !((node.kind === 'assign' || node.kind === 'member') && lastName(node.target) === name)),
  );

/** Functions that evaluation has not reached may fill a variable, or switch a flag. */
function readVariable(ev: Evaluator, { file, functions }: Module, name: string, at: Span): Value | undefined {
  const cell = moduleFrameOf(ev, file).variables.get(name);
  cell?.catchUp();
  if (cell) fillRegistry(ev, cell, { name, file }, at);
  const options = optionsOf(cell?.read() ?? nothing);
  if (!cell || options.some((option) => option.kind !== 'literal')) return cell?.read();
  const isUnset = options.every(isNull);
  const running = ev.frame.callContext.chain.flatMap((callContext) => callContext.fn ?? []);
  const siblings = (ev.dialect.modules?.siblings?.(file, ev.index.application) ?? []).filter((each) =>
    [' =', ', '].some((sign) => ev.index.modules.has(each, name + sign)),
  );
  const writers = [...functions, ...siblings.flatMap((each) => ev.index.modules.module(each)?.functions ?? [])].filter(
    (fn) =>
      !ev.entered.has(fn) &&
      ev.index.assigns(fn, name) &&
      !(isUnset && running.some((each) => summaryOf(each).calls.has(fn.name))),
  );
  if (!isUnset && writers.length > 0) return oneOf([...options, new Obj({ at, name, unseen: name })]);
  for (const fn of writers)
    ev.earlier(file, () => ev.invoke(fn, { at: fn.at, args: ev.suppliedArguments(fn, undefined) }));
  if (cell.read() ?? !cell.type) return cell.read();
  if (cell.type?.isNullable && isLeftNull(ev, name)) return nothing;
  cell.define({ site: cell, value: asType(ev, new Obj({ at, name, unseen: name }), cell.type), region: ev.root });
  return cell.read();
}

function exportOf(ev: Evaluator, files: readonly string[], name: string, at: Span, depth: number): Value | undefined {
  for (const file of files) {
    const own = declaredIn(ev, file, name, at, depth);
    if (own) return own;
  }
  // `import *` and `export *` pass every name on.
  for (const file of depth > 8 ? [] : files) {
    for (const { local, from } of ev.index.modules.module(file)?.imports ?? []) {
      const passed = local === '*' && exportOf(ev, ev.index.locate(from, file), name, at, depth + 1);
      if (passed) return passed;
    }
  }
  const [whole] =
    name === 'default' ? [] : files.flatMap((file) => objectsOf(declaredIn(ev, file, 'default', at, depth)));
  return whole && ev.readMember(whole, name, at);
}

/** What a file declares, and what it passes on from other files of the workspace. */
export function namesIn(ev: Evaluator, file: string, depth = 0): string[] {
  const { functions = [], types = [], variables = [], imports = [] } = ev.index.modules.module(file) ?? {};
  // A file that declares nothing of its own is there to gather others.
  const passed = (functions.length + types.length > 0 || depth > 8 ? [] : imports).flatMap(({ local, from }) =>
    ev.index.locate(from, file).flatMap((each) => (local === '*' ? namesIn(ev, each, depth + 1) : local)),
  );
  const own = [...functions.filter((fn) => !isRunning(ev, fn)), ...types].map(({ name }) => name);
  return [...own, ...variables, ...passed];
}

/** An outside module, or a name from one, is an unseen object whose `path` starts with the module's name. */
export function importedValue(
  ev: Evaluator,
  { from, name }: Omit<Import, 'local'>,
  file: string,
  at: Span,
  depth = 0,
): Value {
  const files = ev.index.locate(from, file);
  const library = files.map((each) => ev.index.libraryOf(each)).find(Boolean);
  if (library !== undefined) return importedValue(ev, { from: library, name }, file, at, depth);
  if (files.length === 0) {
    const key = `import ${from}`;
    const outside = ev.supplied.get(key) ?? new Obj({ at, name: from.split('/').at(-1), path: from, module: from });
    ev.supplied.set(key, outside);
    return name === undefined || name === 'default' ? outside : ev.readMember(outside, name, at);
  }
  const unseen = (each: string) => new Obj({ at, name: each, unseen: `${each} of ${from}` });
  if (ev.frame.distance > 0 && !ev.budget.allowsImportInShallowCall) return unseen(name ?? from);
  const member = (each: string, _: Evaluator, place: Span) => {
    const submodule = () =>
      ev.index.locate(`${from}.${each}`, file).length > 0 && importedValue(ev, { from: `${from}.${each}` }, file, at);
    return exportOf(ev, files, each, place, depth) ?? (submodule() || unseen(each));
  };
  const names = () => files.flatMap((each) => namesIn(ev, each));
  const isWhole = name === undefined || name === 'default';
  const whole = isWhole ? exportOf(ev, files, 'default', at, depth) : undefined;
  return isWhole
    ? (whole ?? new Obj({ at, name: from, isModule: true, native: { member, names } }))
    : member(name, ev, at);
}

/** What a bare name means at the top level of a file, or of the files that share its scope. */
export function inModuleScope(ev: Evaluator, name: string, at: Span): Value | undefined {
  const own = declaredIn(ev, at.file, name, at);
  const siblings = own ? [] : (ev.dialect.modules?.siblings?.(at.file, ev.index.application) ?? []);
  const opened = (ev.index.modules.module(at.file)?.imports ?? []).flatMap(({ local, from }) =>
    local === '*' ? ev.index.locate(from, at.file) : [],
  );
  return own ?? exportOf(ev, [...siblings, ...opened], name, at, 0);
}
