import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Script } from 'node:vm';

/**
 * Loads a bundle with the bytecode that the build has left beside it. Compiling three megabytes of source would else take
 * a third of a small check. Nothing is written at run time, and under any other Node the source is compiled as usual.
 */

/** V8 checks only its own version and the length of the source, so the name says the rest. */
export const bytecodeFileOf = (bundle: string): string =>
  `${bundle}.${process.version}-${process.platform}-${process.arch}.bytecode`;

export function compile(bundle: string): Script {
  const bytecode = bytecodeFileOf(bundle);
  return new Script(`(function (module, require, __filename, __dirname) {${readFileSync(bundle, 'utf8')}\n})`, {
    filename: bundle,
    cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
  });
}

export function launch(bundle: string, script = compile(bundle)): void {
  const main = script.runInThisContext() as (
    module: object,
    require: NodeJS.Require,
    file: string,
    folder: string,
  ) => void;
  // A bundle whose entry exports anything, even a type, assigns `module.exports`.
  main({ exports: {} }, createRequire(bundle), bundle, path.dirname(bundle));
}
