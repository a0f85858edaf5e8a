import { wholeFileError } from '../report/problem';
import { isConfigFile } from '../workspace/file-kinds';
import { folderOf, isWithin, relativePath, resolvePath } from '../workspace/paths';
import type { Texts } from '../workspace/texts';
import { defaultConfig, type Config } from './config';
import { placeOfValue } from './config-text';
import { parseConfig } from './parse-config';
import { staleEntries } from './stale-entries';

export type ConfigLookup = (file: string) => Config;

export interface ConfigSource {
  readonly file: string;
  /** What its globs are relative to. */
  readonly base: string;
}

/** `heirs` are the files that led here through `extends`, the first of them first. */
function load({ file, base }: ConfigSource, texts: Texts, heirs: readonly string[] = []): Config {
  const text = texts.read(file);
  if (text === undefined) {
    const problem = wholeFileError(file, `Cannot read this configuration: ${texts.failureOf(file)}.`);
    return { ...defaultConfig, file, problems: [problem] };
  }
  const refuse = (message: string): Config => ({
    ...defaultConfig,
    problems: [{ severity: 'error', message, at: placeOfValue(file, text, 'extends') }],
  });
  const config = parseConfig(file, text, base, (path) => {
    const [parent, chain] = [resolvePath(folderOf(file), path), [...heirs, file]];
    if (chain.includes(parent)) {
      const cycle = [file, ...chain.slice(chain.indexOf(parent))].map((each) => relativePath(folderOf(file), each));
      return refuse(`"extends" makes a cycle: ${cycle.join(' extends ')}.`);
    }
    if (texts.read(parent) === undefined) return refuse(`Cannot extend "${path}": ${texts.failureOf(parent)}.`);
    return load({ file: parent, base: folderOf(parent) }, texts, chain);
  });
  return { ...config, problems: [...config.problems, ...staleEntries(file, text, base)] };
}

/** Gives each file the nearest `.oncewise.json` above it among `files`, unless `forced` replaces them all. */
export function findConfigs(files: readonly string[], texts: Texts, forced?: ConfigSource): ConfigLookup {
  if (forced) {
    const config = load(forced, texts);
    return () => config;
  }
  const deepestFirst = files
    .filter(isConfigFile)
    .map((file) => ({ file, base: folderOf(file) }))
    .sort((a, b) => b.base.length - a.base.length);
  const configs = deepestFirst.map((source) => load(source, texts));
  return (file) => configs[deepestFirst.findIndex(({ base }) => isWithin(base, file))] ?? defaultConfig;
}
