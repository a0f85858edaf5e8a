import { expect, test } from 'vitest';
import { DiagnosticSeverity } from 'vscode-languageserver';
import { repository } from '../workspace/scratch';
import { Editor } from './editor';

test('a file that uses Kafka and gets no verdict says why, until it no longer uses it', async () => {
  const editor = await Editor.start(repository({ 'Handler.cs': 'using Acme.Kafka;\nclass Handler : IHandler { }\n' }));
  await editor.open('Handler.cs');
  expect(await editor.lenses('Handler.cs')).toEqual([expect.stringMatching(/^Not analysed · .*Acme\.Kafka/)]);
  expect(editor.lastPublished('Handler.cs')).toMatchObject([
    { severity: DiagnosticSeverity.Information, range: { start: { line: 0 } } },
  ]);

  await editor.type('Handler.cs', 'class Handler { }\n');
  expect(await editor.lenses('Handler.cs')).toEqual([]);
  expect(editor.lastPublished('Handler.cs')).toEqual([]);
});
