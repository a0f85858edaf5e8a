import picomatch from 'picomatch';
import { relativePath } from '../workspace/paths';
import type { Config } from './config';
import { validateConfig } from './validate';

/** Globs are relative to `base`. */
export function parseConfig(file: string, text: string, base: string): Config {
  const { values, problems } = validateConfig(file, text);

  function matcher(globs: string | readonly string[]): (file: string) => boolean {
    // A glob that matches a folder covers what is in it.
    const patterns = [globs].flat().map((glob) => glob.replace(/^\/|\/$/g, '') || '**');
    const matches = picomatch([...patterns, ...patterns.map((glob) => `${glob}/**`)], { dot: true, nonegate: true });
    return (candidate) => matches(relativePath(base, candidate));
  }

  function merged<Value extends object>(entries: readonly { files: string | string[]; value: Value }[]) {
    const compiled = entries.map(({ files, value }) => ({ matches: matcher(files), value }));
    return (candidate: string, none: Value): Value =>
      compiled.reduce((all, { matches, value }) => (matches(candidate) ? { ...all, ...value } : all), none);
  }

  const assumed = merged((values.assume ?? []).map(({ files, settings }) => ({ files, value: settings })));
  const schemas = merged((values.schemas ?? []).map(({ files, ...value }) => ({ files, value })));
  return {
    file,
    problems,
    rules: values.rules ?? {},
    against: values.against,
    topics: values.topics ?? {},
    calls: values.calls ?? [],
    excludes: matcher(values.exclude ?? []),
    assumedSettings: (candidate) => assumed(candidate, {}),
    schemaSettings: (candidate) => schemas(candidate, {}),
    namesSchema: matcher((values.schemas ?? []).flatMap(({ files }) => files)),
  };
}
