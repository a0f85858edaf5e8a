import type { Intent } from '../../report/intent';
import type { Edit } from '../../report/span';
import type { Syntax } from '../language';
import type { Printed } from '../printing/style';
import { enclosing } from '../syntax';

/** Keeps an edit out of an `#if`, where it would exist in some builds only. */

/** From an `#if` to the end of its `#endif` line. `arms` are the offsets of all its directives. */
interface Conditional {
  readonly start: number;
  readonly end: number;
  readonly arms: readonly number[];
}

/** Directives are lines, which the compiler too reads before it parses. */
function conditionalsIn(text: string): Conditional[] {
  const [open, all]: [number[][], Conditional[]] = [[], []];
  for (const { 0: line, 1: word, index } of text.matchAll(/^[ \t]*#[ \t]*(if|elif|else|endif)\b.*/gm)) {
    if (word === 'if') open.push([]);
    open.at(-1)?.push(index);
    const arms = word === 'endif' ? open.pop() : undefined;
    if (arms) all.push({ start: arms[0] ?? index, end: index + line.length, arms });
  }
  return all;
}

/** Which arm an offset is in; 0 outside them all. */
const armAt = ({ start, end, arms }: Conditional, offset: number): number =>
  start < offset && offset < end ? arms.filter((arm) => arm < offset).length : 0;

export function outsideConditionals(edits: readonly Edit[], intent: Intent, { text, root, layout }: Syntax): Printed {
  const conditionals = text.includes('#') ? conditionalsIn(text) : [];
  const home = (intent.to === 'insertAfterAll' ? intent.within : intent.at).start;
  const blockAt = (offset: number) => enclosing(root.descendantForIndex(offset), ({ type }) => type === 'block')?.id;
  const placed = edits.map((edit) => {
    // Inner ones close first, so the last is the outermost.
    const crossed = conditionals.findLast(
      (each) =>
        armAt(each, edit.start) !== armAt(each, edit.end) || ![0, armAt(each, home)].includes(armAt(each, edit.start)),
    );
    if (!crossed) return edit;
    const addsStatement =
      edit.start === edit.end && edit.newText.startsWith(layout.newline) && intent.to !== 'addEntry';
    const canFollow = addsStatement && armAt(crossed, home) === 0 && blockAt(edit.start) === blockAt(crossed.end);
    return canFollow ? layout.insert(crossed.end, edit.newText) : undefined;
  });
  return placed.every((edit) => edit !== undefined) ? placed : undefined;
}
