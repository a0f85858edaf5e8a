import { lineCommentOf } from '../config/settings-comments';
import { disableFile, disableLine } from '../config/suppressions';
import type { Finding, Fix } from '../report/finding';
import type { Lines } from '../workspace/lines';

/** A shebang, and Python's coding line, work only on the first two lines. */
const mustStayOnTop = /^#!|^[ \t\f]*#.*coding[:=]/;

/** Fixes that add a suppression comment. None for a file that has no comments that Oncewise reads. */
export function disableFixes({ rule, at: { file, start } }: Finding, lines: Lines): Fix[] {
  const lineComment = lineCommentOf(file);
  if (!lineComment) return [];
  const document = lines.documentOf(file);
  const lineEnd = /\r?\n/.exec(document.getText())?.[0] ?? '\n';

  function commentAbove(line: number, keyword: string, title: string): Fix {
    const offset = document.offsetAt({ line, character: 0 });
    const indent = /^[ \t]*/.exec(lines.textOfLine(file, line))?.[0] ?? '';
    const newText = `${indent}${lineComment} ${keyword} ${rule}${lineEnd}`;
    return { title, edits: [{ file, start: offset, end: offset, newText }] };
  }

  let line = lines.lineOf(file, start);
  // No comment may follow a backslash.
  while (line > 0 && lines.textOfLine(file, line - 1).endsWith('\\')) line--;
  const top = [0, 1].findLast((each) => mustStayOnTop.test(lines.textOfLine(file, each))) ?? -1;
  return [
    commentAbove(line, disableLine, `Disable ${rule} for this line`),
    commentAbove(top + 1, disableFile, `Disable ${rule} for this file`),
  ];
}
