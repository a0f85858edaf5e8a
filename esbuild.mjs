// Builds dist/: the extension, the command line, the language server, and the files that they read at run time.
import { build } from 'esbuild';
import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { noticesFor } from './scripts/notices.mjs';

const require = createRequire(import.meta.url);
process.chdir(import.meta.dirname);

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  logLevel: 'warning',
  metafile: true,
  // jsonc-parser's `main` is a UMD file that cannot be bundled.
  mainFields: ['module', 'main'],
  // Identifiers stay, so that a stack trace in a bug report can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  // `import()` becomes a deferred `require`, which spares starting Node's ES module loader.
  supported: { 'dynamic-import': false },
  // Its ES module declares a `require` of its own, which would hide the one that `import()` becomes.
  alias: { 'web-tree-sitter': require.resolve('web-tree-sitter') },
};

/** The topic map and the report run in a browser. */
const page = { ...common, platform: 'browser', target: 'es2022', format: 'iife' };

/** Keeps the language server out of cli.js, so that `check` does not pay for parsing it. */
const separateServer = {
  name: 'separate-server',
  setup(bundler) {
    bundler.onResolve({ filter: /\/lsp\/server$/ }, () => ({ path: './server.js', external: true }));
  },
};

/** Gives the files that it copied. */
async function writeAssets() {
  const script = `./dist/write-assets-${process.pid}.cjs`;
  await build({ ...common, entryPoints: ['scripts/write-assets.ts'], outfile: script });
  try {
    return require(script).wasmFiles;
  } finally {
    rmSync(script);
  }
}

const [copied, ...bundles] = await Promise.all([
  writeAssets(),
  build({ ...common, entryPoints: ['client/src/extension.ts'], outfile: 'dist/extension.js', external: ['vscode'] }),
  build({ ...common, entryPoints: ['server/src/cli/main.ts'], outfile: 'dist/cli.js', plugins: [separateServer] }),
  build({ ...common, entryPoints: ['server/src/lsp/server.ts'], outfile: 'dist/server.js' }),
  build({ ...common, entryPoints: ['server/src/lsp/threads/worker.ts'], outfile: 'dist/server-worker.js' }),
  build({ ...common, entryPoints: ['server/src/topics/picture/layout-worker.ts'], outfile: 'dist/layout-worker.js' }),
  build({ ...page, entryPoints: ['client/webview/topic-map.ts', 'client/webview/topic-map.css'], outdir: 'dist' }),
  build({ ...page, entryPoints: ['client/webview/report.ts', 'client/webview/report.css'], outdir: 'dist' }),
]);

const bundled = bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync('dist/third-party-notices.txt', noticesFor([...bundled, ...copied]));
