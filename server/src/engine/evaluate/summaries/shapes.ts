import { idOf } from '../../../support/ids';
import { taintOf } from '../../taint';
import { holdsCode, objectsOf, optionsOf, type Collection, type Obj, type Value } from '../../values';

/** The shape of a value is as much of it as decides which code a callee runs, and whether that is given a record. */

export const isData = (value: Value): boolean => value.kind === 'literal' || (value.kind === 'object' && !value.decl);

/** As `['id', 'version']` does, which is another list at each call. */
const holdsOnlyData = ({ element }: Collection): boolean =>
  !element ||
  (optionsOf(element).every(isData) && !holdsCode(element) && !objectsOf(element).some((each) => each.native));

function shapeOfObject(object: Obj, depth: number): string {
  const { collection, decl, home, native } = object;
  const taint = taintOf(object);
  if (native ?? object.isService) return `#${object.id} ${taint?.facet}`;
  if (collection && !taint && !collection.isQueue && depth > 0 && holdsOnlyData(collection)) return '[]';
  if (collection && (!taint || collection.isQueue)) return `#${object.id} ${taint?.facet}`;
  const fields = home && depth > 0 ? [...object.knownFields].map(([, cell]) => cell.lastValue) : [];
  const code = fields.flatMap((value) => (value?.kind === 'closure' ? idOf(value.fns[0]) : []));
  return `{${idOf(home && decl)} ${taint?.facet} ${taint?.isItem === true} ${!collection} ${code.join()}}`;
}

export function shapeOf(value: Value | undefined, depth = 1): string {
  switch (value?.kind) {
    case undefined:
      return '';
    case 'literal':
      return typeof value.value === 'boolean' || value.value === null ? String(value.value) : 'constant';
    case 'object':
      return shapeOfObject(value, depth);
    case 'choice':
      return [...new Set(optionsOf(value).map((option) => shapeOf(option, depth)))].sort().join('|');
    case 'closure':
      return `f${idOf(value.fns[0])} ${idOf(value.self)} ${idOf(value.captured)}`;
    case 'type':
      return `t${value.type.name}`;
    case 'task':
      return `*${idOf(value)}`;
    case 'test':
      return `test ${value.taint?.facet}`;
  }
}

/** The texts and numbers among some values, which their shapes leave out. */
export const constantsIn = (values: readonly Value[]): string =>
  JSON.stringify(values.map((value) => optionsOf(value).map((each) => (each.kind === 'literal' ? each.value : null))));
