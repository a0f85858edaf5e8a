// Bundled into dist/ and run there by esbuild.mjs, with a bundle and that bundle's arguments.
// V8 compiles a function when it is first called, so the bytecode is taken after a run.
import { renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { bytecodeFileOf, compile, launch } from '../server/src/launcher/bundle';

process.argv.splice(1, 1);
const bundle = path.resolve(process.argv[1] ?? '');
const script = compile(bundle);

process.on('exit', () => {
  // A command that starts meanwhile must not see half a file.
  const draft = `${bundle}.${process.pid}`;
  writeFileSync(draft, script.createCachedData());
  renameSync(draft, bytecodeFileOf(bundle));
  // The examples have faults on purpose.
  process.exitCode = 0;
});
launch(bundle, script);
