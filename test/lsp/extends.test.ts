import { expect, test } from 'vitest';
import { losingWorker } from '../cli/samples';
import { repository, writeFiles } from '../workspace/scratch';
import { Editor } from './editor';

test('an extended configuration is followed as it is created and edited', async () => {
  const root = repository({ 'app/Worker.cs': losingWorker, 'app/.oncewise.json': '{ "extends": "../team.json" }' });
  const editor = await Editor.start(root);
  const rules = async () => (await editor.faults('app/Worker.cs')).map(({ code }) => code);
  await editor.open('app/Worker.cs');
  expect(await rules()).toEqual(['unawaited-handler']);
  expect(editor.lastPublished('app/.oncewise.json')).toHaveLength(1);

  writeFiles(root, { 'team.json': '{ "rules": { "unawaited-handler": "off" } }' });
  await editor.reportChangeOnDisk('team.json');
  expect(await rules()).toEqual([]);
  expect(editor.lastPublished('app/.oncewise.json')).toEqual([]);

  await editor.open('team.json');
  await editor.type('team.json', '{}');
  expect(await rules()).toEqual(['unawaited-handler']);
});
