import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { LanguageServer } from '../../bench/language-server';
import manifest from '../../package.json';
import type { JsonReport } from '../../server/src/cli/formats/json';
import { sourceKindOf, sourceKinds } from '../../server/src/frontends/catalog';
import { losingWorker } from '../cli/samples';
import { brokenLinksIn, pagesIn } from '../docs/links';
import { caseFolders, casesOf } from '../support/cases';
import { repository, scratch } from '../workspace/scratch';
import { freshCheckout, installedCheckout, npm } from './checkout';

/** For each kind of source file, a consumer that loses records. Each needs its own grammar. */
const samples = sourceKinds.flatMap(
  (kind) =>
    caseFolders
      .flatMap(casesOf)
      .find(({ name, wanted }) => sourceKindOf(name) === kind && wanted.verdict?.join() === 'at-most-once') ?? [],
);

function expectWorkingCommand(program: string): void {
  const files = samples.map(({ name, files }, index) => [`app${index}/${name}`, files[name] ?? ''] as const);
  const cwd = repository(Object.fromEntries(files));
  const run = (...args: string[]) => spawnSync(program, args, { cwd, encoding: 'utf8' }).stdout;
  const { consumers, problems } = JSON.parse(run('check', '--format', 'json')) as JsonReport;
  expect(problems).toEqual([]);
  expect(consumers.map(({ mode }) => mode)).toEqual(sourceKinds.map(() => 'at-most-once'));
  expect(run('explain', 'unawaited-handler')).toContain('Work that nobody waits for');
}

async function expectWorkingServer(cli: string): Promise<void> {
  const folder = repository({ 'Worker.cs': losingWorker });
  const server = new LanguageServer(cli);
  onTestFinished(() => server.stop());
  await server.initialize(folder);
  const open = await server.open(`${folder}/Worker.cs`, losingWorker);
  expect((await open.lenses())[0]?.command?.title).toContain('At-most-once');
  expect(server.diagnostics.get(open.id.uri)?.map(({ code }) => code)).toContain('unawaited-handler');
  expect(JSON.stringify(await server.scanned)).toContain('payments');
}

function install(specifier: string): string {
  const folder = scratch({ 'package.json': '{ "private": true }' });
  npm(folder, 'install', '--no-audit', '--no-fund', '--prefer-offline', '--allow-git=all', specifier);
  return path.join(folder, 'node_modules', '.bin', 'oncewise');
}

test('the VSIX is small, holds all that its manifest names, and serves', async () => {
  const checkout = installedCheckout();
  npm(checkout, 'run', 'package');
  const [vsix, folder] = [path.join(checkout, 'oncewise.vsix'), scratch()];
  const images = path.join(checkout, 'docs', 'images');
  const pictures = readdirSync(images).reduce((sum, name) => sum + statSync(path.join(images, name)).size, 0);
  expect(pictures).toBeLessThan(500_000);
  expect(statSync(vsix).size - pictures).toBeLessThan(4_800_000);
  execFileSync('unzip', ['-q', vsix, '-d', folder]);
  rmSync(checkout, { recursive: true });

  const inside = (name: string) => path.join(folder, 'extension', name);
  const named = JSON.stringify(manifest).match(/(?<=")(?:\.\/|docs\/)[\w./-]+(?=")/g) ?? [];
  expect(named).toContain('docs/images/icon.png');
  const wanted = [...named, 'LICENSE.txt', 'docs/lesson/offsets.md', 'dist/lesson/go/offsets.md', 'dist/topic-map.css'];
  expect(wanted.filter((name) => !existsSync(inside(name)))).toEqual([]);
  // With no address to point them at, the pages that VS Code shows have no links that lead nowhere.
  for (const page of ['readme.md', 'changelog.md'])
    expect(readFileSync(inside(page), 'utf8')).not.toMatch(/\]\((?!https:)/);
  // They name the commands that open the manual, whose own links and pictures are all packed.
  const commands: string[] = readFileSync(inside('readme.md'), 'utf8').match(/(?<=\*\*Oncewise: )[^*]+/g) ?? [];
  expect(commands).toContain('Open the Manual');
  expect(manifest.contributes.commands.map(({ title }) => title)).toEqual(expect.arrayContaining(commands));
  expect([...pagesIn(inside('docs')), ...pagesIn(inside('dist/lesson'))].flatMap(brokenLinksIn)).toEqual([]);
  const notices = readFileSync(inside('dist/third-party-notices.txt'), 'utf8');
  const grammars = sourceKinds.map(({ grammar }) => path.dirname(grammar));
  for (const name of ['web-tree-sitter', 'vscode-languageclient', 'vscode-jsonrpc', 'yaml', ...grammars])
    expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));
  await expectWorkingServer(inside('dist/cli.js'));
});

test('with a repository in the manifest, the README in the VSIX links there', () => {
  const checkout = installedCheckout();
  npm(checkout, 'pkg', 'set', 'repository=https://github.com/example/oncewise');
  npm(checkout, 'run', 'package');
  const page = execFileSync('unzip', ['-p', 'oncewise.vsix', 'extension/readme.md'], { cwd: checkout }).toString();
  expect(page).toContain('(https://github.com/example/oncewise/raw/HEAD/docs/images/finding-hover.png)');
  expect(page).toContain('(https://github.com/example/oncewise/blob/HEAD/docs/editor.md)');
});

test('the npm tarball checks every language, and serves', async () => {
  const [checkout, folder] = [installedCheckout(), scratch()];
  npm(checkout, 'pack', '--pack-destination', folder);
  rmSync(checkout, { recursive: true });
  const program = install(path.join(folder, `${manifest.name}-${manifest.version}.tgz`));
  expectWorkingCommand(program);
  await expectWorkingServer(program);
});

test('an install from a git URL checks every language', () => {
  const checkout = freshCheckout();
  const program = install(`git+${pathToFileURL(checkout).href}`);
  rmSync(checkout, { recursive: true });
  expectWorkingCommand(program);
});
