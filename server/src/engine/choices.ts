import { holdsCode, nothing, optionsOf, unresolvedCode, type Choice, type Value } from './values';

/** Makes choices among values, and keeps them small. */

const MAX_OPTIONS = 12;

const MAX_NESTED_OPTIONS = 32;

export const MAX_CALLEES = 128;

/** Code is kept, and so are tasks, or a wait for a list would miss some. Of data, what derives from an item or is modelled comes first. */
function withinLimits(values: readonly Value[]): Value[] {
  const matters = (value: Value) =>
    Number(value.kind === 'object' && (value.taint ?? value.native ?? value.collection) !== undefined);
  // Equal constants are one value, and so are the objects of one class that one place makes of an item.
  const identityOf = (value: Value) =>
    value.kind === 'literal' ? value.value : value.kind === 'object' && value.taint && value.decl ? value.at : value;
  const distinct = [...new Map(values.map((value) => [identityOf(value) ?? value, value])).values()];
  const code = distinct.filter((value) => holdsCode(value));
  const tasks = distinct.filter((value) => value.kind === 'task' && !code.includes(value));
  const data = distinct
    .filter((value) => value.kind !== 'task' && !code.includes(value))
    .sort((a, b) => matters(a) - matters(b));
  const rest = code.length > MAX_CALLEES ? [unresolvedCode(undefined, 'one of very many values')] : [];
  return [...data.slice(-MAX_OPTIONS), ...tasks.slice(-MAX_CALLEES), ...code.slice(0, MAX_CALLEES), ...rest];
}

export function oneOf(values: readonly Value[], isGuess = false): Value {
  const all = [...new Set(values)];
  const distinct = all.length > MAX_OPTIONS ? withinLimits(all) : all;
  if (distinct.length <= 1) return distinct[0] ?? nothing;
  const choice = { kind: 'choice', options: distinct.map((value) => ({ site: value, value })), isGuess } as const;
  return distinct.some(({ kind }) => kind === 'choice') ? bounded(choice) : choice;
}

/** Choices within choices multiply, so a large one is flattened and no longer follows the path. */
export function bounded(choice: Choice): Value {
  if (choice.options.length <= MAX_NESTED_OPTIONS && choice.options.every(({ value }) => value.kind !== 'choice'))
    return choice;
  const leaves = optionsOf(choice);
  // Each of many callees may succeed or fail, and a path has to know which it did.
  const width = leaves.length > MAX_NESTED_OPTIONS && choice.gate ? widthOf(choice) : 0;
  const limit = width > MAX_OPTIONS && width <= MAX_CALLEES ? MAX_NESTED_OPTIONS + 3 * width : MAX_NESTED_OPTIONS;
  return leaves.length <= limit ? choice : oneOf(withinLimits(leaves), choice.isGuess);
}

const widthOf = (value: Value): number =>
  value.kind === 'choice' ? Math.max(value.options.length, ...value.options.map((each) => widthOf(each.value))) : 0;

export const mapChoice = (value: Value, map: (option: Value) => Value): Value =>
  value.kind === 'choice'
    ? bounded({ ...value, options: value.options.map(({ site, value }) => ({ site, value: mapChoice(value, map) })) })
    : map(value);
