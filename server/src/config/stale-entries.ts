import { parseTree } from 'jsonc-parser';
import picomatch from 'picomatch';
import type { Problem } from '../report/problem';
import { itemsOf, member, stringOf } from '../schemas/json';
import { statOf } from '../workspace/disk';
import { childOf } from '../workspace/paths';

/** An entry of `schemas` that names a file which is gone. After `git mv`, that schema has the default mode again. */
export function staleEntries(file: string, text: string, base: string): Problem[] {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  return itemsOf(tree && member(tree, 'schemas')).flatMap((entry) => {
    const node = member(entry, 'files');
    const glob = node && stringOf(node);
    const scanned = glob ? picomatch.scan(glob, { unescape: true }) : undefined;
    if (!node || !scanned || scanned.isGlob || statOf(childOf(base, scanned.base))) return [];
    return {
      severity: 'warning',
      message: `There is no "${scanned.base}", so this entry applies to nothing: if the schema has moved, give its new path.`,
      at: { file, start: node.offset, end: node.offset + node.length },
    };
  });
}
