import { workspace, type Uri } from 'vscode';
import { decode } from '../../server/src/workspace/disk';

const pattern =
  '**/{*.csproj,pom.xml,build.gradle,build.gradle.kts,libs.versions.toml,package.json,go.mod,pyproject.toml,Pipfile,requirements*.txt}';
const MAX_BUILD_FILES = 200;

export interface BuildFile {
  readonly uri: Uri;
  readonly text: string;
}

/** A cheap look at the workspace's dependencies, which needs no server. */
export async function readBuildFiles(): Promise<BuildFile[]> {
  const files = await workspace.findFiles(pattern, '**/node_modules/**', MAX_BUILD_FILES);
  return Promise.all(
    files.map(async (uri) => ({ uri, text: await workspace.fs.readFile(uri).then(decode, () => '') })),
  );
}
