import { isBefore, type Version } from '../../frontends/java/build-files';
import type { ProgramIndex } from '../../index/program-index';
import { environmentOf } from '../../engine/process-environment';
import { patternOf } from '../../support/patterns';
import { folderOf, foldersUpFrom } from '../../workspace/paths';

/** The exact version of a package, from an application's build or lock file. Java's come from `kafka-clients/versions.ts`. */

const VERSION = '(\\d+\\.\\d+(?:\\.\\d+)?)';

/** A range such as `^2.3` or `>=2.3` says nothing of what is installed, so none of these matches one. */
const pinsOf = (name: string): RegExp[] =>
  [
    // uv.lock and poetry.lock
    `^name = "${name}"\\r?\\nversion = "${VERSION}`,
    // package-lock.json, Pipfile.lock and packages.lock.json
    `"(?:node_modules/)?${name}": \\{[^{}]*?"(?:version|resolved)": "(?:==)?${VERSION}`,
    // requirements.txt and pyproject.toml
    `(?:^|["'])${name}(?:\\[[\\w,-]*\\])? ?== ?${VERSION}`,
    // package.json, Pipfile and Poetry
    `(?:^|")${name}"?(?::| =) "(?:==)?${VERSION}"`,
    // NuGet takes the lowest version that fits
    `Include="${name}"\\s+Version="${VERSION}`,
    // go.mod
    `/${name}(?:/v\\d+)? v${VERSION}`,
  ].map((source) => new RegExp(source, 'im'));

/** Each gives the parts of a version that a range fixes. */
const rangesOf = (name: string): RegExp[] =>
  [
    // ^0.5.3 and ~8.4.7, then ^8.4.7, in package.json and for Poetry
    `(?:^|")${name}"?(?::| =) (?:\\{[^}]*version = )?"(?:\\^(?=0)|~)(\\d+\\.\\d+)`,
    `(?:^|")${name}"?(?::| =) (?:\\{[^}]*version = )?"\\^(\\d+)`,
    // ~=0.5.3 and >=0.5.3,<0.6
    `(?:^|["'])${name}(?:\\[[\\w, -]*\\])? ?\\(?(?:~=|>=(?=[\\d.]+, ?<0\\.)) ?(\\d+\\.\\d+)`,
  ].map((source) => new RegExp(source, 'im'));

function versionBy(patternsOf: (name: string) => RegExp[], { application, modules }: ProgramIndex, name: string) {
  const { manifests } = environmentOf(application).surroundings;
  const patterns = patternsOf(patternOf(name).replace(/\\?-/g, '[-_]'));
  const written = foldersUpFrom(application.folder || folderOf(application.files[0] ?? '/'))
    .flatMap((folder) => manifests.filter((file) => folderOf(file) === folder))
    .flatMap((file) => patterns.flatMap((pattern) => pattern.exec(modules.text(file))?.[1] ?? []));
  return written[0]?.split('.').map(Number);
}

export const versionOf = (index: ProgramIndex, name: string): Version | undefined => versionBy(pinsOf, index, name);

/** What a fresh install gives for a range that keeps to one line of releases: `^8.4.7` is the last 8. */
export function newestAllowed(index: ProgramIndex, name: string): Version | undefined {
  const fixed = versionBy(rangesOf, index, name);
  return fixed && [...fixed, Infinity];
}

/** Undefined where no file pins the package. */
export function isInstalledBefore(index: ProgramIndex, name: string, limit: Version): boolean | undefined {
  const version = versionOf(index, name);
  return version && isBefore(version, ...limit);
}
