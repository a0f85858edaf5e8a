import type { Module, TypeDecl } from '../../ir/ir';
import { functionsOf } from '../../ir/walk';
import type { DeclaredHandler } from '../../report/declared-handler';

/** A guess at what marks the handlers of a file that was not analysed, to start its entry in `.oncewise.json` with. */

const handling = /handl|consum|listen|subscrib|process|receiv|agent|incoming|^on/i;

function methodOf({ methods }: TypeDecl): string | undefined {
  const taking = methods.filter(
    ({ isConstructor, isStatic, params }) => !isConstructor && !isStatic && params.length > 0,
  );
  return (taking.find(({ name }) => handling.test(name)) ?? taking[0])?.name;
}

/** `library` is the namespace or the module that Oncewise has no model of. */
export function handlerEntryFor(module: Module | undefined, library: string): DeclaredHandler | undefined {
  if (!module) return undefined;
  const qualified = (name: string) => {
    const from = module.imports?.find(({ local }) => local === name)?.from;
    if (from !== undefined) return from.startsWith(library) || library.startsWith(from) ? `${from}.${name}` : undefined;
    // After `using Acme.Kafka`, and for `@app.agent`, only the name tells.
    const isOwn = module.types.some((type) => type.name === name);
    return handling.test(name) && !isOwn ? (module.imports ? name : `${library}.${name}`) : undefined;
  };
  const byBase = module.types.flatMap((type) =>
    type.bases.flatMap(({ name }) => {
      const [base, method] = [qualified(name), methodOf(type)];
      return base && method ? { implements: base, method } : [];
    }),
  );
  const byAnnotation = functionsOf(module)
    .flatMap(({ annotations = [] }) => annotations)
    .flatMap(({ name }) => qualified(name) ?? []);
  return byBase[0] ?? (byAnnotation[0] === undefined ? undefined : { annotation: byAnnotation[0] });
}
