import { expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { checkAsJson } from '../cli/run';
import { configuredWorker, losingWorker, project, safeWorker, settings } from '../cli/samples';
import { repository } from '../workspace/scratch';

const encodings: [string, (text: string) => Uint8Array][] = [
  ['a byte order mark', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['UTF-16, big-endian', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
];

test('source, settings and configuration give the same report in every encoding', async () => {
  const texts = {
    'App/App.csproj': project,
    'App/Worker.cs': `// Reçu à régler\n${configuredWorker}`,
    'App/appsettings.json': `// Réglages\n${settings(true)}`,
    '.oncewise.json': '// Règles\n{ "rules": { "store-offset-throws": "warning" } }',
  };
  const expected = await checkAsJson(repository(texts));
  expect(expected.findings).toContainEqual(
    expect.objectContaining({ rule: 'store-offset-throws', severity: 'warning' }),
  );
  for (const [name, encode] of encodings) {
    const files = Object.fromEntries(Object.entries(texts).map(([file, text]) => [file, encode(text)]));
    expect(await checkAsJson(repository(files)), name).toEqual(expected);
  }
});

test('a fix applies by line and column after emoji, in a path with spaces and accents', async () => {
  const saved = (text: string) =>
    text
      .replace(/(?=_ =|await database)/, '/* é 😀 */ ')
      .replaceAll('    ', '\t')
      .replaceAll('\n', '\r\n');
  const file = 'Café déjà vu/支付 #1/Worker 100%.cs';
  const { findings } = await checkAsJson(repository({ [file]: `\uFEFF${saved(losingWorker)}` }));
  const edits = findings.find(({ rule }) => rule === 'unawaited-handler')?.fixes[0]?.edits ?? [];
  const fixed = TextDocument.applyEdits(
    TextDocument.create(file, 'csharp', 1, saved(losingWorker)),
    edits.map(({ line, column, endLine, endColumn, newText }) => ({
      range: { start: { line: line - 1, character: column - 1 }, end: { line: endLine - 1, character: endColumn - 1 } },
      newText,
    })),
  );
  expect(edits[0]?.file).toBe(file);
  expect(fixed).toBe(saved(safeWorker));
});
