import {
  applyEdits,
  findNodeAtLocation,
  getNodePath,
  modify,
  parseTree,
  type JSONPath,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import type { DeclaredCall } from '../report/declared-call';
import { qualifiedNameOf, type DeclaredHandler } from '../report/declared-handler';
import type { Span } from '../report/span';
import { itemsOf, member, stringOf } from '../schemas/json';
import type { SchemaSettings } from '../schemas/settings';

/** Where a top-level key's value stands. */
export function placeOfValue(file: string, text: string, key: string): Span {
  const tree = parseTree(text);
  const { offset = 0, length = 0 } = (tree && findNodeAtLocation(tree, [key])) ?? {};
  return { file, start: offset, end: offset + length };
}

/** What the editor can write into a configuration. Paths are relative to it. */
export type ConfigChange =
  | { readonly kind: 'schema'; readonly path: string; readonly settings: SchemaSettings }
  | { readonly kind: 'call'; readonly entry: DeclaredCall }
  | { readonly kind: 'handler'; readonly entry: DeclaredHandler }
  /** A file or a folder has moved. */
  | { readonly kind: 'move'; readonly from: string; readonly to: string };

type Setting = readonly [at: JSONPath, value: unknown];

const globOf = (path: string): string => path.replace(/[\\*?[\]{}()!+@|]/g, '\\$&');

/** The later entry wins, so the file's own entry will do only if none after it sets the same key. */
function declaringSchema(entries: readonly Node[], path: string, settings: SchemaSettings): Setting[] {
  const files = globOf(path);
  const own = entries.findLastIndex((entry) => member(entry, 'files')?.value === files);
  const isOverridden = entries.slice(own + 1).some((entry) => Object.keys(settings).some((key) => member(entry, key)));
  if (own < 0 || isOverridden) return [[['schemas', -1], { files, ...settings }]];
  return Object.entries(settings).map(([key, value]) => [['schemas', own, key], value]);
}

function declaringCall(entries: readonly Node[], entry: DeclaredCall): Setting[] {
  const own = entries.findLastIndex((each) => member(each, 'match')?.value === entry.match);
  return [own < 0 ? [['calls', -1], entry] : [['calls', own, 'does'], entry.does]];
}

function declaringHandler(entries: readonly Node[], entry: DeclaredHandler): Setting[] {
  const isSame = (each: Node) =>
    stringOf(member(each, 'implements') ?? member(each, 'annotation')) === qualifiedNameOf(entry);
  return entries.some(isSame) ? [] : [[['handlers', -1], entry]];
}

/** Each glob in `files` that is the old path, or lies under it. */
function followingMove(tree: Node, from: string, to: string): Setting[] {
  const globs = ['schemas', 'assume']
    .flatMap((key) => itemsOf(member(tree, key)))
    .flatMap((entry) => member(entry, 'files') ?? [])
    .flatMap((files) => (files.type === 'array' ? itemsOf(files) : files));
  return globs.flatMap((node): Setting[] => {
    const glob = stringOf(node)?.replace(/^\.?\//, '') ?? '';
    const isMoved = `${glob}/`.startsWith(`${globOf(from)}/`);
    return isMoved ? [[getNodePath(node), globOf(to) + glob.slice(globOf(from).length)]] : [];
  });
}

/** Undefined where the list that is to take the change is no list. */
function settingsFor(change: ConfigChange, tree: Node): Setting[] | undefined {
  if (change.kind === 'move') return followingMove(tree, change.from, change.to);
  const list = member(tree, `${change.kind}s`);
  if (list && list.type !== 'array') return undefined;
  if (change.kind === 'handler') return declaringHandler(itemsOf(list), change.entry);
  return change.kind === 'call'
    ? declaringCall(itemsOf(list), change.entry)
    : declaringSchema(itemsOf(list), change.path, change.settings);
}

/** A configuration's text after a change. Comments and layout stay. Undefined if the text is too broken to edit. */
export function changeConfig(text: string, change: ConfigChange): string | undefined {
  const errors: ParseError[] = [];
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  // It may be empty, or hold only comments.
  const start = parseTree(text, errors, options)
    ? text
    : `${text.trim() === '' ? '' : text.replace(/(?<!\n)$/, '\n')}{}\n`;
  const tree = parseTree(start, errors, options);
  const settings = errors.length === 0 && tree?.type === 'object' ? settingsFor(change, tree) : undefined;
  if (settings?.length === 0) return text;

  const indent = /^[ \t]+(?=")/m.exec(start)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length };
  return settings?.reduce(
    (into, [at, value]) => applyEdits(into, modify(into, at, value, { formattingOptions })),
    start,
  );
}
