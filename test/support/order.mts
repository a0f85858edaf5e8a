import { BaseSequencer, type TestSpecification } from 'vitest/node';

/**
 * The cases take longest, so they start first, and the files that read their reports come well after them. A project's
 * files stay together, since a worker that changes projects starts afresh.
 */
function rankOf({ moduleId, project }: TestSpecification): number {
  if (project.name !== 'source') return 4;
  if (moduleId.endsWith('/engine/cases.test.ts')) return 0;
  if (moduleId.endsWith('/properties/code.test.ts')) return 1;
  return /\/(?:docs\/rules|crash-marks|refactorings)\.test\.ts$/.test(moduleId) ? 3 : 2;
}

export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).toSorted((a, b) => rankOf(a) - rankOf(b));
  }
}
