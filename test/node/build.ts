import { buildSync } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { nestVersions } from '../crash/nestjs';

export const artifacts = fileURLToPath(new URL('../../test-results/node', import.meta.url));
export const runnerScript = path.join(artifacts, 'runner.cjs');

export const nestFolderOf = (version: string): string => path.join(artifacts, `nest-${version}`);

/** Only their types are used, so they are installed apart and without the scripts that would compile librdkafka. */
const nativeClients = ['@confluentinc/kafka-javascript@1.11.1', 'node-rdkafka@3.6.1'];

function install(folder: string, packages: readonly string[]): void {
  mkdirSync(folder, { recursive: true });
  const options = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', '--silent'];
  execFileSync('npm', ['install', ...options, ...packages], { stdio: 'inherit' });
}

export default function build(): void {
  install(artifacts, nativeClients);
  for (const version of Object.values(nestVersions)) {
    const nest = ['common', 'core', 'microservices'].map((name) => `@nestjs/${name}@${version}`);
    install(nestFolderOf(version), [...nest, 'reflect-metadata@0.1.14', 'rxjs@7.8.1']);
  }
  const runner = fileURLToPath(new URL('runner/main.ts', import.meta.url));
  buildSync({ entryPoints: [runner], outfile: runnerScript, bundle: true, platform: 'node', packages: 'external' });
}
