import { describe, expect, it } from 'vitest';
import { javaProjects } from '../../server/src/frontends/java/projects';

const sourcesOf = (...modules: string[]) => modules.map((module) => `/w/${module}/src/main/java/Code.java`);
const test = '/w/app/src/test/java/CodeTest.java';
const rootSource = '/w/src/main/java/Code.java';

function filesSeenFrom(file: string, builds: Record<string, string>): string[] {
  const read = (path: string) => builds[path] ?? '';
  const applicationsOf = javaProjects({
    files: () => [...Object.keys(builds), ...sourcesOf('app', 'api', 'broker'), test, rootSource],
    read,
    scan: (path, find) => find(read(path), path),
  });
  return applicationsOf(file).flatMap(({ files }) => files);
}

const dependencies = `dependencies {
  implementation project(':api')
  testImplementation(project(":broker"))
}`;

describe.each<[string, Record<string, string>]>([
  ['its own build file', { '/w/build.gradle': '', '/w/app/build.gradle': dependencies }],
  ["the root's build file", { '/w/build.gradle': `project(':app') {\n${dependencies}\n}` }],
])('a Gradle module that is described in %s', (_, builds) => {
  it('ships without what only its tests need', () => {
    expect(filesSeenFrom('/w/app/src/main/java/Code.java', builds)).toEqual(sourcesOf('app', 'api'));
  });

  it('gives its tests both kinds of dependency', () => {
    expect(filesSeenFrom(test, builds).sort()).toEqual([test, ...sourcesOf('app', 'api', 'broker')].sort());
  });

  it('adds nothing to the root', () => {
    expect(filesSeenFrom(rootSource, builds)).toEqual([rootSource]);
  });
});
