import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

const version = '4.139.1';
const olderVersion = '4.114.0';

const cache = path.join(process.env.XDG_CACHE_HOME ?? path.join(homedir(), '.cache'), 'oncewise');

export interface Installation {
  /** code-server needs a newer Node than Oncewise does, so it gets its own. */
  readonly node: string;
  readonly entry: string;
  /** What lets a page run an extension's test suite. */
  readonly testFlags: readonly string[];
}

/** Installs code-server into the user's cache, once. Linux only; it needs a C++ compiler and libkrb5-dev. */
function installCurrent(): Installation {
  const folder = path.join(cache, `code-server-${version}`);
  const nodePackage = `node-linux-${process.arch}`;
  const nodeFolder = path.join(folder, 'node', 'node_modules', nodePackage);
  const stamp = path.join(folder, 'installed');

  function install(prefix: string, name: string, env: NodeJS.ProcessEnv = {}): void {
    mkdirSync(prefix, { recursive: true });
    // Under `npm run`, these describe this project and its Node, and would mislead the inner installs.
    const outer = Object.entries(process.env).filter(
      ([key]) => !/^npm_(package|lifecycle|node_execpath|config_(local_prefix|user_agent))/.test(key),
    );
    const options = { cwd: prefix, stdio: 'inherit', env: { ...Object.fromEntries(outer), ...env } } as const;
    execFileSync('npm', ['install', '--prefix', prefix, '--no-audit', '--no-fund', name], options);
  }

  if (!existsSync(stamp)) {
    install(path.join(folder, 'node'), `${nodePackage}@24`);
    install(folder, `code-server@${version}`, {
      PATH: [path.join(nodeFolder, 'bin'), process.env.PATH].join(path.delimiter),
      npm_config_nodedir: nodeFolder,
    });
    writeFileSync(stamp, '');
  }
  return {
    node: path.join(nodeFolder, 'bin', 'node'),
    entry: path.join(folder, 'node_modules', 'code-server', 'out', 'node', 'entry.js'),
    testFlags: ['--vscode-option', 'enable-smoke-test-driver'],
  };
}

/** Installs an older one from conda-forge, once. It needs micromamba. */
function installOlder(): Installation {
  const folder = path.join(cache, `code-server-${olderVersion}`);
  const stamp = path.join(folder, 'installed');
  if (!existsSync(stamp)) {
    const options = ['--quiet', '--yes', '--prefix', folder, '--channel', 'conda-forge'];
    execFileSync('micromamba', ['create', ...options, `code-server=${olderVersion}`], { stdio: 'inherit' });
    writeFileSync(stamp, '');
  }
  return {
    node: path.join(folder, 'bin', 'node'),
    entry: path.join(folder, 'share', 'code-server', 'out', 'node', 'entry.js'),
    testFlags: [],
  };
}

export const installCodeServer = (): Installation =>
  process.env.MODE === 'older-code-server' ? installOlder() : installCurrent();
