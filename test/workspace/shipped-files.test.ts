import { expect, test } from 'vitest';
import { trackedButIgnoredIn } from '../../server/src/workspace/git/tracked-files';
import { pathBelow } from '../../server/src/workspace/paths';
import { walk } from '../../server/src/workspace/walk';
import { gitRepository } from '../schemas/git-repository';
import { scratch, writeFiles } from './scratch';

const scan = (folder: string) =>
  walk(folder, { includeTests: false, recursive: true, trackedIn: trackedButIgnoredIn }).files.map((file) =>
    pathBelow(folder, file),
  );

test('a tracked file is read although .gitignore matches it', () => {
  const folder = gitRepository({ 'application.yml': '', 'config/a.yml': '' });
  writeFiles(folder, { '.gitignore': 'application*.yml\nconfig/', 'application-local.yml': '', 'config/b.yml': '' });
  expect(scan(folder)).toEqual(['application.yml', 'config/a.yml']);
});

test('a test project is known by what it refers to', () => {
  const project = (sdk: string) =>
    `<Project Sdk="${sdk}"><ItemGroup><PackageReference Include="Microsoft.NET.Test.Sdk" /></ItemGroup></Project>`;
  const folder = scratch({
    'Checks/Checks.csproj': project('Microsoft.NET.Sdk'),
    'Checks/A.cs': '',
    'Web/Web.csproj': project('Microsoft.NET.Sdk.Web'),
    'orders/src/it/java/A.java': '',
    'orders/src/main/java/it/A.java': '',
  });
  expect(scan(folder)).toEqual(['Web/Web.csproj', 'orders/src/main/java/it/A.java']);
});
