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

export function versionOf({ application, modules }: ProgramIndex, name: string): Version | undefined {
  const { manifests } = environmentOf(application).surroundings;
  const pins = pinsOf(patternOf(name).replace(/\\?-/g, '[-_]'));
  const written = foldersUpFrom(application.folder || folderOf(application.files[0] ?? '/'))
    .flatMap((folder) => manifests.filter((file) => folderOf(file) === folder))
    .flatMap((file) => pins.flatMap((pin) => pin.exec(modules.text(file))?.[1] ?? []));
  return written[0]?.split('.').map(Number);
}

/** Undefined where no file pins the package. */
export function isInstalledBefore(index: ProgramIndex, name: string, limit: Version): boolean | undefined {
  const version = versionOf(index, name);
  return version && isBefore(version, ...limit);
}
