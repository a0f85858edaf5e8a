import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { repositoryRoot } from '../cli/build';
import { configuredWorker, losingWorker, project, settings } from '../cli/samples';
import { gitRepository } from '../schemas/git-repository';
import { event, field } from '../schemas/judged';
import { startCodeServer } from './code-server';

const suite = path.join(repositoryRoot, 'test-results', 'suite.js');

const inDesktop = (folder: string): Promise<number> =>
  runTests({
    extensionDevelopmentPath: repositoryRoot,
    extensionTestsPath: suite,
    launchArgs: [folder, '--disable-extensions', '--disable-workspace-trust'],
  });

/** The workbench logs much of its own through the same function. */
function showSuiteLog(_level: string, [line]: unknown[]): void {
  if (/^(ok|FAILED): /.test(String(line))) console.log(line);
}

async function inCodeServer(folder: string): Promise<number> {
  const { address, page } = await startCodeServer({});
  const payload = JSON.stringify([
    ['extensionDevelopmentPath', `vscode-remote://${address}${repositoryRoot}`],
    ['extensionTestsPath', `vscode-remote://${address}${suite}`],
  ]);
  return new Promise((exit, fail) => {
    page
      .exposeFunction('codeAutomationExit', exit)
      .then(() => page.exposeFunction('codeAutomationLog', showSuiteLog))
      .then(() => page.goto(`http://${address}/?${new URLSearchParams({ folder, payload }).toString()}`))
      .catch(fail);
  });
}

test('the API suite passes in VS Code', async () => {
  const entryPoints = [path.join(import.meta.dirname, 'suite.ts')];
  await build({ entryPoints, outfile: suite, bundle: true, platform: 'node', external: ['vscode'] });
  const folder = gitRepository({
    'order.avsc': event(field('total', 'long')),
    'address.avsc': readFileSync(path.join(repositoryRoot, 'examples', 'schemas', 'address.avsc')),
    'Plain.cs': 'class Plain {}\n',
    'losing/Losing.csproj': project,
    'losing/Worker.cs': losingWorker,
    'unopened/Unopened.csproj': project,
    'unopened/Worker.cs': losingWorker,
    'configured/Configured.csproj': project,
    'configured/Worker.cs': configuredWorker,
    'configured/appsettings.json': settings(true),
  });
  const host = process.env.MODE?.endsWith('code-server') ? inCodeServer : inDesktop;
  expect(await host(folder)).toBe(0);
});
