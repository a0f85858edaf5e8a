import { watch } from 'node:fs';
import path from 'node:path';
import { statOf } from '../disk';
import { askGit } from './run-git';

/** One git command writes several files. */
const settleInMs = 200;

/**
 * Calls back after a commit, checkout, fetch or pull. An editor's own watcher will not do: it may leave out `.git`,
 * and a worktree keeps that folder elsewhere.
 */
export async function watchRepository(root: string, changed: () => void): Promise<void> {
  const [own = '', common = ''] = (await askGit(root, ['rev-parse', '--git-dir', '--git-common-dir'])).split('\n');
  const folders = [
    own,
    `${own}/logs`,
    common,
    ...['refs/heads', 'refs/remotes/origin', 'refs/remotes/upstream', 'reftable'].map((it) => `${common}/${it}`),
  ];
  let timer: NodeJS.Timeout | undefined;
  for (const folder of new Set(folders.map((it) => path.resolve(root, it)))) {
    if (!statOf(folder)) continue;
    const watcher = watch(folder, { persistent: false }, (_event, name) => {
      if (name?.endsWith('.lock')) return;
      clearTimeout(timer);
      timer = setTimeout(changed, settleInMs).unref();
    });
    watcher.on('error', () => watcher.close());
  }
}
