import { groupInstances } from '../analysis/instances';
import { marksByLine } from '../report/crash-mark';
import { contains, type Span } from '../report/span';
import type { Verdict } from '../report/verdict';
import { isWithin } from '../workspace/paths';
import { untitledFolder } from '../workspace/workspace';
import type { ShownMark } from './protocol';
import type { Snapshot } from './snapshot';

/** Where the walked consumer's lens was, in which text. */
interface Anchor {
  readonly file: string;
  readonly text: string;
  readonly offset: number;
  /** How many consumers the file had. */
  readonly peers: number;
}

/** The offset in `text` that the anchor has moved to, taking all that differs as one edit. */
function moved({ text: before, offset }: Anchor, text: string): number {
  if (text.startsWith(before.slice(0, offset + 1))) return offset;
  const head = before.slice(offset).split('\n', 1)[0] ?? '';
  const shifted = offset + text.length - before.length;
  return text.startsWith(head, shifted) ? shifted : offset;
}

/** The worst instance of each, as the lens shows it. */
const consumersIn = (file: string, { analysis }: Snapshot): Verdict[] =>
  groupInstances(analysis.verdicts).flatMap(([worst]) => (worst.lensAt.file === file ? worst : []));

/** The one consumer whose crash marks are shown. It is followed through edits. */
export class WalkThrough {
  private anchor: Anchor | undefined;
  private hasShown = false;

  get file(): string | undefined {
    return this.anchor?.file;
  }

  /** Says whether there is a consumer at that point, or just one in its file, or marks to clear. */
  toggle(point: Span, snapshot: Snapshot): boolean {
    const consumers = consumersIn(point.file, snapshot);
    const chosen =
      consumers.find(({ lensAt }) => lensAt.start === point.start) ??
      consumers.findLast(({ loop }) => contains(loop, point)) ??
      (consumers.length === 1 ? consumers[0] : undefined);
    if (!chosen && !this.hasShown) return false;
    if (!chosen || chosen === this.find(snapshot)) this.anchor = undefined;
    else this.moveTo(chosen, snapshot);
    return true;
  }

  /** Undefined where nothing is shown and nothing was. */
  marksIn(snapshot: Snapshot): ShownMark[] | undefined {
    // A preview tab closes when the next file opens, and the marks go on there. Only an untitled text is gone for good.
    const { file = '' } = this.anchor ?? {};
    if (isWithin(untitledFolder, file) && snapshot.versionOf(file) === undefined) this.anchor = undefined;
    const [verdict, hadShown] = [this.find(snapshot), this.hasShown];
    this.hasShown = verdict !== undefined;
    if (!verdict) return hadShown ? [] : undefined;
    this.moveTo(verdict, snapshot);
    return marksByLine(verdict.marks ?? [], ({ file, start }) => snapshot.lines.lineOf(file, start)).map(
      ({ file, ...mark }) => ({ ...mark, uri: snapshot.uriOf(file), version: snapshot.versionOf(file) }),
    );
  }

  private moveTo({ lensAt: { file, start } }: Verdict, snapshot: Snapshot): void {
    const text = snapshot.lines.documentOf(file).getText();
    this.anchor = { file, text, offset: start, peers: consumersIn(file, snapshot).length };
  }

  private find(snapshot: Snapshot): Verdict | undefined {
    const { anchor } = this;
    if (!anchor) return undefined;
    const offset = moved(anchor, snapshot.lines.documentOf(anchor.file).getText());
    const distanceOf = ({ lensAt }: Verdict) => Math.abs(lensAt.start - offset);
    const consumers = consumersIn(anchor.file, snapshot).sort((a, b) => distanceOf(a) - distanceOf(b));
    // While half-typed code hides a consumer, its marks must not jump to the next one.
    return consumers.find((each) => consumers.length >= anchor.peers || distanceOf(each) === 0);
  }
}
