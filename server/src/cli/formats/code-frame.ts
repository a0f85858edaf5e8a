import { sourceKindOf } from '../../frontends/catalog';
import type { Span } from '../../report/span';
import { isNamedLikeSchema } from '../../workspace/file-kinds';
import type { Lines } from '../../workspace/lines';
import { printable } from '../terminal';

/** The first line of a span, ready for a terminal. */
interface CodeFrame {
  readonly line: number;
  readonly code: string;
  /** To print under `code`. */
  readonly carets: string;
}

const widest = { before: 60, marked: 100, after: 40 };

const shown = (text: string): string => printable(text.replaceAll('\t', '    '));

const widthOf = (text: string): number =>
  [...text.replace(/\p{M}/gu, '').replace(/[\p{Emoji_Presentation}\p{Ideographic}]/gu, '..')].length;

const keepStart = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length)}…` : text);

const keepEnd = (text: string, length: number): string => (text.length > length ? `…${text.slice(-length)}` : text);

const leadingName = /^(?:"[\w.:-]+"(?=\s*:)|(["']?)[\w.[\]-]*\1)/;
const oneWord = /^["']?[\w.-]*["']?$/;

/** The key, and its value if that is one word. A section, a list or a longer text may hold a password. */
function withoutSecrets(entry: string, file: string): string {
  const name = leadingName.exec(entry)?.[0] ?? '';
  const rest = entry.slice(name.length);
  // In YAML, `a=b` and `a:b` are no entries but one text, whose key Oncewise has not recognised.
  const separator = (/\.ya?ml$/.test(file) ? /^\s*:\s+/ : /^\s*[:=]?\s*/).exec(rest)?.[0] ?? '';
  return oneWord.test(rest.slice(separator.length)) ? entry : `${name}${separator}…`;
}

const isSettingsFile = (file: string): boolean => !sourceKindOf(file) && !isNamedLikeSchema(file);

/** The code in a span; of a settings file, only as much as a frame shows. */
export function quotedCode({ file, start, end }: Span, lines: Lines): string {
  const code = lines.documentOf(file).getText().slice(start, end);
  return isSettingsFile(file) ? withoutSecrets(code, file) : code;
}

export function codeFrame(span: Span, lines: Lines): CodeFrame {
  const { start, end } = lines.rangeOf(span);
  const text = lines.textOfLine(span.file, start.line);
  const markedEnd = end.line === start.line ? end.character : text.length;
  const spanned = text.slice(start.character, markedEnd);

  // The rest of a line in a settings file may hold a password.
  const isSettings = isSettingsFile(span.file);
  const before = isSettings ? '' : shown(keepEnd(text.slice(0, start.character).trimStart(), widest.before));
  const marked = shown(keepStart(isSettings ? withoutSecrets(spanned, span.file) : spanned, widest.marked));
  const after = isSettings ? '' : shown(keepStart(text.slice(markedEnd).trimEnd(), widest.after));
  return {
    line: start.line + 1,
    code: before + marked + after,
    carets: ' '.repeat(widthOf(before)) + '^'.repeat(Math.max(1, widthOf(marked))),
  };
}
