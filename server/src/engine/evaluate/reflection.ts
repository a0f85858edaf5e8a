import { posix } from 'node:path';
import type { Span } from '../../report/span';
import { once } from '../../support/memo';
import type { Call } from '../extension';
import { derivedTaint, hasContent, taintOf } from '../taint';
import { holdsCode, isNull, nothing, Obj, objectsOf, optionsOf, textOf, unresolvedCode, type Value } from '../values';
import { namesakes } from './dispatch';
import type { Evaluator } from './evaluator';
import { everyInstanceOf } from './injection';
import { importedValue } from './modules';
import { declarationOf } from './typing';
import { isRunning } from './activations';
import { oneOf } from '../choices';

/** Members and modules that the code names at run time, as in `getattr(self, f"on_{kind}")`. */

/** The text with which a computed name surely begins and ends. */
function endsOf(name: Value): { start: string; end: string } {
  const parts = objectsOf(name)[0]?.inputs ?? [];
  const [first, last] = parts.length > 1 ? [parts[0], parts.at(-1)] : [];
  return { start: textOf(first) ?? (first ? endsOf(first).start : ''), end: textOf(last) ?? '' };
}

/** The members that can be called with a record. A method that is running is the dispatcher, and no handler. */
function callableNames(ev: Evaluator, holder: Value): readonly string[] {
  if (holder.kind === 'object' && holder.native?.names) return holder.native.names();
  const decl = holder.kind === 'object' ? declarationOf(ev, holder) : holder.kind === 'type' ? holder.decl : undefined;
  const methods = decl ? ev.index.lineage(decl).flatMap((type) => type.methods) : [];
  return methods.filter((fn) => !fn.isConstructor && fn.params.length > 0 && !isRunning(ev, fn)).map((fn) => fn.name);
}

/** The functions of an object or a module that fit a name. */
export function methodsNamed(ev: Evaluator, holder: Value, name: Value, at: Span): Value | undefined {
  const [text, { start, end }] = [textOf(name), endsOf(name)];
  const fits = (each: string) => (text === undefined ? each.startsWith(start) && each.endsWith(end) : each === text);
  const members = optionsOf(holder).flatMap((option) =>
    [...new Set(callableNames(ev, option))].filter(fits).map((each) => ev.readMember(option, each, at)),
  );
  const code = members.filter((member) => holdsCode(member));
  // With no fixed part, the name may be limited to some of the methods in a way that cannot be seen.
  const isGuess = text === undefined && start + end === '' && (holder === ev.frame.self || !hasContent(taintOf(name)));
  return code.length > 0 ? oneOf(code, isGuess) : undefined;
}

/** `holder[name]`, where the holder is an object of a class or a module. It may be data until it is called. */
export function memberByName(ev: Evaluator, holder: Value, name: Value, at: Span): Value | undefined {
  if (!ev.dialect.isDynamic || taintOf(holder) || callableNames(ev, holder).length === 0) return undefined;
  const code = once(() => methodsNamed(ev, holder, name, at));
  const { start, end } = endsOf(name);
  if (textOf(name) !== undefined || start + end !== '') return code();
  return new Obj({ at, unseen: ev.quote(at), hiddenCode: code });
}

/** The modules that an import of a computed name may load. */
export function modulesNamed(ev: Evaluator, name: Value, at: Span): Value {
  const { file } = ev.frame;
  const text = textOf(name);
  if (text !== undefined) return importedValue(ev, { from: text }, file, at);
  const { start } = endsOf(name);
  const folder = /^.*[./]/.exec(start)?.[0] ?? '';
  const specifiers = (start === '' ? [] : ev.index.application.files).flatMap((each) => {
    const { dir, name: stem } = posix.parse(each);
    const candidates = [folder + stem, folder + posix.basename(dir)].filter((from) => from.startsWith(start));
    return candidates.filter((from) => each !== file && ev.index.locate(from, file).includes(each)).slice(0, 1);
  });
  if (specifiers.length === 0) return unresolvedCode(at, ev.quote(at));
  const modules = specifiers.map((from) => importedValue(ev, { from }, file, at));
  return oneOf(modules, !hasContent(taintOf(name)));
}

/** What reflection was asked for, by the object that it gave. */
export const foundMethods = new WeakMap<Obj, { readonly owner: Value; readonly name: Value }>();

/** `method.Invoke(target, arguments)`. Undefined where the method is not the workspace's. */
export function invokeFound(ev: Evaluator, call: Call): Value | undefined {
  const { at } = call;
  const [given = nothing, ...rest] = call.args;
  const [method] = objectsOf(call.receiver);
  const { owner = nothing, name = new Obj({ at }) } = (method && foundMethods.get(method)) ?? {};
  const listed = rest.length === 1 ? objectsOf(rest[0])[0]?.collection : undefined;
  const args = listed?.isListed ? [...listed.added.values()] : rest;
  if (!hasContent(derivedTaint(args))) return undefined;

  const isKnown = objectsOf(given).some((object) => declarationOf(ev, object));
  const instances = owner.kind === 'type' && !isKnown && !isNull(given) ? everyInstanceOf(ev, owner) : [];
  const target = instances.length > 0 ? oneOf(instances) : isNull(given) ? owner : given;
  const [text, methods] = [textOf(name), methodsNamed(ev, target, name, at)];
  const made = { ...call, name: text ?? call.name, args, syntax: [] };
  if (methods && text !== undefined) return ev.callMember(target, made);
  const candidates = methods || text === undefined ? [] : namesakes(ev, made);
  if (candidates.length > 0) return ev.callMember(oneOf(candidates, true), made);
  return text === undefined ? ev.callValue(methods ?? unresolvedCode(at, ev.quote(at)), made) : undefined;
}
