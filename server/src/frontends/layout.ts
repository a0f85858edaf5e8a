import type { Node } from 'web-tree-sitter';
import type { Edit, Span } from '../report/span';

const indentOf = (line: string): string => line.slice(0, line.length - line.trimStart().length);

/** Writes lines into a file in its own indentation and line ends. */
export class Layout {
  readonly newline: string;
  private knownUnit?: string;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    this.newline = text.includes('\r\n') ? '\r\n' : '\n';
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1;
  }

  /** The same, back through the lines that end in a backslash, after which no comment may stand. */
  startOfJoinedLines(offset: number): number {
    const start = this.lineStart(offset);
    return start > 0 && this.text[this.lineEnd(start - 1) - 1] === '\\' ? this.startOfJoinedLines(start - 1) : start;
  }

  /** Just before the line break. */
  lineEnd(offset: number): number {
    const end = this.text.indexOf('\n', offset);
    return end < 0 ? this.text.length : end - Number(this.text[end - 1] === '\r');
  }

  indentAt(offset: number): string {
    return indentOf(this.text.slice(this.lineStart(offset), this.lineEnd(offset)));
  }

  startsLine(offset: number): boolean {
    return this.text.slice(this.lineStart(offset), offset).trim() === '';
  }

  /** One level of indentation. */
  get unit(): string {
    return (this.knownUnit ??= this.commonestStep());
  }

  private commonestStep(): string {
    const counts = new Map<string, number>();
    let previous = '';
    for (const line of this.text.split('\n').filter((each) => each.trim() && !each.trim().startsWith('*'))) {
      const indent = indentOf(line);
      const step = indent.startsWith(previous) ? indent.slice(previous.length) : '';
      if (step) counts.set(step, (counts.get(step) ?? 0) + 1);
      previous = indent;
    }
    return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? '    ';
  }

  edit(start: number, end: number, newText: string): Edit {
    return { file: this.file, start, end, newText };
  }

  insert(offset: number, text: string): Edit {
    return this.edit(offset, offset, text);
  }

  replace(node: Node, text: string): Edit {
    return this.edit(node.startIndex, node.endIndex, text);
  }

  /** Each line on a new line of its own. Leading tabs are levels below `indent`. */
  block(lines: readonly string[], indent: string): string {
    const { unit } = this;
    const indented = (line: string) => unit.repeat(indentOf(line).length) + line.trimStart();
    return lines.map((line) => this.newline + indent + indented(line)).join('');
  }

  /** The same, in the indentation of the line at `offset`. */
  blockAt(offset: number, lines: readonly string[]): string {
    return this.block(lines, this.indentAt(offset));
  }

  /** After whatever ends at `end`, and after a comment that call contexts it. */
  endOfRemark(end: number, lineComment: string): number {
    const rest = this.text.slice(end, this.lineEnd(end)).trim();
    return rest === '' || rest.startsWith(lineComment) ? this.lineEnd(end) : end;
  }

  insertBefore(start: number, lines: readonly string[]): Edit {
    const indent = this.indentAt(start);
    return this.insert(start, this.block(lines, indent).trimStart() + this.newline + indent);
  }

  /** Removes a stretch, its line if nothing else is on it, and a blank line that would be left over. */
  remove({ start, end }: Pick<Span, 'start' | 'end'>): Edit {
    const isAlone = this.startsLine(start) && this.text.slice(end, this.lineEnd(end)).trim() === '';
    if (!isAlone) return this.edit(start, end + Number(this.text[end] === ' '), '');
    const [from, to] = [this.lineStart(start), Math.min(this.lineEnd(end) + this.newline.length, this.text.length)];
    const isGapAbove = [this.newline, '{'].some((above) => this.text.endsWith(above + this.newline, from));
    return this.edit(from, isGapAbove && this.text.startsWith(this.newline, to) ? to + this.newline.length : to, '');
  }

  /** The text of a stretch, shifted from its own indentation to `indent`. */
  shifted({ start, end }: Pick<Span, 'start' | 'end'>, indent: string): string {
    const own = this.indentAt(start);
    const shift = (line: string) => (line.trim() && line.startsWith(own) ? indent + line.slice(own.length) : line);
    const [first = '', ...rest] = this.text.slice(start, end).split('\n');
    return [first, ...rest.map(shift)].join('\n');
  }
}
