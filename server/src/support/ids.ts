import { getOrInsert } from './memo';

const ids = new WeakMap<object, number>();
let idCount = 0;
const nextId = () => ++idCount;

/** A number for an object, to put into a key. */
export const idOf = (object: object | undefined): number => (object ? getOrInsert(ids, object, nextId) : 0);
