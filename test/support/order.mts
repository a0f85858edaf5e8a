import { BaseSequencer, type TestSpecification } from 'vitest/node';

const turns = [
  // The longest file.
  /\/engine\/cases\.test/,
  // These start git hundreds of times, which costs more once the worker has grown.
  /\/(?:git|history|weakened|selection|readers)\.test/,
  /\/properties\/code\.test/,
];

/** They read the reports that the cases leave. */
const late = /\/(?:docs\/rules|crash-marks|refactorings)\.test/;

function turnOf({ moduleId, project }: TestSpecification): number {
  // A project's files stay together, since a worker that changes projects starts afresh.
  if (project.name !== 'source') return turns.length + 2;
  const turn = turns.findIndex((pattern) => pattern.test(moduleId));
  return turn >= 0 ? turn : turns.length + Number(late.test(moduleId));
}

export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).toSorted((a, b) => turnOf(a) - turnOf(b));
  }
}
