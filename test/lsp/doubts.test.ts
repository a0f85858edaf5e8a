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

test('a quick-fix on a line that is not analysed starts the entry for its wrapper', async () => {
  const handler = `using Acme.Kafka;
class Orders(IStore store) : IHandler<Order>
{
    public Task HandleAsync(Order order) => store.SaveAsync(order);
}`;
  const folder = repository({ 'Orders.cs': handler });
  const editor = await Editor.start(folder);
  await editor.open('Orders.cs');
  expect(await editor.lenses('Orders.cs')).toEqual([expect.stringContaining('Not analysed')]);

  const start = { line: 0, character: 0 };
  const [fix] = await editor.quickFixes('Orders.cs', { start, end: start });
  const [edit] = (fix?.edit?.documentChanges?.[1] as TextDocumentEdit).edits;
  const started = edit && 'newText' in edit ? edit.newText : '';
  expect(JSON.parse(started)).toEqual({ handlers: [{ implements: 'Acme.Kafka.IHandler', method: 'HandleAsync' }] });
  writeFiles(folder, { '.oncewise.json': started });
  await editor.reportChangeOnDisk('.oncewise.json');
  expect(await editor.lenses('Orders.cs')).toEqual([expect.stringContaining('cannot see commits and onFailure')]);
});
