import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { derived } from '../../../engine/evaluate/operators';
import type { Call } from '../../../engine/extension';
import { collectionModels } from '../../../engine/library/collection-calls';
import { addElement } from '../../../engine/library/collections';
import { gatherInto } from '../../../engine/library/gathering';
import { namesOf } from '../../../engine/library/table';
import { nothing, Obj, objectsIn, objectsOf, optionsOf, type Value } from '../../../engine/values';
import { callOnMap, fileBehind, load, mapOf } from './maps';
import { builtBy } from './objects';
import { closuresIn, collectionIn } from '../../../engine/contents';
import { oneOf } from '../../../engine/choices';

/** The helpers that make, wrap or gather collections. */

function collect(ev: Evaluator, call: Call): Value | undefined {
  const [collector] = objectsOf(call.args[0]);
  const gathering = { ...call, args: closuresIn(collector?.inputs ?? []), syntax: [] };
  if (collector?.name?.endsWith('Map')) return collectionModels.toMap(ev, gathering);
  if (collector?.name?.startsWith('to')) return collectionModels.copy(ev, { ...gathering, args: [] });
  if (!collector?.name?.startsWith('groupingBy')) return derived([call.receiver ?? nothing], call.at);
  const groups = collectionIn(collectionModels.group(ev, gathering));
  if (groups) groups.collection.isKeyed = true;
  return groups;
}

const entryCalls = new WeakMap<Obj, Call>();

function callStatic(ev: Evaluator, call: Call, owner: string | undefined): Value | undefined {
  const { name, args, at } = call;
  const [first = nothing] = args;
  switch (`${owner?.replace('Immutable', '')}.${name.replace(/^(?:unmodifiable|synchronized)\w+/, 'view')}`) {
    case 'Map.of':
    case 'Collections.singletonMap':
    case 'Collections.emptyMap':
    case 'Maps.newHashMap':
      return args.length === 1 ? first : mapOf(ev, call, [call]);
    case 'Map.entry': {
      const entry = derived(args, at);
      entryCalls.set(entry, call);
      return entry;
    }
    case 'Map.ofEntries': {
      const entries = objectsIn(args).flatMap((entry) => entryCalls.get(entry) ?? []);
      return mapOf(ev, call, entries);
    }
    case 'Arrays.asList':
      return args.length === 1 && collectionIn(first) ? first : collectionModels.listOf(ev, call);
    case 'List.copyOf':
    case 'Set.copyOf':
    case 'Map.copyOf':
      return collectionModels.copy(ev, { ...call, receiver: first, args: [], syntax: [] }) ?? first;
    case 'Lists.partition':
    case 'ListUtils.partition':
      return collectionModels.chunk(ev, { ...call, receiver: first });
    case 'Collections.view':
    case 'Arrays.stream':
    case 'StreamSupport.stream':
    case 'Objects.requireNonNull':
      return first;
    case 'Utils.loadProps':
    case 'PropertiesLoaderUtils.loadProperties':
    case 'PropertiesLoaderUtils.loadAllProperties':
      return load(ev, mapOf(ev, call, []), call);
    default:
      return undefined;
  }
}

const gatherers = /^(?:String(?:Builder|Buffer|Joiner)|J(?:SON|son)Array|ArrayNode)$/;

function gather(ev: Evaluator, call: Call, text: Obj): Value {
  const { name, at } = call;
  if (/^(?:append|insert|add|put)$/.test(name)) return gatherInto(ev, text, call);
  if (name !== 'setLength' && name !== 'delete') return derived([text], at);
  if (text.collection) ev.emitEvent('hold', at, { location: text.collection.location, replaces: true });
  return text;
}

const PARALLEL = 'parallelStream';

export function callCollection(call: Call, ev: Evaluator): Value | undefined {
  const { name, receiver, args, at } = call;
  const [object] = objectsOf(receiver);
  if (object?.home && gatherers.test(object.type?.name ?? '')) return gather(ev, call, object);
  if (object?.home && object.type?.name === 'Builder' && object.type.qualifier === 'BulkRequest') {
    const parts = [...closuresIn(args).map((fn) => builtBy(ev, fn, at)), ...args];
    return gather(ev, { ...call, name: name === 'operations' ? 'add' : name, args: parts }, object);
  }
  const collection = collectionIn(receiver);
  if (collection && /^parallel(?:Stream)?$/.test(name))
    return new Obj({ at, name: PARALLEL, collection: collection.collection });
  if (name === 'forEach' && collection?.name === PARALLEL)
    return collectionModels.forEachAtOnce(ev, { ...call, args: [collection, ...args] });
  if (name === 'collect' && args.length === 1) return collect(ev, call);
  // A resource that is in the workspace is not null.
  if (name.endsWith('ResourceAsStream') && fileBehind(ev, oneOf(args.flatMap(optionsOf))))
    return new Obj({ at, inputs: args, home: ev.region });
  if (collection?.collection.isKeyed) return callOnMap(ev, call, collection);
  const target = collectionIn(args[0]);
  if (collection && target && name === 'drainTo') {
    addElement(ev, target, collectionModels.take(ev, call) ?? nothing, at, at);
    return new Obj({ at, sizeOf: target });
  }
  const part = name === 'getKey' ? 'key' : name === 'getValue' ? 'value' : undefined;
  if (part && object?.fields.has(part)) return ev.readMember(object, part, at);
  return object?.path === undefined ? undefined : callStatic(ev, call, namesOf(receiver)[0]);
}
