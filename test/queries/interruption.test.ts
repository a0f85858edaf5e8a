import { expect, test } from 'vitest';
import { CodeAnalyser } from '../../server/src/analysis/code/code-analyser';
import { Interruption } from '../../server/src/analysis/interruption';
import { locateWasm, noOptions, sourcesOf, type Files } from '../support/analyse';
import { caseFolders, casesOf } from '../support/cases';

const options = { ...noOptions, isForEditor: true };

/** Gives the report, or the error, of an analysis that is obsolete from some checkpoint on. */
function analyserOf(files: Files) {
  const sources = sourcesOf(files);
  const analyser = new CodeAnalyser(sources, locateWasm);
  return async (obsoleteFrom = Infinity) => {
    let checkpoints = 0;
    const isObsolete = () => ++checkpoints >= obsoleteFrom;
    const outcome = await analyser
      .analyse(sources.files(), { ...options, isObsolete })
      .catch((error: unknown) => error);
    return { outcome, checkpoints };
  };
}

test.each(caseFolders)('an analysis after interrupted ones equals a fresh one, in %s', async (folder) => {
  const files = casesOf(folder)[0]?.files ?? {};
  const fresh = await analyserOf(files)();
  const analyse = analyserOf(files);
  for (const share of [0.3, 0.6, 1]) await analyse(share * fresh.checkpoints);
  expect((await analyse()).outcome).toEqual(fresh.outcome);
});

test('the applications that an interrupted analysis did not reach keep their answers', async () => {
  const files: Files = casesOf('csharp').find(({ name }) => name.endsWith('.cs'))?.files ?? {};
  const [code = ''] = Object.values(files);
  const project = '<Project Sdk="Microsoft.NET.Sdk.Worker" />';
  const texts = { 'a/A.csproj': project, 'a/A.cs': code, 'b/B.csproj': project, 'b/B.cs': code };
  const analyse = analyserOf(texts);
  const both = await analyse();
  texts['a/A.cs'] += '\nclass Added {}';
  expect((await analyse(1)).outcome).toBeInstanceOf(Interruption);
  expect((await analyse(1)).outcome).toBeInstanceOf(Interruption);
  expect((await analyse()).checkpoints).toBeLessThan(0.75 * both.checkpoints);
});
