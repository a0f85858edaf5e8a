import type { Node } from 'web-tree-sitter';
import type { Edit } from '../../report/span';
import type { Stretch } from '../language';
import { enclosing } from '../syntax';

/** `#if`, as a Release build reads it. */

/** One `#if … #endif`. */
export interface Conditional extends Stretch {
  /** Its directives, and the branches that are not compiled. */
  readonly gaps: readonly Stretch[];
  readonly hasAlternative: boolean;
  /** A symbol that only the build knows, and on which the choice of branch depends. */
  readonly unseen?: string;
}

/** Where `unseen` names a symbol, `holds` is only the likelier value. */
interface Truth {
  readonly holds: boolean;
  readonly unseen?: string;
}

const releaseSymbols = { true: true, false: false, DEBUG: false, RELEASE: true, TRACE: true };
const ofCurrentDotnet = /^NET(?:CORE(?:APP)?)?$|^NET(?:COREAPP)?\d+_\d+_OR_GREATER$/;
const directives = /^[ \t]*#[ \t]*(if|elif|else|endif|define|undef)\b([^\r\n/]*).*/gm;

/** `decisive` is the value of one side that settles the result: true for `||`, false for `&&`. */
function joined(left: Truth, right: Truth, decisive: boolean): Truth {
  const deciding = [left, right].filter(({ holds }) => holds === decisive);
  const certain = deciding.find(({ unseen }) => !unseen);
  return certain ?? { holds: deciding.length > 0 ? decisive : !decisive, unseen: left.unseen ?? right.unseen };
}

function truthOf(condition: string, symbols: ReadonlyMap<string, boolean>): Truth {
  const tokens: string[] = condition.match(/\w+|&&|\|\||[=!]=|[!()]/g) ?? [];
  const takes = (token: string) => tokens[0] === token && tokens.shift();
  function operand(): Truth {
    const token = tokens.shift() ?? '';
    if (token !== '!' && token !== '(') {
      const known = symbols.get(token);
      return known === undefined ? { holds: ofCurrentDotnet.test(token), unseen: token } : { holds: known };
    }
    const inner = token === '!' ? operand() : disjunction();
    if (token === '(') takes(')');
    return { ...inner, holds: inner.holds === (token === '(') };
  }
  function equality(): Truth {
    const [left, operator] = [operand(), takes('==') || takes('!=')];
    if (!operator) return left;
    const right = operand();
    return { holds: (left.holds === right.holds) === (operator === '=='), unseen: left.unseen ?? right.unseen };
  }
  function conjunction(): Truth {
    const left = equality();
    return takes('&&') ? joined(left, conjunction(), false) : left;
  }
  function disjunction(): Truth {
    const left = conjunction();
    return takes('||') ? joined(left, disjunction(), true) : left;
  }
  return disjunction();
}

interface OpenConditional {
  readonly start: number;
  readonly gaps: Stretch[];
  readonly isReached: boolean;
  /** Where the branch that is being skipped began. */
  skippedFrom?: number;
  isTaken: boolean;
  hasAlternative: boolean;
  unseen?: string;
}

/** Those that the compiler reaches. */
export function conditionalsIn(text: string): Conditional[] {
  if (!text.includes('endif')) return [];
  const symbols = new Map(Object.entries(releaseSymbols));
  const [open, closed]: [OpenConditional[], Conditional[]] = [[], []];
  for (const { index, 0: line, 1: keyword, 2: condition = '' } of text.matchAll(directives)) {
    const isReached = open.every(({ skippedFrom }) => skippedFrom === undefined);
    if (keyword === 'define' || keyword === 'undef') {
      if (isReached) symbols.set(condition.trim(), keyword === 'define');
      continue;
    }
    if (keyword === 'if') open.push({ start: index, gaps: [], isReached, isTaken: false, hasAlternative: false });
    const [current, end] = [open.at(-1), index + line.length];
    if (!current) continue;
    current.gaps.push({ start: current.skippedFrom ?? index, end });
    if (keyword === 'endif') {
      open.pop();
      if (current.isReached) closed.push({ ...current, end });
      continue;
    }
    const truth: Truth =
      current.isTaken || keyword === 'else' ? { holds: !current.isTaken } : truthOf(condition, symbols);
    current.hasAlternative = keyword !== 'if';
    current.isTaken ||= truth.holds;
    current.unseen ??= truth.unseen;
    current.skippedFrom = truth.holds ? undefined : end;
  }
  return closed;
}

export const skippedIn = (text: string): Stretch[] => conditionalsIn(text).flatMap(({ gaps }) => gaps);

/** Around statements or whole methods, a conditional on an unseen symbol stays in the text, so that each of its branches is judged. */
export function skippedOnSecondLook(text: string, root: Node): Stretch[] | undefined {
  const all = conditionalsIn(text);
  const isAmongStatements = ({ start, end }: Stretch) => {
    const block = enclosing(root.descendantForIndex(start, end), ({ type }) => type === 'block');
    const isWhole = ({ startIndex, endIndex }: Node) =>
      endIndex <= start || end <= startIndex || (start <= startIndex && endIndex <= end);
    // `using var` holds until the end of the block around the conditional.
    return block?.namedChildren.every(isWhole) === true && !/\busing\s+\w/.test(text.slice(start, end));
  };
  const isBetweenMethods = ({ start, end, hasAlternative }: Conditional) => {
    const body = enclosing(root.descendantForIndex(start, end), ({ type }) => type === 'declaration_list');
    const members =
      body?.namedChildren.filter(({ startIndex, endIndex }) => start < endIndex && startIndex < end) ?? [];
    const isMethodInside = ({ type, startIndex, endIndex }: Node) =>
      /^method_declaration$|comment/.test(type) && start < startIndex && endIndex < end;
    return hasAlternative && members.length > 0 && members.every(isMethodInside);
  };
  const decided = all.filter(
    (each) => each.unseen === undefined || !(isAmongStatements(each) || isBetweenMethods(each)),
  );
  return decided.length < all.length ? decided.flatMap(({ gaps }) => gaps) : undefined;
}

/** Edits on both sides of a directive, such as `try {` before it and `}` after, would break another build. */
export function crossesDirective(edits: readonly Edit[], text: string): boolean {
  const [first, last] = [Math.min(...edits.map(({ start }) => start)), Math.max(...edits.map(({ end }) => end))];
  return conditionalsIn(text).some(
    (conditional) =>
      edits.some(({ start, end }) => start < conditional.end && conditional.start < end) &&
      conditional.gaps.some(({ start, end }) => first < end && start < last),
  );
}
