// Vitest's own loader transforms the server's thousand files one by one, and turns each use of an imported name into a
// call of a getter. So esbuild compiles them all at once, and the tests import the result as Node's own ES modules.
import { build, type Plugin as EsbuildPlugin } from 'esbuild';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vitest/config';

const root = path.resolve(import.meta.dirname, '../..');
const sources = path.join(root, 'server', 'src');
/** Vitest leaves what lies in node_modules to Node. */
const compiled = path.join(root, 'node_modules', '.cache', 'oncewise-server');

/** If an import names a module of the server, the import that would name it after compiling. */
function afterCompiling(folder: string, specifier: string): string | undefined {
  const target = path.resolve(folder, specifier);
  if (!specifier.startsWith('.') || !target.startsWith(sources + path.sep)) return undefined;
  return existsSync(`${target}.ts`) ? `${specifier}.mjs` : `${specifier}/index.mjs`;
}

/** One output for each source, so that modules start in the order in which they are imported. */
const keepImports: EsbuildPlugin = {
  name: 'keep-imports',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, resolveDir, path: specifier }) => {
      const output = kind !== 'entry-point' && afterCompiling(resolveDir, specifier);
      return output ? { path: output, external: true } : undefined;
    });
  },
};

async function compile(): Promise<void> {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['server/src/**/*.ts'],
    outbase: sources,
    outdir: compiled,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    packages: 'external',
    plugins: [keepImports],
    platform: 'node',
    target: 'node20',
    format: 'esm',
    sourcemap: 'inline',
    sourcesContent: false,
    // The server looks for its grammars, pages and workers beside its bundle.
    define: { __dirname: JSON.stringify(path.join(root, 'dist')) },
    write: false,
  });
  for (const { path: file, text } of outputFiles) {
    // Another run may be reading the file.
    if (existsSync(file) && readFileSync(file, 'utf8') === text) continue;
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}

/** The projects of one run share it. */
let firstCompile: Promise<void> | undefined;

export const compiledServer = (): Plugin => ({
  name: 'compiled-server',
  enforce: 'pre',
  config: () => ({ test: { forceRerunTriggers: ['**/server/src/**'] } }),
  // This comes before any global set-up, which may import the server too.
  // eslint-disable-next-line @typescript-eslint/no-misused-promises -- Vitest awaits it, though its type says void.
  async configureVitest({ project }) {
    project.onTestsRerun(compile);
    await (firstCompile ??= compile());
  },
  resolveId(specifier, importer = '') {
    const folder = path.dirname(importer);
    const output = afterCompiling(folder, specifier);
    return (
      output && path.join(compiled, path.relative(sources, path.resolve(folder, output))).replaceAll(path.sep, '/')
    );
  },
});
