/** Follows `$ref`s within a file and to the other files of the same moment. Nothing is ever fetched. */
import { unescape } from 'node:querystring';
import type { Node } from 'jsonc-parser';
import { getOrInsert, memoizeWeak } from '../../support/memo';
import { nearest } from '../catalogue';
import { fileNameOf } from '../file-names';
import type { Lookup } from '../format';
import { itemsOf, member, stringOf } from '../json';
import { idOf, rootOf, type JsonDocument, type Subschema } from './document';
import { isSchemaNode } from './keywords';

export interface JsonSchema {
  readonly document: JsonDocument;
  /** Where a schema's `$ref` leads: `absent` to a file that is not at hand, `dangling` to nothing in one that is. */
  follow(from: Subschema): Subschema | 'absent' | 'dangling';
}

export const refOf = (node: Node): string | undefined => stringOf(member(node, '$ref'));

/** `address`, `address.json` and `https://example.com/address.schema.json` are all looked for as `address`. */
export const keyOfPath = (path: string): string => fileNameOf(path).replace(/(?:\.schema)?\.json$/, '');

const resolved = (reference: string, base: string): string =>
  URL.canParse(reference, base) ? new URL(reference, base).href : reference;

const withoutFragment = (uri: string): string => uri.replace(/#.*/, '');

const uriOfFile = (file: string): string =>
  `file:///${file.replace(/^\//, '').split('/').map(encodeURIComponent).join('/')}`;

/** The address against which references inside a schema are read, which each `$id` around it changes. */
function baseAt({ document, node }: Subschema): string {
  const outer = node.parent ? baseAt({ document, node: node.parent }) : uriOfFile(document.source.file);
  const id = idOf({ document, node });
  return id ? withoutFragment(resolved(id, outer)) : outer;
}

export function* objectsIn(root: Node): Iterable<Node> {
  const pending = [root];
  for (const node of pending) {
    if (node.type === 'object') yield node;
    for (const child of node.children ?? []) if (child.children) pending.push(child);
  }
}

/** The schemas of a file that have an address of their own, by `$id` or `$anchor`. */
const addressesIn = memoizeWeak((document: JsonDocument) => {
  const addresses = new Map<string, Node>();
  for (const node of objectsIn(document.root)) {
    const [id, anchor] = [idOf({ document, node }), stringOf(member(node, '$anchor'))];
    if (id) addresses.set(baseAt({ document, node }) + (/#.+/.exec(id)?.[0] ?? ''), node);
    if (anchor) addresses.set(`${baseAt({ document, node })}#${anchor}`, node);
  }
  return addresses.set(uriOfFile(document.source.file), document.root);
});

export const referencesIn = memoizeWeak(({ root }: JsonDocument): string[] =>
  [...objectsIn(root)].flatMap((node) => refOf(node) ?? []),
);

function inside(resource: Subschema, fragment: string): Subschema | 'dangling' {
  const { document } = resource;
  const pointer = unescape(fragment);
  let node: Node | undefined;
  if (pointer !== '' && !pointer.startsWith('/')) node = addressesIn(document).get(`${baseAt(resource)}#${fragment}`);
  else {
    const steps = pointer
      .split('/')
      .slice(1)
      .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
    const walk = (path: readonly string[]) =>
      path.reduce<Node | undefined>((at, step) => at && (member(at, step) ?? itemsOf(at)[Number(step)]), resource.node);
    // The registry finds under `$defs` what is written under `definitions`.
    node = walk(steps) ?? (steps[0] === '$defs' ? walk(['definitions', ...steps.slice(1)]) : undefined);
  }
  return node && isSchemaNode(node) ? { document, node } : 'dangling';
}

/** By its path from the referring file, else by its `$id`, else the nearest whose path ends as the reference does. */
function otherFile(from: JsonDocument, path: string, address: string, lookup: Lookup<JsonDocument>) {
  const { file } = from.source;
  const candidates = lookup(keyOfPath(path));
  const beside = resolved(path, uriOfFile(file));
  const tail = `/${path.replace(/^(?:\w+:|\.*\/)+/, '')}`;
  return (
    candidates.find((it) => uriOfFile(it.file) === beside) ??
    nearest(
      file,
      candidates.filter(({ document }) => baseAt(rootOf(document)) === address),
    ) ??
    nearest(
      file,
      candidates.filter((it) => it.file !== file && it.file.endsWith(tail)),
    )
  )?.document;
}

export function linkJson(document: JsonDocument, lookup: Lookup<JsonDocument>): JsonSchema {
  const targets = new Map<Node, ReturnType<JsonSchema['follow']>>();

  function follow(from: Subschema): ReturnType<JsonSchema['follow']> {
    const [path = '', fragment = ''] = refOf(from.node)?.split('#') ?? [];
    const home = from.document;
    const base = baseAt(from);
    const address = path === '' ? base : resolved(path, base);
    const node = addressesIn(home).get(address);
    if (node) {
      const target = inside({ document: home, node }, fragment);
      // Generators give every property an `$id`, and still mean the file's root by `#`.
      return target === 'dangling' && path === '' ? inside(rootOf(home), fragment) : target;
    }
    const other = otherFile(home, path, address, lookup);
    if (!other || other.problems.length > 0) return 'absent';
    return inside(rootOf(other.source.file === document.source.file ? document : other), fragment);
  }

  return { document, follow: (from) => getOrInsert(targets, from.node, () => follow(from)) };
}

/** The end of a chain of references. Undefined where one leads nowhere. */
export function dereferenced(schema: JsonSchema, start: Subschema): Subschema | undefined {
  const seen = new Set<Node>();
  let at = start;
  while (refOf(at.node) !== undefined) {
    const target = schema.follow(at);
    if (typeof target === 'string' || seen.has(at.node)) return undefined;
    seen.add(at.node);
    at = target;
  }
  return at;
}
