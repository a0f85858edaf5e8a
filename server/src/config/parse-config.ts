import picomatch from 'picomatch';
import type { SchemaSettings } from '../schemas/settings';
import { relativePath } from '../workspace/paths';
import { defaultConfig, type Config } from './config';
import { placeOfValue } from './config-text';
import { validateConfig } from './validate';

/** Says whether a file matches any of the globs, which are relative to `base`. */
function matcher(globs: string | readonly string[], base: string): (file: string) => boolean {
  const compile = (patterns: readonly string[]) =>
    // A glob that matches a folder covers what is in it.
    picomatch([...patterns, ...patterns.map((glob) => `${glob}/**`)], { dot: true, nonegate: true });
  const patterns = [globs].flat().map((glob) => glob.replace(/^\/|\/$/g, '') || '**');
  // A shared configuration may lie in a folder of its own, so a leading `**` reaches outside `base` too.
  const [matches, matchesAnywhere] = [compile(patterns), compile(patterns.filter((glob) => glob.startsWith('**')))];
  return (file) => {
    const path = relativePath(base, file);
    return matches(path) || (path.startsWith('../') && matchesAnywhere(path.replace(/^(?:\.\.\/)+/, '')));
  };
}

/** Lays the values of the entries that match a file over those that it inherits. */
function layered<Value extends object>(
  entries: readonly { files: string | string[]; value: Value }[],
  base: string,
): (file: string, inherited: Value) => Value {
  const compiled = entries.map(({ files, value }) => ({ matches: matcher(files, base), value }));
  return (file, inherited) =>
    compiled.reduce((all, { matches, value }) => (matches(file) ? { ...all, ...value } : all), inherited);
}

/** Globs are relative to `base`. `load` gives the configuration that `extends` names. */
export function parseConfig(
  file: string,
  text: string,
  base: string,
  load: (path: string) => Config = () => defaultConfig,
): Config {
  const { values, problems } = validateConfig(file, text);
  const parent = values.extends === undefined ? defaultConfig : load(values.extends);
  const { assume = [], schemas = [], exclude = [], topics = {} } = values;
  const assumed = layered(
    assume.map(({ files, settings }) => ({ files, value: settings })),
    base,
  );
  const schemaSettings = layered<SchemaSettings>(
    schemas.map(({ files, ...value }) => ({ files, value })),
    base,
  );
  const excludes = matcher(exclude, base);
  const namesSchema = matcher(
    schemas.flatMap(({ files }) => files),
    base,
  );
  const ownTopics = Object.entries(topics).map(
    ([name, traits]) => [name, { ...parent.topics[name], ...traits }] as const,
  );
  return {
    file,
    problems: [...parent.problems, ...problems],
    rules: { ...parent.rules, ...values.rules },
    against: values.against ? { ref: values.against, at: placeOfValue(file, text, 'against') } : parent.against,
    topics: { ...parent.topics, ...Object.fromEntries(ownTopics) },
    calls: [...parent.calls, ...(values.calls ?? [])],
    handlers: [...parent.handlers, ...(values.handlers ?? [])],
    excludes: (candidate) => parent.excludes(candidate) || excludes(candidate),
    assumedSettings: (candidate) => assumed(candidate, parent.assumedSettings(candidate)),
    schemaSettings: (candidate) => schemaSettings(candidate, parent.schemaSettings(candidate)),
    namesSchema: (candidate) => parent.namesSchema(candidate) || namesSchema(candidate),
  };
}
