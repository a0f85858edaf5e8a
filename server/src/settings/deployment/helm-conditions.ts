import { nodeAt, type SettingsNode } from '../tree';

/** Which parts of a Helm template a chart's values keep. */

export interface Block {
  readonly start: number;
  readonly end: number;
  /** Undefined where only rendering would tell. */
  readonly isKept: boolean | undefined;
}

const actions = /\{\{-?\s*(if|with|range|define|block|else if|else with|else|end)\b(.*?)-?\}\}/gs;

/** Only `.Values.a.b`, with or without `not`, is worked out. */
function truthOf(condition: string, values: SettingsNode): boolean | undefined {
  const [, negation, path] = /^\s*(not\s+)?\$?\.Values\.([\w.]+)\s*$/.exec(condition) ?? [];
  if (path === undefined) return undefined;
  const node = nodeAt(values, ...path.split('.'));
  const isTrue =
    node?.text === undefined ? (node?.children.size ?? 0) > 0 : Boolean(node.value ?? node.text) && node.value !== null;
  return isTrue !== (negation !== undefined);
}

const both = (first: boolean | undefined, second: boolean | undefined): boolean | undefined =>
  first === false || second === false ? false : first && second;

const not = (truth: boolean | undefined): boolean | undefined => (truth === undefined ? undefined : !truth);

export function blocksIn(template: string, values: SettingsNode): Block[] {
  const blocks: Block[] = [];
  const open: { start: number; isKept: boolean | undefined; reachesElse: boolean | undefined }[] = [];
  for (const { index, 1: word = '', 2: condition = '' } of template.matchAll(actions)) {
    const before = word === 'end' || word.startsWith('else') ? open.pop() : undefined;
    // A block around a whole manifest says whether it is deployed, and not what it is given.
    if (before && !/^kind:/m.test(template.slice(before.start, index))) blocks.push({ ...before, end: index });
    if (word === 'end') continue;
    const isReached = before ? before.reachesElse : true;
    const holds = /if|with|range/.test(word) ? truthOf(condition, values) : true;
    open.push({ start: index, isKept: both(isReached, holds), reachesElse: both(isReached, not(holds)) });
  }
  return blocks;
}

export const isRendered = (blocks: readonly Block[], place: number): boolean | undefined =>
  blocks
    .filter(({ start, end }) => start <= place && place < end)
    .reduce((truth: boolean | undefined, { isKept }) => both(truth, isKept), true);
