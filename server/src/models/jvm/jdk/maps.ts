import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { holderOf } from '../../../engine/evaluate/names';
import { derived } from '../../../engine/evaluate/operators';
import { asType } from '../../../engine/evaluate/typing';
import type { Call } from '../../../engine/extension';
import { lastName, nodesIn, summaryOf } from '../../../ir/walk';
import { collectionModels } from '../../../engine/library/collection-calls';
import { addElement, addElements, newList, writeElement } from '../../../engine/library/collections';
import { iterate } from '../../../engine/library/iteration';
import { roleOfType } from '../../../engine/library/table';
import { hasContent, taintOf } from '../../../engine/taint';
import {
  holdsCode,
  literal,
  nothing,
  Obj,
  objectsOf,
  optionsOf,
  ready,
  textOf,
  type Value,
} from '../../../engine/values';
import { fileNamed, readSettings } from '../../../frontends/java/settings-files';
import { closuresIn, collectionIn, type CollectionObject } from '../../../engine/contents';

/** Maps, `Properties` and the files that fill them. */

const MAX_WRAPPINGS = 6;

/** The settings file that a stream, a reader or a path leads to. */
export function fileBehind(ev: Evaluator, value: Value, depth = 0): string | undefined {
  const text = textOf(value);
  if (text !== undefined) return text.includes('.') ? fileNamed(ev.index.application.settingsFiles, text) : undefined;
  const sources =
    depth < MAX_WRAPPINGS
      ? objectsOf(value).flatMap(({ inputs = [], parent }) => [...inputs, ...(parent ? [parent] : [])])
      : [];
  return sources.map((source) => fileBehind(ev, source, depth + 1)).find(Boolean);
}

export function load(ev: Evaluator, map: Obj, call: Call): Obj {
  const file = fileBehind(ev, call.args[0] ?? nothing);
  if (!file) return Object.assign(map, { unseen: `the file that ${ev.quote(call.at)} reads` });
  map.boundTo = { file, start: 0, end: 0 };
  for (const property of readSettings(file, ev.index.modules.text(file)).flat()) {
    const { name, text, at, keyAt } = property;
    ev.writeMember(map, name, literal(text, at), { site: property, at, valueAt: at, keyAt });
  }
  return map;
}

export function mapOf(ev: Evaluator, call: Call, parts: Pick<Call, 'args' | 'syntax'>[]): Obj {
  const map = newList(ev, call.at, { isKeyed: true, isImmutable: parts.length > 0 });
  for (const { args, syntax } of parts) {
    for (let index = 0; index + 1 < args.length; index += 2) {
      const [keyAt, valueAt] = [syntax[index]?.value.at ?? call.at, syntax[index + 1]?.value.at ?? call.at];
      const origin = { site: valueAt, at: { ...keyAt, end: valueAt.end }, keyAt, valueAt };
      const [key = nothing, value = nothing] = args.slice(index);
      const name = textOf(key);
      // Naming the parts of a record, as for a log line, puts nothing aside.
      if (name !== undefined && taintOf(value)) ev.writeMember(map, name, value, origin);
      else writeElement(ev, map, key, value, origin);
    }
  }
  return map;
}

function putAll(ev: Evaluator, map: CollectionObject, call: Call): Value {
  for (const source of objectsOf(call.args[0]).map(ready)) {
    if (taintOf(source)) {
      map.collection.isByPartition ||= source.collection?.isByPartition;
      addElements(ev, map, source, call.at, call);
    } else ev.copyFields(source, map);
    if (!source.home) map.unseen ??= ev.quote(call.syntax[0]?.value.at ?? call.at);
  }
  return nothing;
}

/** A key of a map that is all in view is there or is not. */
function lookUp(map: Obj, key: Value | undefined): { found?: Value; isKnown: boolean } {
  const name = textOf(key);
  const cell = name === undefined ? undefined : map.fields.get(name);
  const isWhole = name !== undefined && map.home !== undefined && map.unseen === undefined && !taintOf(map);
  return { found: cell?.read(), isKnown: cell?.read() ? cell.reaching().isSure : isWhole && map.fields.size > 0 };
}

/** Handlers implement something, and are made before any item comes. */
const isTableOfCode = (element: Value | undefined): boolean =>
  !taintOf(element) &&
  objectsOf(element).some(({ decl, home }) => home && (decl ? decl.bases.length > 0 : holdsCode(element)));

/** What a map keeps under a part of an item is about that item, unless it is a buffer, a task or a handler. */
function stateFor(ev: Evaluator, { args, at }: Call, map: CollectionObject): Value | undefined {
  const isData = (element: Value) =>
    element.kind === 'literal' ||
    (element.kind === 'object' && !(element.collection ?? element.native ?? element.isService));
  const { element } = map.collection;
  const type = map.type?.args[1];
  const holdsData = !roleOfType(ev.dialect.library, type) && (!element || optionsOf(element).every(isData));
  if (isTableOfCode(element)) return undefined;
  if (!hasContent(taintOf(args[0])) || !holdsData) return undefined;
  const state = derived(args.slice(0, 1), at);
  state.taint &&= { ...state.taint, facet: 'part', isOutcome: true };
  return asType(ev, state, type);
}

/** A method that gives a field a new map empties that field, as `clear` would. */
export function noteReplacement(ev: Evaluator, { collection, home, at }: Obj): void {
  const { fn } = ev.frame;
  if (!collection?.isKeyed || !home || !at || !fn || fn.isConstructor || summaryOf(fn).assigns.size === 0) return;
  for (const node of nodesIn(fn.body?.())) {
    const name = node.kind === 'assign' && node.value.at.start === at.start ? lastName(node.target) : undefined;
    const holder = name === undefined ? undefined : objectsOf(holderOf(ev, name))[0];
    const old = collectionIn(holder?.fields.get(name ?? '')?.read())?.collection.location;
    if (old)
      ev.emitEvent('hold', at, { location: collection.location, replaces: true, isCreation: true, supersedes: old });
  }
}

export function callOnMap(ev: Evaluator, call: Call, map: CollectionObject): Value | undefined {
  const { name, args, at } = call;
  const [fn] = closuresIn(args);
  const { found, isKnown } = lookUp(map, args[0]);
  const part = (entry: Value, which: string) => ev.readMember(entry, which, at);
  const state = /^(?:get|getOrDefault|remove)$/.test(name) ? stateFor(ev, call, map) : undefined;
  if (state) return state;
  switch (name) {
    case 'load':
      return load(ev, map, call);
    case 'putAll':
      return putAll(ev, map, call);
    case 'getProperty':
    case 'getOrDefault':
      if (taintOf(map) ?? holdsCode(map.collection.element)) return undefined;
      return isKnown ? (found ?? args[1] ?? nothing) : new Obj({ at, unseen: map.unseen ?? ev.quote(at) });
    case 'containsKey':
      return isKnown ? literal(found !== undefined) : undefined;
    case 'putIfAbsent':
      return found && isKnown ? found : collectionModels.put(ev, call);
    case 'computeIfAbsent': {
      // A registry of clients or handlers. What is kept under a part of an item is left to `put`.
      const [key = nothing] = args;
      if (!fn || taintOf(key)) return undefined;
      if (found && isKnown) return found;
      const made = ev.callBack(fn, [key], at);
      collectionModels.put(ev, { ...call, args: [key, made] });
      return made;
    }
    case 'merge':
      return collectionModels.put(ev, call);
    case 'compute':
    case 'computeIfPresent': {
      const [key = nothing] = args;
      return fn && collectionModels.put(ev, { ...call, args: [key, ev.callBack(fn, [key, new Obj({ at })], at)] });
    }
    case 'remove':
      if (found && !taintOf(map)) ev.writeMember(map, textOf(args[0]) ?? '', nothing, { site: at, at });
      return undefined;
    case 'forEach':
      if (fn?.fns.some(({ params }) => params.length === 2) !== true) return undefined;
      iterate(ev, map, at, (entry) => void ev.callBack(fn, [part(entry, 'key'), part(entry, 'value')], at));
      return nothing;
    case 'keySet': {
      const keys = newList(ev, at, { isByPartition: map.collection.isByPartition });
      iterate(ev, map, at, (entry) => void addElement(ev, keys, part(entry, 'key'), at, at));
      return keys;
    }
    default:
      return undefined;
  }
}
