import { createHash } from 'node:crypto';
import type { Finding } from '../../report/finding';
import { getOrInsert } from '../../support/memo';
import { folderOf, relativePath } from '../../workspace/paths';
import type { Places } from '../places';
import { repositoryOf } from '../repository';
import { quotedCode } from './code-frame';

/**
 * For each finding, an id that survives moved lines, new indentation and reworded messages. It is made of the rule, the
 * file's path in its repository, and the code as a report may quote it, so that no secret can be guessed from it.
 */
export function fingerprintsOf(findings: readonly Finding[], places: Places): string[] {
  const roots = new Map<string, string>();
  const seen = new Map<string, number>();
  return findings.map(({ rule, at }) => {
    const root = getOrInsert(roots, folderOf(at.file), (folder) => repositoryOf(folder) ?? places.workingFolder);
    const parts = [rule, relativePath(root, at.file), quotedCode(at, places.quoted).replace(/\s+/g, '')];
    const hash = createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);
    // The same code may have the same fault twice in a file.
    const ordinal = (seen.get(hash) ?? 0) + 1;
    seen.set(hash, ordinal);
    return `${hash}:${ordinal}`;
  });
}
