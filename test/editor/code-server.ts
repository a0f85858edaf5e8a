import { execFileSync, spawn, type ChildProcessByStdio } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { chromium, type Page } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { scratch } from '../workspace/scratch';
import { installCodeServer } from './install-code-server';

const settings = JSON.stringify({
  // Without the first two, the workbench tries to reach the network.
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'workbench.startupEditor': 'none',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
  'editor.hover.above': false,
  'editor.occurrencesHighlight': 'off',
  'files.autoSave': 'off',
  'remote.autoForwardPorts': false,
});

export function findChromium(): string {
  const onPath = (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => path.join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!found) throw new Error('These tests need Chromium: put it on PATH, or set CHROMIUM to its path.');
  return found;
}

function addressOf(server: ChildProcessByStdio<null, Readable, null>): Promise<string> {
  return new Promise((resolve, reject) => {
    let log = '';
    server.stdout.on('data', (chunk) => {
      log += String(chunk);
      const address = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(log)?.[1];
      if (address) resolve(address);
    });
    server.on('exit', () => reject(new Error(`code-server stopped:\n${log}`)));
  });
}

/** Starts a fresh code-server and a blank browser page, both of which last until the test ends. */
export async function startCodeServer(options: { vsix?: string }): Promise<{ address: string; page: Page }> {
  const { node, entry, testFlags } = installCodeServer();
  const home = scratch({ 'data/User/settings.json': settings, 'data/Machine/settings.json': settings });
  const env = { ...process.env, EXTENSIONS_GALLERY: '{}' };
  const args = [entry, '--config', `${home}/config.yaml`, '--user-data-dir', `${home}/data`];
  args.push('--extensions-dir', `${home}/extensions`);
  if (options.vsix) execFileSync(node, [...args, '--install-extension', options.vsix], { env });

  args.push('--auth', 'none', '--bind-addr', '127.0.0.1:0', ...testFlags);
  args.push('--disable-telemetry', '--disable-update-check', '--disable-workspace-trust');
  // In a process group of its own, so that the extension host and the language server end with it.
  const server = spawn(node, args, { env, detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(async () => {
    if (server.pid === undefined || server.exitCode !== null) return;
    process.kill(-server.pid, 'SIGKILL');
    await once(server, 'exit');
  });

  const [address, browser] = await Promise.all([
    addressOf(server),
    chromium.launch({ executablePath: findChromium() }),
  ]);
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 940 } });
  page.setDefaultTimeout(90_000);
  return { address, page };
}
