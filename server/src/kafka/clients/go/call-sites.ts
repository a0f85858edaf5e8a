import { posix } from 'node:path';
import type { ProgramIndex } from '../../../index/program-index';
import { holdsAny } from '../../../index/text-search';
import { memoizeWeak } from '../../../support/memo';
import type { ClientProfile } from '../profile';

/** Where evaluation of a Go program starts. */

const declaresMain = holdsAny(['func main()']);

/** The same tests each time, so that their answers are remembered from one application to the next. */
const testsOf = memoizeWeak((profile: ClientProfile) => {
  const calling = (names: readonly string[]) => holdsAny(names.map((name) => `.${name}(`));
  return {
    imports: holdsAny(profile.namespaces.map((path) => `"${path}"`)),
    polls: calling(Object.entries(profile.calls.consumer).flatMap(([name, { role }]) => (role === 'poll' ? name : []))),
    isDistinctive: calling(Object.values(profile.distinctive).flat()),
  };
});

const importing = ({ modules }: ProgramIndex, files: readonly string[], profile: ClientProfile): string[] =>
  files.filter((file) => modules.passes(file, testsOf(profile).imports));

export const goCallSites = {
  /** The packages that import the client, and files that get one of its objects from such a package. */
  narrow(index, files, profile) {
    const folders = new Set(importing(index, files, profile).map((file) => posix.dirname(file)));
    const { polls, isDistinctive } = testsOf(profile);
    const calls = (file: string) =>
      index.modules.passes(file, isDistinctive) || (folders.size > 0 && index.modules.passes(file, polls));
    return files.filter((file) => folders.has(posix.dirname(file)) || calls(file));
  },
  /** All wiring is in plain calls from `main`, so that comes first. */
  find(index, files, profile) {
    const { application, modules } = index;
    if (importing(index, files, profile).length === 0) return [];
    return application.files
      .filter((file) => application.owns(file) && !index.libraryOf(file) && (application.checks?.(file) ?? true))
      .flatMap((file) => (modules.passes(file, declaresMain) ? (modules.module(file)?.functions ?? []) : []))
      .flatMap((fn) => (fn.name === 'main' ? { fn, depth: 0 } : []));
  },
} satisfies ClientProfile['callSites'];
