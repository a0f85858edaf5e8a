import { expect, test } from 'vitest';
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver';
import { fingerprintOf } from '../../server/src/lsp/fingerprint';
import * as protocol from '../../server/src/lsp/protocol';
import { consumeLine, losingWorker, project, safeWorker } from '../cli/samples';
import { consuming, producing, service } from '../topics/project';
import { repository, writeFiles, type Files } from '../workspace/scratch';
import { Editor } from './editor';

const patience = { timeout: 40_000 };

async function start(files: Files) {
  const root = repository(files);
  const editor = await Editor.start(root, { walksThrough: true, guardsFixes: true });
  const shown = { marks: [] as protocol.ShownMark[], roots: [] as protocol.DeliveryNode[] };
  for (const method of [protocol.crashMarksNotification, protocol.deliveryTreeNotification])
    editor.connection.onNotification(method, (params: object) => void Object.assign(shown, params));
  return { root, editor, shown };
}

test('crash marks come with a click, stay with their consumer through edits, and go with a second click', async () => {
  const other = safeWorker.replace('class Worker', 'class Other').replace('using Confluent.Kafka;', '');
  const { editor, shown } = await start({ 'Worker.cs': losingWorker });
  const click = (line: number) =>
    editor.connection.sendRequest(protocol.walkThroughRequest, {
      uri: editor.uriOf('Worker.cs'),
      position: { line, character: 20 },
    });
  const marks = () => shown.marks.map(({ line, outcome }) => `${line + 1 - consumeLine} ${outcome}`);
  await editor.open('Worker.cs');
  expect(await click(consumeLine)).toBe(true);
  expect(marks()).toEqual(['0 again', '1 mayLose', '2 mayLose']);

  const added = other.split('\n').length - 1;
  await editor.type('Worker.cs', losingWorker.replace('Kafka;', `Kafka;${other}`));
  await editor.lenses('Worker.cs');
  expect(marks()).toEqual([`${added} again`, `${added + 1} mayLose`, `${added + 2} mayLose`]);
  expect(shown.marks[0]?.version).toBe(2);

  await click(consumeLine + added);
  expect(marks()).toEqual([]);
  expect(await click(0)).toBe(false);
});

test('a fix carries the text that it was made for', async () => {
  const { editor } = await start({ 'Worker.cs': losingWorker });
  await editor.open('Worker.cs');
  const [fault] = await editor.faults('Worker.cs');
  const [fix] = fault ? await editor.quickFixes('Worker.cs', fault.range) : [];
  expect(fix?.edit).toBeUndefined();
  expect(fix?.command?.arguments).toMatchObject([
    { fingerprints: { [editor.uriOf('Worker.cs')]: fingerprintOf(losingWorker) } },
  ]);
});

test('an open file and the view follow another service on disk', async () => {
  const settings =
    'GroupId = "g", AutoOffsetReset = AutoOffsetReset.Earliest, IsolationLevel = IsolationLevel.ReadUncommitted';
  const { root, editor, shown } = await start({
    ...service('reader', consuming('entries', { settings })),
    ...service('writer', producing('entries', { settings: 'TransactionalId = "t"' })),
  });
  const rules = async () => (await editor.faults('reader/Program.cs')).map(({ code }) => code);
  await editor.open('reader/Program.cs');
  expect(await rules()).toEqual(['read-uncommitted']);
  await expect
    .poll(() => shown.roots, patience)
    .toMatchObject([
      {
        label: 'entries',
        description: '1 warning',
        children: [
          { description: 'writes in transactions · writer', location: { uri: editor.uriOf('writer/Program.cs') } },
          {
            description: 'At-least-once · 1 warning · reader',
            children: [{}, { label: 'Identity field' }, { description: 'not seen' }],
          },
        ],
      },
    ]);

  writeFiles(root, service('writer', producing('other')));
  await editor.reportChangeOnDisk('writer/Program.cs');
  expect(await rules()).toEqual([]);
  await expect.poll(() => shown.roots.map(({ label }) => label), patience).toEqual(['entries', 'other']);
});

test('a check of the workspace can be cancelled, and then shows and clears the faults of closed files', async () => {
  const { root, editor } = await start({ 'App.csproj': project, 'Worker.cs': losingWorker });
  const source = new CancellationTokenSource();
  const cancelled = editor.connection.sendRequest(protocol.checkWorkspaceRequest, {}, source.token);
  source.cancel();
  await expect(cancelled).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
  expect(editor.lastPublished('Worker.cs')).toEqual([]);

  const result = await editor.connection.sendRequest<protocol.CheckResult>(protocol.checkWorkspaceRequest, {});
  expect(result.summary).toMatch(/1 consumer, 1 error/);
  expect(editor.lastPublished('Worker.cs').map(({ code }) => code)).toContain('unawaited-handler');
  writeFiles(root, { 'Worker.cs': safeWorker });
  await editor.reportChangeOnDisk('Worker.cs');
  await expect.poll(() => editor.lastPublished('Worker.cs'), patience).toEqual([]);
});
