import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { csharpConsumer, plainClass, schema } from './programs';

export interface Shape {
  /** Each has a project, one consumer and 49 other files. */
  readonly services: number;
  readonly consumerLines: number;
  readonly schemaVersions: number;
}

export const filesPerService = 50;
export const schemaFile = 'order.avsc';

/** Makes a repository with one commit for each version. The texts are ASCII. */
export function commitVersions(
  folder: string,
  count: number,
  filesOf: (version: number) => Record<string, string>,
): void {
  const git = (args: string[], input?: string) => execFileSync('git', args, { cwd: folder, input });
  const commitOf = (version: number) =>
    `commit refs/heads/main\ncommitter bench <bench@example.invalid> 0 +0000\ndata 0\n` +
    Object.entries(filesOf(version))
      .map(([name, text]) => `M 644 inline ${name}\ndata ${text.length}\n${text}\n`)
      .join('');
  git(['init', '--quiet', '--initial-branch', 'main']);
  git(['fast-import', '--quiet'], Array.from({ length: count }, (_, version) => commitOf(version)).join(''));
}

/** It lasts until the process ends. */
export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'oncewise-bench-')));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A git repository of services and one schema. */
export function generate({ services, consumerLines, schemaVersions }: Shape): string {
  const folder = scratchFolder();
  commitVersions(folder, schemaVersions, (version) => ({ [schemaFile]: schema(version) }));
  writeFileSync(path.join(folder, schemaFile), schema(schemaVersions));
  writeFileSync(
    path.join(folder, '.oncewise.json'),
    '{ "schemas": [{ "files": "*.avsc", "compatibility": "FULL_TRANSITIVE" }] }',
  );
  for (let service = 0; service < services; service++) {
    const home = path.join(folder, `Service${service}`);
    const write = (name: string, text: string) => writeFileSync(path.join(home, name), text);
    mkdirSync(home);
    write('Service.csproj', '<Project Sdk="Microsoft.NET.Sdk.Worker"></Project>\n');
    write('Worker.cs', csharpConsumer(`Worker${service}`, consumerLines));
    for (let index = 1; index < filesPerService; index++) write(`Tariff${index}.cs`, plainClass(`Tariff${index}`));
  }
  return folder;
}
