import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  export interface ProvidedContext {
    /** Shared by the test files of one run, and empty at its start. */
    runFolder: string;
  }
}

export function setup(project: TestProject): () => void {
  const folder = mkdtempSync(path.join(tmpdir(), 'oncewise-run-'));
  project.provide('runFolder', folder);
  project.onTestsRerun(() => readdirSync(folder).forEach((name) => rmSync(path.join(folder, name))));
  return () => rmSync(folder, { recursive: true, force: true });
}
