import { expect, test } from 'vitest';
import type { TextDocumentEdit } from 'vscode-languageserver';
import { retryingWorker } from '../cli/samples';
import { repository, writeFiles } from '../workspace/scratch';
import { Editor } from './editor';

const onTheCall = { start: { line: 13, character: 26 }, end: { line: 13, character: 26 } };

test('a hover leads to the doubt, whose quick-fix makes the configuration that settles it', async () => {
  const folder = repository({ 'Worker.cs': retryingWorker });
  const editor = await Editor.start(folder);
  await editor.open('Worker.cs');
  expect(await editor.lenses('Worker.cs')).toEqual(['Unknown · cannot see when RunAsync runs its callback']);
  expect(await editor.hover('Worker.cs', 'Consume(')).toContain(
    `(${editor.uriOf('Worker.cs')}#L14) Cannot see when RunAsync`,
  );
  expect(await editor.hover('Worker.cs', 'RunAsync')).toContain('a quick-fix on it');

  const fixes = await editor.quickFixes('Worker.cs', onTheCall);
  expect(fixes.map(({ title }) => title)).toEqual([
    'Declare that Retry.RunAsync runs its callback and waits for it',
    'Declare that Retry.RunAsync starts its callback and returns at once',
  ]);
  const [creation, change] = fixes[0]?.edit?.documentChanges ?? [];
  expect(creation).toMatchObject({ kind: 'create', uri: editor.uriOf('.oncewise.json') });
  const [edit] = (change as TextDocumentEdit).edits;
  writeFiles(folder, { '.oncewise.json': edit && 'newText' in edit ? edit.newText : '' });
  await editor.reportChangeOnDisk('.oncewise.json');
  expect(await editor.lenses('Worker.cs')).toEqual(['At-least-once']);
  expect(await editor.hover('Worker.cs', 'Consume(')).toMatch(/Taken on trust[^]*#L14\) SaveAsync finishes its work/);
});
