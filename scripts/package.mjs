// Builds the extension, and packs it as oncewise.vsix. Any arguments go to `vsce package`.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
process.chdir(`${import.meta.dirname}/..`);

const given = process.argv.slice(2);
const folder = 'dist/pages';

const tour = `To see it at work, run **Oncewise: Open an Example Fault** from the Command Palette. **Oncewise: Open the Manual**
has the pictures.
`;

const documentation = `## Documentation

It is all in the extension, and works offline. Run these from the Command Palette:

| Command | Opens |
| - | - |
| **Oncewise: Open the Manual** | The editor, the command line, configuration, rules, clients and limits |
| **Oncewise: Open the Lesson** | A course on delivery guarantees, duplicates, transactions and schema changes |
| **Welcome: Open Walkthrough** | A tour in five steps |
`;

const withoutLinks = (markdown) =>
  markdown
    .replace(/^## Documentation\n[^]*?(?=\n## )/m, documentation)
    .replace(/^!\[.*\]\(.*\)\n/m, tour)
    .replace(/\[([^\]]*)\]\((?!https:)[^)]*\)/g, '$1');

/**
 * The extension's page in VS Code shows only links and pictures that are on the web. Given the project's address, vsce
 * points them there. Without one, the page gets copies that name the commands which open the packed manual.
 * Gives the options that select those.
 */
function writePlainPages() {
  mkdirSync(folder, { recursive: true });
  for (const name of ['README.md', 'CHANGELOG.md'])
    writeFileSync(`${folder}/${name}`, withoutLinks(readFileSync(name, 'utf8')));
  const ignored = readFileSync('.vscodeignore', 'utf8').replace(/^!(?=README|CHANGELOG)/gm, `!${folder}/`);
  writeFileSync(`${folder}/ignore`, ignored);
  return [
    ...['--readme-path', `${folder}/README.md`, '--changelog-path', `${folder}/CHANGELOG.md`],
    ...['--ignoreFile', `${folder}/ignore`],
  ];
}

// What an earlier build has left behind would be packed too.
rmSync('dist', { recursive: true, force: true });
await import('../esbuild.mjs');

const hasAddress = 'repository' in require('../package.json') || given.some((each) => /^--baseContentUrl/.test(each));
const options = ['--no-dependencies', '--allow-missing-repository', '--out', 'oncewise.vsix'];
try {
  options.push(...(hasAddress ? [] : writePlainPages()), ...given);
  execFileSync(process.execPath, [require.resolve('@vscode/vsce/vsce'), 'package', ...options], { stdio: 'inherit' });
} finally {
  rmSync(folder, { recursive: true, force: true });
}
