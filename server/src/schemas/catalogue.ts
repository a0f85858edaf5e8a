import { groupBy } from '../support/groups';
import { getOrInsert, once } from '../support/memo';
import { stemOf, topicInName } from './file-names';
import type { Entry, LinkedSchema, SchemaFormat } from './format';

export function groupByKeys<Item>(
  items: Iterable<Item>,
  keysOf: (item: Item) => Iterable<string>,
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}

/** The deepest shared folder wins, then the fewest folders below it, then the lowest `tieBreak`. */
export function nearest<Item extends { readonly file: string }>(
  from: string,
  items: readonly Item[],
  tieBreak: (item: Item) => number = () => 0,
): Item | undefined {
  if (items.length < 2) return items[0];
  const folders = from.split('/').slice(0, -1);
  const ranked = items.map((item) => {
    const others = item.file.split('/').slice(0, -1);
    const parting = folders.findIndex((folder, index) => folder !== others[index]);
    return { item, shared: parting < 0 ? folders.length : parting, depth: others.length };
  });
  return ranked.sort(
    (a, b) =>
      b.shared - a.shared ||
      a.depth - b.depth ||
      tieBreak(a.item) - tieBreak(b.item) ||
      a.item.file.localeCompare(b.item.file),
  )[0]?.item;
}

/** A workspace's files of one format. They are read only when a question reaches beyond one file. */
export class Catalogue<Schema extends LinkedSchema = LinkedSchema> {
  readonly entries: () => readonly Entry<Schema['document']>[];
  private readonly linked = new Map<LinkedSchema['document'], Schema>();
  private readonly byKey = once(() => groupByKeys(this.entries(), (entry) => this.format.keysOf(entry)));
  private readonly searched = () => this.entries().filter(({ isBystander }) => !isBystander);
  private readonly byRootName = once(() => groupByKeys(this.searched(), (it) => this.format.rootNamesOf(it.document)));
  private readonly bySubject = once(() => groupBy(this.searched(), ({ file }) => stemOf(file)));
  private readonly byWant = once(() => groupByKeys(this.searched(), (it) => this.format.wantsOf(it.document)));

  constructor(
    readonly format: SchemaFormat<Schema>,
    list: () => readonly Entry<Schema['document']>[],
  ) {
    this.entries = once(list);
  }

  link(document: Schema['document']): Schema {
    return getOrInsert(this.linked, document, () => this.format.link(document, (key) => this.byKey().get(key) ?? []));
  }

  /** The other files that have a top-level type of the same name as this one's, or are named after the same subject. */
  namesakesOf(document: Schema['document']): Entry<Schema['document']>[] {
    const { file } = document.source;
    const byType = this.format.rootNamesOf(document).flatMap((name) => this.byRootName().get(name) ?? []);
    const bySubject = topicInName(file) === undefined ? [] : (this.bySubject().get(stemOf(file)) ?? []);
    return [...new Set([...byType, ...bySubject])].filter((it) => it.file !== file);
  }

  /** Whether one of the files that look for this key passes a test. */
  hasUser(key: string, uses: (user: Schema) => boolean): boolean {
    return (this.byWant().get(key) ?? []).some(({ document }) => uses(this.link(document)));
  }
}
