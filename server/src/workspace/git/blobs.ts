import { createHash } from 'node:crypto';
import { getOrInsert } from '../../support/memo';
import { decode, readContent } from '../disk';
import { GitError, runGit, runGitNow } from './run-git';

/** The texts in a repository, by blob id. */
export class Blobs {
  private readonly texts = new Map<string, string>();

  constructor(private readonly root: string) {}

  /** Reads any number of them in one process. */
  async load(ids: readonly string[]): Promise<ReadonlyMap<string, string>> {
    const wanted = [...new Set(ids)].filter((id) => !this.texts.has(id));
    if (wanted.length === 0) return this.texts;
    const output = await runGit(this.root, ['cat-file', '--batch'], `${wanted.join('\n')}\n`);
    let offset = 0;
    for (const id of wanted) {
      const start = output.indexOf('\n', offset) + 1;
      const size = Number(output.toString('latin1', offset, start).split(' ')[2]);
      if (Number.isNaN(size)) throw new GitError('this clone lacks the contents of earlier commits');
      this.texts.set(id, decode(output.subarray(start, start + size)));
      offset = start + size + 1;
    }
    return this.texts;
  }

  /** Most files have not changed, so the one on disk is tried before a process is started. */
  read(id: string, fileOnDisk: string): string {
    const fromGit = () => decode(runGitNow(this.root, ['cat-file', 'blob', id]));
    return getOrInsert(this.texts, id, () => unchangedText(id, fileOnDisk) ?? fromGit());
  }
}

function unchangedText(id: string, file: string): string | undefined {
  const content = readContent(file);
  return 'text' in content ? asCommitted(id, content.text) : undefined;
}

/** The text as the blob holds it, if it is that blob's. */
export function asCommitted(id: string, checkedOut: string): string | undefined {
  const hashOf = (text: string) =>
    createHash(id.length === 40 ? 'sha1' : 'sha256')
      .update(`blob ${Buffer.byteLength(text)}\0${text}`)
      .digest('hex');
  // Reading drops a byte order mark, and a checkout may have added carriage returns.
  return [checkedOut, checkedOut.replaceAll('\r\n', '\n')].find((text) =>
    [text, `\uFEFF${text}`].some((it) => hashOf(it) === id),
  );
}
