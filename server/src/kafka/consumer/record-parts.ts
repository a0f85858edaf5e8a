import type { EventOf } from '../../flow/flow';
import { hasContent, resultsPutInto, taintOf } from '../../engine/taint';
import { lineageOf, objectsIn, type Obj, type Value } from '../../engine/values';
import { memoizeWeak } from '../../support/memo';

/** Which parts of a record a call is given, read from how its arguments were made. */

type Calling = Pick<EventOf<'call'>, 'call'>;

/** Enough for an object that is built of a few parts, each of which went through a few calls. */
const MAX_OBJECTS = 200;

function madeOf({ inputs, collection, home, knownFields }: Obj): Value[] {
  const fields = home ? [...knownFields].flatMap(([, cell]) => cell.read() ?? []) : [];
  return [...(inputs ?? []), ...fields, ...(collection?.element ? [collection.element] : [])];
}

/** The objects with a record's content that a call is given, and all that they were made of or read from. */
export const ingredientsOf = memoizeWeak(({ call }: Calling): ReadonlySet<Obj> => {
  const withContent = (values: readonly (Value | undefined)[]) =>
    objectsIn(values).filter((object) => hasContent(taintOf(object)));
  const found = new Set(withContent([call.receiver, ...call.args]));
  for (const object of found) {
    if (found.size > MAX_OBJECTS) break;
    for (const part of withContent([object.parent, ...madeOf(object), ...(resultsPutInto.get(object) ?? [])]))
      found.add(part);
  }
  return found;
});

/** `order.buyer.id` and `order.getBuyer().getId()` are both `/buyer/id`. What is computed from a part stands for that part. */
function pathsOf(object: Obj, depth = 8): string[] {
  const [sources, [parent]] = [objectsIn(madeOf(object)), objectsIn([object.parent])];
  const tainted = sources.filter((source) => hasContent(taintOf(source)));
  const owner = parent && hasContent(taintOf(parent)) ? parent : undefined;
  const isGetter = tainted.length === 1 && object.inputs?.length === 1 && !object.taint?.isOutcome;
  const from = owner ? [owner] : tainted;
  if (depth === 0 || from.length === 0) return [''];
  const name = (owner ?? isGetter) && !object.home ? object.name : undefined;
  const step = name === undefined ? '' : `/${name.replace(/^get_?/i, '').toLowerCase()}`;
  return from.slice(0, 16).flatMap((source) => pathsOf(source, depth - 1).map((path) => path + step));
}

const partsOf = memoizeWeak(({ call }: Calling): readonly string[] => [
  ...new Set(
    objectsIn([call.receiver, ...call.args])
      .filter((object) => hasContent(taintOf(object)))
      .flatMap((object) => pathsOf(object, 5)),
  ),
]);

const holds = (whole: string, part: string) => part === whole || part.startsWith(`${whole}/`);

/** Whether `second` is given all of the record that `first` is. In a loop, the members of each element stand for their list. */
export function covers(second: Calling, first: Calling, isInLoop: boolean): boolean {
  const given = partsOf(second);
  return partsOf(first).every((part) => given.some((each) => holds(each, part) || (isInLoop && holds(part, each))));
}

export const haveOneReceiver = (...events: Calling[]): boolean =>
  new Set(events.map(({ call }) => objectsIn([call.receiver]).map((object) => lineageOf(object).at(-1))[0] ?? call))
    .size === 1;
