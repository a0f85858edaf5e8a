// One project of a large repository, beside the same project alone.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { cli, consumersIn, node, race } from './commands';
import { time, times, type Row } from './figures';
import { scratchFolder } from './workspaces';

/** The copy lacks the projects that it refers to, so the counts of consumers show whether the two are comparable. */
export async function insideAndAlone(folder: string, runs: number): Promise<Row[]> {
  const alone = scratchFolder();
  cpSync(folder, alone, { recursive: true });
  execFileSync('git', ['init', '--quiet'], { cwd: alone });
  const [first] = consumersIn(folder, '.');
  const rows = [];
  for (const target of first ? ['.', first.file] : ['.']) {
    const places = [folder, alone];
    const counts = places.map((cwd) => consumersIn(cwd, target).length);
    const [inside = NaN, apart = NaN] = await race(
      places.map((cwd) => node(cwd, cli, 'check', target)),
      runs,
    );
    rows.push({
      Checked: path.basename(path.join(folder, target)),
      'In its repository': time(inside),
      Alone: time(apart),
      'Ratio (goal: 1.5x)': times(inside / apart),
      'Consumers, in it and alone': counts.join(' and '),
    });
  }
  return rows;
}
