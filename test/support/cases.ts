import { readFileSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { getOrInsert } from '../../server/src/support/memo';
import type { Files } from './analyse';
import { takePins, type Pin } from './pins';

/**
 * A case is a file or a folder. Comment lines at the start of a line say what is expected, and are removed:
 * `verdict: MODES`, `expect: RULE[@SEVERITY]…` (and no other error or warning), `fixed[: MODES]` (the first rule has
 * a fix), `allow: RULES`, `forbid: RULES`, `clean`. A comment at the end of a line pins something to it (see `Pin`).
 */
export interface Case {
  readonly name: string;
  readonly files: Files;
  readonly pins?: readonly Pin[];
  readonly wanted: Partial<Record<'verdict' | 'expect' | 'allow' | 'forbid' | 'clean' | 'fixed', string[]>>;
}

const casesFolder = path.join(import.meta.dirname, '..', 'cases');
const expectation = /^(?:\/\/|#) (verdict|expect|allow|forbid|clean|fixed)(?::(.*)| *)\r?\n/gm;

function load(source: string): Case {
  const isFolder = statSync(source).isDirectory();
  const names = isFolder ? readdirSync(source, { recursive: true, encoding: 'utf8' }) : [path.basename(source)];
  const wanted: Case['wanted'] = {};
  const files: Record<string, string> = {};
  for (const name of names) {
    const file = isFolder ? path.join(source, name) : source;
    if (!statSync(file).isFile()) continue;
    const text = readFileSync(file, 'utf8').replace(expectation, (_, key: keyof Case['wanted'], list?: string) => {
      (wanted[key] ??= []).push(...(list ?? '').split(/[\s,]+/).filter(Boolean));
      return '';
    });
    if (name !== 'EXPECT') files[name.replaceAll(path.sep, '/')] = text;
  }
  return { name: path.basename(source), ...takePins(files), wanted };
}

const loaded = new Map<string, readonly Case[]>();

/** The cases in one folder of test/cases. */
export const casesOf = (folder: string): readonly Case[] =>
  getOrInsert(loaded, folder, () =>
    readdirSync(path.join(casesFolder, folder)).map((name) => load(path.join(casesFolder, folder, name))),
  );

/** The folders of code cases. Schema cases need a git history, and have a runner of their own. */
export const caseFolders = readdirSync(casesFolder).filter((folder) => folder !== 'schemas');
