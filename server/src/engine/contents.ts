import { summaryOf } from '../ir/walk';
import { variableOf } from './evaluate/frame';
import { taintOf } from './taint';
import {
  holdsCode,
  isNull,
  literal,
  objectsOf,
  optionsIn,
  optionsOf,
  type Closure,
  type Collection,
  type Obj,
  type Task,
  type Value,
} from './values';

/** What a value holds: functions, a collection, tasks. Asking evaluates nothing. */

export const closuresIn = (values: readonly Value[]): Closure[] =>
  optionsIn(values).filter((value) => value.kind === 'closure');

/** The values of the outer variables that a function uses. */
export const capturedBy = ({ fns, captured }: Closure): Value[] =>
  fns.flatMap((fn) => [...summaryOf(fn).mentions]).flatMap((name) => variableOf(captured, name)?.read() ?? []);

export type CollectionObject = Obj & { collection: Collection };

export const isCollection = (object: Obj): object is CollectionObject => object.collection !== undefined;

export function collectionIn(value: Value | undefined): CollectionObject | undefined {
  const collections = objectsOf(value).filter(isCollection);
  return collections.find((each) => taintOf(each)) ?? collections[0];
}

export function tasksIn(value: Value | undefined): Task[] {
  const element = collectionIn(value)?.collection.element;
  return [...(value ? optionsOf(value) : []), ...(element ? optionsOf(element) : [])].filter(
    (each) => each.kind === 'task',
  );
}

/** The elements in order, if the code builds the list and each of them is code. */
export function codeIn(value: Value | undefined): Value[] | undefined {
  const [list, other] = value ? new Set(optionsOf(value).filter((option) => !isNull(option))) : [];
  const collection = list?.kind === 'object' && list.home && !other ? list.collection : undefined;
  if (!collection?.element || collection.isKeyed === true || collection.isQueue === true || taintOf(list))
    return undefined;
  const elements = [...collection.added.values()];
  return elements.length > 0 && elements.every((element) => holdsCode(element)) ? elements : undefined;
}

export function lengthOfCode(list: Value): Value | undefined {
  const code = codeIn(list);
  return code && literal(code.length);
}
