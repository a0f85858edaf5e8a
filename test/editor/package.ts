import { execFileSync } from 'node:child_process';
import { repositoryRoot } from '../cli/build';

/** Builds dist/ and the VSIX, once for all the editor's tests. */
export function setup(): void {
  execFileSync('npm', ['run', 'package'], { cwd: repositoryRoot });
}
