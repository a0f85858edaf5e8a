import { expect, onTestFinished, test, vi } from 'vitest';
import { csharp } from '../../server/src/frontends/csharp/csharp';
import { losingWorker } from '../cli/samples';
import { analyse, nameOf, pathOf } from '../support/analyse';

test('a fault of our own in one file costs only that file', async () => {
  const lower = csharp.lower.bind(csharp);
  const spy = vi.spyOn(csharp, 'lower').mockImplementation((syntax) => {
    if (syntax.file === pathOf('C.cs')) throw new TypeError('unforeseen');
    return lower(syntax);
  });
  onTestFinished(() => spy.mockRestore());
  const workerOf = (name: string) =>
    losingWorker.replace('class Worker', `class ${name}Worker`).replace('Run(', `Run${name}(`);
  const files = Object.fromEntries([...'ABCDE'].map((name) => [`${name}.cs`, workerOf(name)]));

  const { verdicts, failures } = await analyse(files);
  expect(verdicts.map(({ at }) => nameOf(at.file)).sort()).toEqual(['A.cs', 'B.cs', 'D.cs', 'E.cs']);
  expect(failures).toEqual([{ file: pathOf('C.cs'), cause: 'the analysis failed (TypeError: unforeseen)' }]);
});
