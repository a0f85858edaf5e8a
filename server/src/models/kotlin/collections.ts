import type { Evaluator } from '../../engine/evaluate/evaluator';
import { derived, negate, orElse } from '../../engine/evaluate/operators';
import { unlessPresent } from '../../engine/evaluate/branch-values';
import { madeFunction } from '../../engine/evaluate/wrappers';
import { unwrittenCall, type Call } from '../../engine/extension';
import { accountingForCallbacks } from '../../engine/library/callbacks';
import { collectionModels } from '../../engine/library/collection-calls';
import { addElement, addElements, newList, writeElement } from '../../engine/library/collections';
import { iterate } from '../../engine/library/iteration';
import { rows, rowsFor, type CollectionRole } from '../../engine/library/table';
import { summaryOf } from '../../ir/walk';
import { hasContent, taintOf } from '../../engine/taint';
import { nothing, Obj, objectsOf, ready, type Value } from '../../engine/values';
import type { Span } from '../../report/span';
import { runGiven, runOn } from './lambdas';
import { pairOf, putPairs } from './maps';
import { collectionIn, type CollectionObject } from '../../engine/contents';

/** Kotlin's functions on collections. Most are a role that the engine has under another name. */

type Model = (ev: Evaluator, call: Call, source: Value) => Value | undefined;

const isSettings = (source: Value): boolean => collectionIn(source)?.collection.isKeyed === true && !taintOf(source);

/** The call's last argument, with what each element has to be given beside itself. */
function each(ev: Evaluator, call: Call): (element: Value) => Value {
  const index = call.name.includes('Indexed') ? [new Obj({ at: call.at })] : [];
  return (element) => runGiven(ev, call, call.args.at(-1), [...index, element]);
}

function forEach(ev: Evaluator, call: Call, source: Value): Value | undefined {
  const fn = call.args.at(-1);
  const takesTwo = fn?.kind === 'closure' && fn.fns.every(({ params }) => params.length === 2);
  // Java's own `forEach` on a map, or on a parallel stream.
  if (!fn || (takesTwo && !call.name.includes('Indexed')) || collectionIn(source)?.name === 'parallelStream')
    return undefined;
  const run = each(ev, call);
  // Only a lambda that assigns needs a first pass, in which values flow round.
  const assigns = fn.kind === 'closure' && fn.fns.some((each) => summaryOf(each).assigns.size > 0);
  iterate(ev, source, call.at, (element) =>
    assigns ? ev.steps.push(...ev.repeatedly(() => void run(element))) : run(element),
  );
  return source;
}

/** A map with an entry for each element. */
const toMap =
  (entryOf: (ev: Evaluator, call: Call, element: Value) => readonly [key: Value, value: Value] | Value): Model =>
  (ev, call, source) => {
    const { at } = call;
    const map = newList(ev, at, { isKeyed: true });
    iterate(ev, source, at, (element) => {
      const entry = entryOf(ev, call, element);
      if ('kind' in entry) putPairs(ev, map, entry, at);
      else writeElement(ev, map, ...entry, { site: at, at });
    });
    return map;
  };

function copyOfMap(ev: Evaluator, source: Value, at: Span): CollectionObject {
  const map = newList(ev, at, { isKeyed: true });
  putAll(ev, map, source, at);
  return map;
}

function putAll(ev: Evaluator, map: CollectionObject, more: Value, at: Span): void {
  const isMap = ({ collection, type }: Obj) => collection?.isKeyed ?? (!collection && type?.name !== 'Pair');
  if (!objectsOf(more).some(isMap)) return putPairs(ev, map, more, at);
  for (const source of objectsOf(more).map(ready)) {
    map.collection.isByPartition ||= source.collection?.isByPartition;
    if (taintOf(source)) addElements(ev, map, source, at);
    else ev.copyFields(source, map);
    if (!source.home && !source.collection?.element) map.unseen ??= ev.quote(source.at ?? at);
  }
}

/** `list += more`. Undefined where it is no collection. */
export function addTo(ev: Evaluator, held: Value, evaluateMore: () => Value, at: Span): Value | undefined {
  const target = collectionIn(held);
  if (!target) return undefined;
  const more = evaluateMore();
  const call = { ...unwrittenCall('the addition', at, [more]), receiver: held };
  if (target.collection.isKeyed) putAll(ev, target, more, at);
  else if (collectionIn(more)) addElements(ev, target, more, at, call);
  else addElement(ev, target, more, at, at, call);
  return held;
}

/** `defaults + mapOf(…)` and `batch + record`. */
export function sumOf(ev: Evaluator, left: Value, right: Value, at: Span): Value | undefined {
  const [first, second] = [collectionIn(left), collectionIn(right)];
  if (!first && !second?.collection.isKeyed) return undefined;
  const isKeyed = (first ?? second)?.collection.isKeyed;
  const sum = isKeyed ? copyOfMap(ev, left, at) : newList(ev, at);
  if (!isKeyed && first?.collection.element) addElements(ev, sum, left, { ...at });
  if (isKeyed) putAll(ev, sum, right, at);
  else if (second) addElements(ev, sum, right, at);
  else addElement(ev, sum, right, at, at);
  return sum;
}

const inEngine =
  (role: CollectionRole): Model =>
  (ev, call) => {
    const fn = call.args.at(-1);
    const isPlain = !fn || (fn.kind === 'closure' && !call.name.includes('Indexed'));
    const run = each(ev, call);
    const args = isPlain ? call.args : [madeFunction(ev, call.at, ([element = nothing]) => run(element))];
    return collectionModels[role](ev, { ...call, args });
  };

const part = (ev: Evaluator, { at }: Call, entry: Value, name: string) => ev.readMember(entry, name, at);

const onMap =
  (model: Model): Model =>
  (ev, call, source) =>
    isSettings(source) && call.name !== 'mapKeys' ? copyOfMap(ev, source, call.at) : model(ev, call, source);

const models = {
  forEach,
  map: inEngine('map'),
  flatMap: inEngine('flatMap'),
  filter: (ev, call, source) => {
    if (!collectionIn(source)?.collection.isKeyed) return inEngine('filter')(ev, call, source);
    iterate(ev, source, call.at, (entry) => void each(ev, call)(entry));
    return copyOfMap(ev, source, call.at);
  },
  pick: (ev, call) => collectionModels.pick(ev, call),
  extreme: (ev, call) => collectionModels.extreme(ev, call),
  lowest: (ev, call) => collectionModels.lowest(ev, call),
  // `maxBy { it.offset() }` gives the element, where `maxOf` gives the offset.
  extremeBy: (ev, call) => (collectionModels.extreme(ev, call), collectionModels.extreme(ev, { ...call, args: [] })),
  any: (ev, call) => collectionModels.any(ev, call),
  every: (ev, call) => collectionModels.every(ev, call),
  none: (ev, call) => {
    const isAny = collectionModels.any(ev, call);
    return isAny && negate(isAny);
  },
  chunk: (ev, call, source) => {
    const chunks = collectionModels.chunk(ev, call);
    return chunks && call.args.length > 1
      ? collectionModels.map(ev, { ...call, receiver: chunks })
      : (chunks ?? source);
  },
  copy: (ev, call) => collectionModels.copy(ev, { ...call, args: [], syntax: [] }),
  same: (_, __, source) => source,
  group: (ev, call) => {
    const groups = collectionIn(collectionModels.group(ev, call));
    if (groups) groups.collection.isKeyed = true;
    return groups;
  },
  // Either part may hold any element.
  partition: (ev, call, source) => {
    const halves = inEngine('filter')(ev, call, source) ?? source;
    return pairOf(ev, { at: call.at, args: [halves, halves], syntax: [] });
  },
  withIndex: (ev, call, source) => {
    const { at } = call;
    const indexed = madeFunction(ev, at, ([element = nothing]) =>
      pairOf(ev, { at, args: [new Obj({ at }), element], syntax: [] }),
    );
    return collectionModels.map(ev, { ...call, receiver: source, args: [indexed] });
  },
  fold: (ev, call, source) => {
    const [fn, results] = [call.args.at(-1), call.args.slice(0, -1)];
    iterate(ev, source, call.at, (element) => results.push(runGiven(ev, call, fn, [results[0] ?? element, element])));
    return collectionIn(results[0]) ?? derived([source, ...results], call.at);
  },
  // `joinToString { it.value() }` and `count { … }`
  summary: (ev, call, source) => {
    const mapped = call.args.at(-1)?.kind === 'closure' ? inEngine('map')(ev, call, source) : source;
    if (call.name === 'count' && call.args.length === 0) return undefined;
    return call.name === 'joinToString' ? derived([mapped ?? source], call.at) : new Obj({ at: call.at });
  },
  associate: toMap((ev, call, element) => each(ev, call)(element)),
  associateBy: toMap((ev, call, element) => [
    runGiven(ev, call, call.args[0], [element]),
    call.args.length > 1 ? each(ev, call)(element) : element,
  ]),
  associateWith: toMap((ev, call, element) => [element, each(ev, call)(element)]),
  mapValues: onMap(toMap((ev, call, entry) => [part(ev, call, entry, 'key'), each(ev, call)(entry)])),
  mapKeys: onMap(toMap((ev, call, entry) => [each(ev, call)(entry), part(ev, call, entry, 'value')])),
  toMap: (ev, { at }, source) => copyOfMap(ev, source, at),
  plus: (ev, { args: [more = nothing], at }, source) => sumOf(ev, source, more, at),
  putAll: (ev, { args: [more = nothing], at }, source) =>
    objectsOf(more).some(({ collection }) => collection && !collection.isKeyed)
      ? addTo(ev, source, () => more, at)
      : undefined,
  put: (ev, call) => collectionModels.put(ev, call),
  getOrPut: (ev, call, source) => {
    const made = madeFunction(ev, call.at, () => runGiven(ev, call, call.args[1]));
    return ev.callMember(source, { ...call, name: 'computeIfAbsent', args: [call.args[0] ?? nothing, made] });
  },
  lookUp: (ev, call, source) => {
    const [key = nothing, fallback] = call.args;
    const found = ev.callMember(source, { ...call, name: 'get', args: [key], use: 'used' });
    return fallback ? orElse(found, () => unlessPresent(ev, found, () => runGiven(ev, call, fallback, [key]))) : found;
  },
  take: (ev, call) => collectionModels.take(ev, call),
} satisfies Record<string, Model>;

const calls = rows<keyof typeof models>([
  ['forEach', 'forEach(Indexed)? onEach(Indexed)?'],
  ['map', 'map(Indexed)?(NotNull)?'],
  ['flatMap', 'flatMap(Indexed)? flatten'],
  ['filter', 'filter(Not|Indexed|Keys|Values)? (take|drop)(Last)?While distinctBy sorted(By|ByDescending)'],
  [
    'copy',
    'filter(NotNull|IsInstance) to(Mutable)?(List|Set) to(HashSet|TypedArray|SortedSet) sorted(Descending|With) (take|drop)(Last)?',
  ],
  ['same', 'as(Sequence|Iterable|Reversed) orEmpty requireNoNulls'],
  ['pick', '(first|last|single)(OrNull)? find(Last)?'],
  ['extreme', 'max(Of)?(OrNull)?'],
  ['lowest', 'min(Of)?(OrNull)?'],
  ['extremeBy', '(max|min)By(OrNull)?'],
  ['any', 'any isNotEmpty'],
  ['none', 'none isNullOrEmpty'],
  ['every', 'all'],
  ['chunk', 'chunked'],
  ['group', 'groupBy'],
  ['fold', 'fold reduce'],
  ['summary', 'joinToString count sumOf'],
  ['toMap', 'to(Mutable|Sorted)?Map toProperties'],
  ['put', 'set'],
  ['lookUp', 'getValue getOrNull getOrElse'],
  ['take', 'remove(First|Last)OrNull'],
  ...(['partition', 'withIndex', 'associate', 'associateBy', 'associateWith'] as const).map(
    (name) => [name, name] as const,
  ),
  ...(['mapValues', 'mapKeys', 'plus', 'putAll', 'getOrPut'] as const).map((name) => [name, name] as const),
]);

/** Roles that fit whatever is given a lambda, such as a list in a payload. The others need a collection that is seen. */
const takesAnySource = /^(?:forEach|map|flatMap|filter|group|partition|associate\w*|mapValues|mapKeys|summary|pick)$/;

export function callCollection(ev: Evaluator, call: Call, source: Value): Value | undefined {
  const [row] = rowsFor(calls, call.name);
  if (!row) return undefined;
  const collection = collectionIn(source)?.collection;
  const isPayload = taintOf(source) !== undefined && source.kind !== 'task';
  const hasLambda = call.args.at(-1)?.kind === 'closure' && takesAnySource.test(row.role);
  const isCopied = isPayload && /^(?:copy|same|withIndex|chunk)$/.test(row.role);
  // A queue's `take` is Java's.
  if (collection ? collection.isQueue && call.name === 'take' : !hasLambda && !isCopied) return undefined;
  const run = () => models[row.role](ev, call, source);
  if (!hasLambda || isSettings(source)) return run();
  let result: Value | undefined;
  accountingForCallbacks(ev, call, () => (result = run()) ?? nothing);
  return result;
}

const asksAbout = /^(?:is|has|contains|count|size|(?:lastI|i)ndex|hashCode|equals)/;

/** What a function that no row names makes of a list of records may hold those records. */
export function keepingElements(ev: Evaluator, call: Call, result: Value): Value {
  const source = collectionIn(call.receiver);
  const isUnknown = result.kind === 'object' && result.name === call.name && !result.parent && !taintOf(result);
  if (!isUnknown || !source || !hasContent(taintOf(source)) || call.use === 'dropped' || asksAbout.test(call.name))
    return result;
  return collectionModels.copy(ev, call) ?? result;
}

const makers = rows<'list' | 'map'>([
  [
    'list',
    '(list|set|array|sequence|mutableList|mutableSet|arrayList|hashSet|linkedSet|sortedSet)Of(NotNull)? (empty|build)(List|Set|Array)',
  ],
  ['map', '(map|mutableMap|hashMap|linkedMap|sortedMap)Of (empty|build)Map'],
]);

export function makeCollection(ev: Evaluator, call: Call): Value | undefined {
  const { name, args, syntax, at, typeArgs } = call;
  const [row] = rowsFor(makers, name);
  if (!row) return undefined;
  const made = newList(ev, at, { isKeyed: row.role === 'map' });
  if (typeArgs.length > 0) made.type = { name: row.role === 'map' ? 'Map' : 'List', args: typeArgs };
  if (name.startsWith('build')) return (runOn(ev, call, args.at(-1), made), made);
  args.forEach((arg, place) => {
    if (row.role === 'map') putPairs(ev, made, arg, at);
    else if (syntax[place]?.isSpread) addElements(ev, made, arg, at);
    else addElement(ev, made, arg, syntax[place] ?? arg, at);
  });
  return made;
}
