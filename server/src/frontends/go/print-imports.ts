import type { Node } from 'web-tree-sitter';
import type { Edit } from '../../report/span';
import type { Syntax } from '../language';
import { fieldOf, fieldText, partsOf, partsOfType } from '../syntax';

/** The standard packages that a fix's lines use. */

const standard = ['context', 'log', 'log/slog', 'time'];

const specsIn = (root: Node): Node[] =>
  partsOfType(root, 'import_declaration').flatMap((declaration) => declaration.descendantsOfType('import_spec'));

const pathOf = (spec: Node): string => fieldText(spec, 'path').slice(1, -1);
const lastPartOf = (path: string): string => path.split('/').at(-1) ?? path;
const localNameOf = (spec: Node): string => fieldOf(spec, 'name')?.text ?? lastPartOf(pathOf(spec));

/** A line that logs an error: by `log`, unless the file uses `slog` or has something else of that name. */
export function logging(place: Node, what: string, error: string): string {
  const root = place.tree.rootNode;
  const paths = specsIn(root).map(pathOf);
  const isTaken = () =>
    specsIn(root).some((spec) => localNameOf(spec) === 'log') ||
    root.descendantsOfType('identifier').some(({ text }) => text === 'log');
  return !paths.includes('log') && (paths.includes('log/slog') || isTaken())
    ? `slog.Error("${what}", "error", ${error})`
    : `log.Printf("${what}: %v", ${error})`;
}

/** Adds them where gofmt would. A pasted fragment has no imports to add to. */
export function importsFor(edits: readonly Edit[], { root, text, layout }: Syntax): Edit[] {
  const specs = specsIn(root);
  const usesOf = (code: string, path: string) =>
    code.split(new RegExp(`(?<![\\w.])${lastPartOf(path)}\\.[A-Z]`)).length - 1;
  const isBroughtIn = (path: string) =>
    edits.reduce(
      (sum, { start, end, newText }) => sum + usesOf(newText, path) - usesOf(text.slice(start, end), path),
      0,
    ) > 0;
  const missing = standard.filter(
    (path) => isBroughtIn(path) && !specs.some((spec) => localNameOf(spec) === lastPartOf(path)),
  );
  const [first] = specs;
  if (!first?.parent) return [];
  const list = first.parent;
  if (list.type !== 'import_spec_list' || !layout.startsLine(first.startIndex)) {
    const start = (list.type === 'import_spec_list' ? (list.parent ?? list) : list).startIndex;
    return missing.map((path) => layout.insertBefore(start, [`import "${path}"`]));
  }
  // gofmt sorts each run of adjacent lines.
  const run = partsOf(list).filter((spec, index) => spec.startPosition.row === first.startPosition.row + index);
  return missing.map((path) => {
    const next = run.find((spec) => pathOf(spec) > path);
    return next
      ? layout.insertBefore(next.startIndex, [`"${path}"`])
      : layout.insert(layout.lineEnd((run.at(-1) ?? first).endIndex), layout.blockAt(first.startIndex, [`"${path}"`]));
  });
}
