// What the names of files and folders say about a project.

const dotnetProject = /\.(cs|fs|vb)proj$/;
const otherBuildFile =
  /\.slnx?$|^(pom\.xml|(build|settings)\.gradle(\.kts)?|package\.json|go\.(mod|work)|pyproject\.toml|setup\.py)$/;

export const isBuildFile = (name: string): boolean => dotnetProject.test(name) || otherBuildFile.test(name);

/** `out` and `target` are also common package names, and `bin` holds scripts, so the neighbours decide. */
export function isBuildOutput(folder: string, siblings: readonly string[], isAtTop: boolean): boolean {
  if (/\/(\.[^/]+|node_modules|obj|bin\/(Debug|Release)|__pycache__|site-packages|venv)$/.test(folder)) return true;
  if (folder.endsWith('/bin')) return siblings.some((name) => dotnetProject.test(name));
  return /\/(build|dist|out|target|vendor)$/.test(folder) && (isAtTop || siblings.some(isBuildFile));
}

/** Below `src`, Maven and Gradle keep each further kind of test in a folder of its own. */
export const isTestFolder = (name: string, parent?: string): boolean =>
  /^(tests?|__tests__|__mocks__|testdata)$|[._-]tests?$/i.test(name) ||
  /[a-z]Tests$|^integrationTest$/.test(name) ||
  (parent === 'src' &&
    /^(?:it|e2e|i(?:nt)?[Tt]est|testFixtures|(?:functional|component|acceptance|contract|e2e)Test)$/.test(name));

/** For the languages that keep tests beside the code. */
export const isTestFile = (name: string): boolean =>
  /_test\.(go|py)$|^(test_.*|conftest)\.py$|\.(test|(e2e-)?spec)\.[cm]?[jt]sx?$/.test(name);
