import { isAlias, isMap, isNode, isScalar, isSeq, parseAllDocuments, type YAMLMap } from 'yaml';
import type { Span } from '../report/span';
import { overlaid, scalar, section, type SettingsFile, type SettingsNode } from './tree';

/** YAML 1.1, which SnakeYAML, PyYAML and Kubernetes read: it has `<<:`, and `yes` and `off` are booleans. */

/** Aliases of aliases multiply, so that a short file can stand for billions of keys. */
const MAX_KEYS = 100_000;

/** Maven's `@project.version@` is replaced before anything parses the file. */
const toleratedErrors = ['BAD_SCALAR_START'];

export function readYaml(file: string, text: string): SettingsFile {
  const spanOf = (range?: readonly number[] | null): Span => ({ file, start: range?.[0] ?? 0, end: range?.[1] ?? 0 });
  const anchors = new Map<string, { readonly node: SettingsNode; readonly keys: number }>();
  let keys = 0;
  let errorAt: Span | undefined;

  function readMap({ items, range }: YAMLMap, keyAt: Span): SettingsNode {
    const node = section(spanOf(range), keyAt);
    const merged: SettingsNode[] = [];
    for (const { key, value } of items) {
      const at = spanOf(isNode(key) ? key.range : undefined);
      const name = (isScalar(key) ? key.source : undefined) ?? text.slice(at.start, at.end);
      const child = read(value, at);
      if (name === '<<') merged.push(...(child.isList ? child.children.values() : [child]));
      else node.children.set(name, overlaid(node.children.get(name), child));
    }
    for (const [name, child] of merged.flatMap(({ children }) => [...children]))
      if (!node.children.has(name)) node.children.set(name, child);
    return node;
  }

  function readWritten(written: unknown, keyAt: Span): SettingsNode {
    if (isMap(written)) return readMap(written, keyAt);
    if (isScalar(written)) {
      const { value, source = '', range } = written;
      const isPlainType = value === null || typeof value === 'boolean' || typeof value === 'number';
      const isSwitch = typeof value === 'boolean' && source.length > 1;
      const typed = isPlainType && (isSwitch || typeof value !== 'boolean') ? value : source;
      return scalar(typed, spanOf(range), keyAt, isSwitch ? String(value) : value === null ? '' : source);
    }
    const list = section(isNode(written) ? spanOf(written.range) : keyAt, keyAt, true);
    if (isSeq(written)) written.items.forEach((item, index) => list.children.set(String(index), read(item, keyAt)));
    return list;
  }

  function read(written: unknown, keyAt: Span): SettingsNode {
    const before = keys++;
    if (isAlias(written)) {
      const anchor = anchors.get(written.source);
      keys += anchor?.keys ?? 0;
      if (anchor && keys < MAX_KEYS) return { ...anchor.node, keyAt };
      errorAt ??= spanOf(written.range);
    }
    const node = readWritten(written, keyAt);
    if (isNode(written) && written.anchor) anchors.set(written.anchor, { node, keys: keys - before });
    return node;
  }

  const documents = parseAllDocuments(text, { version: '1.1', uniqueKeys: false }).map(({ contents, errors }) => {
    const error = errors.find(({ code }) => !toleratedErrors.includes(code));
    if (error) errorAt ??= spanOf(error.pos);
    return read(contents, spanOf());
  });
  return { documents, errorAt };
}
