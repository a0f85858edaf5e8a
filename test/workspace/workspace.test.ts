import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { describe, expect, test } from 'vitest';
import { normalise, pathBelow, resolvePath } from '../../server/src/workspace/paths';
import { projectRootOf } from '../../server/src/workspace/project-root';
import { Texts } from '../../server/src/workspace/texts';
import { Workspace } from '../../server/src/workspace/workspace';
import { repository, scratch, writeFiles } from './scratch';

const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '']));

/** The batches for `paths`, all relative to `root`. */
function select(workspace: Workspace, root: string, ...paths: string[]) {
  const relative = (files: readonly string[]) => files.map((file) => pathBelow(root, file));
  return workspace
    .select(paths.map((path) => resolvePath(root, path)))
    .batches.map(({ sources, targets }) => ({ targets: relative(targets), sees: relative(sources.files()) }));
}

const scan = (root: string, workspace = new Workspace([])) => select(workspace, root, '.')[0]?.targets;

describe('a scan', () => {
  test('honours nested ignore files and their exceptions', () => {
    const root = repository({
      '.gitignore': '*.g.cs\r\ngenerated/\r\n/Top.cs\r\n',
      'app/.gitignore': '!Keep.g.cs\n!generated/\nLocal.cs',
      ...empty('Top.cs', 'Local.cs', 'generated/A.cs', 'app/generated/B.cs'),
      ...empty('app/Top.cs', 'app/Local.cs', 'app/Keep.g.cs', 'app/Drop.g.cs'),
    });
    expect(scan(root)).toEqual(['Local.cs', 'app/Keep.g.cs', 'app/Top.cs', 'app/generated/B.cs']);
  });

  test('skips build output, but not a package that happens to be called out', () => {
    const root = repository(
      empty(
        'app/App.csproj',
        'app/bin/A.cs',
        'app/obj/A.cs',
        'app/out/A.cs',
        'node_modules/x/A.cs',
        'app/ports/out/A.cs',
      ),
    );
    expect(scan(root)).toEqual(['app/App.csproj', 'app/ports/out/A.cs']);
  });

  test('skips test folders unless asked', () => {
    const files = ['App.UnitTests/A.cs', 'Contests/A.cs', 'Shop.Tests/A.cs', 'src/test/A.cs'];
    const root = repository(empty(...files));
    expect(scan(root)).toEqual(['Contests/A.cs']);
    expect(scan(root, new Workspace([], true))).toEqual(files);
  });

  test.skipIf(process.platform === 'win32')('survives a cycle of links and reads a linked file', () => {
    const root = repository(empty('app/A.cs'));
    symlinkSync(root, `${root}/app/up`);
    symlinkSync(`${root}/Loop.cs`, `${root}/Loop.cs`);
    symlinkSync(`${root}/app/A.cs`, `${root}/Linked.cs`);
    expect(scan(root)).toEqual(['Linked.cs', 'app/A.cs']);
  });
});

describe('a named file', () => {
  test('sees its whole repository', () => {
    const root = repository(empty('a/A.cs', 'b/B.cs'));
    expect(select(new Workspace([]), root, 'a/A.cs')).toEqual([{ targets: ['a/A.cs'], sees: ['a/A.cs', 'b/B.cs'] }]);
  });

  test('among tests sees its own test project, which the other files do not', () => {
    const root = repository(empty('A.cs', 'tests/one/One.csproj', 'tests/one/x/T.cs', 'tests/two/Fake.cs'));
    expect(select(new Workspace([]), root, 'A.cs', 'tests/one/x/T.cs')).toEqual([
      { targets: ['A.cs'], sees: ['A.cs'] },
      { targets: ['tests/one/x/T.cs'], sees: ['A.cs', 'tests/one/One.csproj', 'tests/one/x/T.cs'] },
    ]);
  });

  test('without git sees the outermost folder that has a build file', () => {
    const root = scratch(empty('shop/Shop.sln', 'shop/a/A.csproj', 'shop/a/A.cs', 'shop/b/B.cs', 'other/C.cs'));
    expect(select(new Workspace([]), root, 'shop/a/A.cs')[0]?.sees).toEqual([
      'shop/a/A.cs',
      'shop/a/A.csproj',
      'shop/b/B.cs',
    ]);
  });

  test.each([
    ['apart in a bare working folder', [], ['shop/A.cs']],
    ['together in a working folder that has a README', ['README.md'], ['other/B.cs', 'shop/A.cs']],
    ['together in one that has a configuration', ['.oncewise.json'], ['.oncewise.json', 'other/B.cs', 'shop/A.cs']],
  ])('without git sees unpacked repositories %s', (_, atTop, sees) => {
    const root = scratch(empty(...atTop, 'shop/README.md', 'shop/.gitignore', 'shop/A.cs', 'other/B.cs'));
    expect(select(new Workspace([root]), root, 'shop/A.cs')[0]?.sees).toEqual(sees);
  });

  test('without git sees all of the working folder from a folder that is no repository', () => {
    const root = scratch(empty('shop/Shop.csproj', 'shop/A.cs', 'lib/B.cs'));
    expect(select(new Workspace([root]), root, 'shop/A.cs')[0]?.sees).toContain('lib/B.cs');
  });

  test('in no project sees only its neighbours', () => {
    const root = scratch(empty('A.cs', 'B.cs', 'deep/C.cs'));
    expect(select(new Workspace([]), root, 'A.cs')[0]?.sees).toEqual(['A.cs', 'B.cs']);
  });

  test.each([homedir(), tmpdir()])('never makes a project of the home or temporary folder (%#)', (folder) => {
    expect(projectRootOf(resolvePath(folder), [resolvePath(folder)])).toBeUndefined();
  });
});

describe('changes on disk', () => {
  test('the list of files keeps its identity until a file comes or goes', () => {
    const root = repository(empty('a/A.cs'));
    const workspace = new Workspace([root]);
    const files = () => workspace.select([root]).batches[0]?.sources.files();
    const before = files();
    writeFiles(root, { 'a/A.cs': 'class A {}', '.gitignore': '*.log' });
    workspace.noteChange(`${root}/a/A.cs`);
    workspace.noteChange(`${root}/.gitignore`);
    expect(files()).toBe(before);

    writeFiles(root, empty('B.cs'));
    expect(workspace.noteChange(`${root}/B.cs`)).toBe(true);
    expect(scan(root, workspace)).toEqual(['B.cs', 'a/A.cs']);

    renameSync(`${root}/a`, `${root}/c`);
    rmSync(`${root}/B.cs`);
    workspace.noteChange(`${root}/a`);
    expect(scan(root, workspace)).toEqual(['c/A.cs']);
  });

  test('a build writing its output is of no interest', () => {
    const root = repository(empty('A.cs', 'obj/Old.cs'));
    const workspace = new Workspace([root]);
    scan(root, workspace);
    writeFiles(root, empty('obj/New.cs'));
    expect(workspace.noteChange(`${root}/obj/New.cs`)).toBe(false);
  });
});

describe('texts', () => {
  test("the editor's text hides the disk's until the document closes", () => {
    const file = `${scratch({ 'A.cs': '\uFEFFsaved' })}/A.cs`;
    const texts = new Texts();
    texts.open(file, 'typed');
    expect(texts.read(file)).toBe('typed');
    texts.close(file);
    expect(texts.read(file)).toBe('saved');
  });

  test('an unreadable file has a cause', () => {
    const root = scratch(empty('Folder.cs/A.cs'));
    const texts = new Texts();
    const causeOf = (file: string) => texts.read(file) ?? texts.failureOf(file);
    expect(causeOf(`${root}/Gone.cs`)).toBe('no such file or directory');
    expect(causeOf(`${root}/Folder.cs`)).toBe('it is not a regular file');
  });
});

test('a Windows path is spelt as in a URI', () => {
  expect(normalise(String.raw`C:\Shop\Worker.cs`, '\\')).toBe('c:/Shop/Worker.cs');
});
