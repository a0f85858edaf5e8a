import { expect, test } from 'vitest';
import { CodeAnalyser } from '../../server/src/analysis/code/code-analyser';
import { project, safeWorker, unawaitedCall } from '../cli/samples';
import { locateWasm, noOptions, pathOf, sourcesOf } from '../support/analyse';

function editable(files: Record<string, string>) {
  const analyser = new CodeAnalyser(sourcesOf(files), locateWasm);
  return async (edits: Record<string, string> = {}) => {
    Object.assign(files, edits);
    const { summaries, verdicts } = await analyser.analyse([pathOf('app/Worker.cs')], noOptions);
    return { summary: summaries[0], mode: verdicts[0]?.mode };
  };
}

const swallowing = (name: string) =>
  `public class ${name} { public async Task SaveAsync(string s) { try { await db.Insert(s); } catch (Exception) { } } }`;
const app = { 'app/App.csproj': project, 'app/Worker.cs': safeWorker };

test('an edit of a file that was only searched keeps the result', async () => {
  const after = editable({ ...app, 'app/Other.cs': swallowing('Other') });
  const { summary } = await after();
  expect(summary).toBeDefined();
  expect((await after({ 'app/Other.cs': swallowing('Other').replace('Insert', 'Update') })).summary).toBe(summary);
});

test('a searched file that comes to declare a needed type is read', async () => {
  const after = editable({ ...app, 'app/Other.cs': swallowing('Other') });
  expect((await after()).mode).toBe('at-least-once');
  expect((await after({ 'app/Other.cs': swallowing('Database') })).mode).toBe('no-guarantee');
});

test('a searched file that comes to call the consumer is read', async () => {
  const worker = safeWorker
    .replace('CancellationToken token', 'CancellationToken token, Func<string, Task> handle')
    .replace(unawaitedCall, 'handle(record.Message.Value)');
  const other = (body: string) => `class Other { void Start() { ${body} } }`;
  const after = editable({ ...app, 'app/Worker.cs': worker, 'app/Other.cs': other('') });
  expect((await after()).mode).toBe('at-least-once');
  const start =
    'new Worker(null, null).Run(default, async s => { try { await db.Insert(s); } catch (Exception) { } });';
  expect((await after({ 'app/Other.cs': other(start) })).mode).toBe('no-guarantee');
});

test('a new project reference brings its files in', async () => {
  const after = editable({ ...app, 'lib/Lib.csproj': '<Project />', 'lib/Database.cs': swallowing('Database') });
  expect((await after()).mode).toBe('at-least-once');
  const referring = '<Project><ProjectReference Include="../lib/Lib.csproj" /></Project>';
  expect((await after({ 'app/App.csproj': referring })).mode).toBe('no-guarantee');
});
