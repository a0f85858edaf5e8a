import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import type { FunctionDecl } from '../../ir/ir';
import { functionsOf } from '../../ir/walk';
import { objectsOf, type Closure, type Value } from '../../engine/values';
import { oneOf } from '../../engine/choices';

/** A function that is declared under `//go:build prod` and again under `!prod`. Only the build command says which runs. */

const CONSTRAINT = '//go:build ';

/** Those whose variants are being called just now. */
const inProgress = new WeakSet<FunctionDecl>();

function variantsOf({ index, dialect }: Evaluator, fn: FunctionDecl): FunctionDecl[] {
  const { modules, application } = index;
  if (!fn.name || !modules.has(fn.at.file, CONSTRAINT)) return [];
  return (dialect.modules?.siblings?.(fn.at.file, application) ?? [])
    .filter((file) => modules.has(file, CONSTRAINT) && modules.has(file, fn.name))
    .flatMap((file) => modules.module(file) ?? [])
    .flatMap(functionsOf)
    .filter(({ name, owner }) => name === fn.name && owner?.name === fn.owner?.name);
}

export function callVariants(fn: FunctionDecl, call: Call, ev: Evaluator): Value | undefined {
  const all = inProgress.has(fn) ? [] : [fn, ...variantsOf(ev, fn)];
  if (all.length < 2) return undefined;
  const self = fn.owner && objectsOf(call.receiver)[0];
  const closures = all.map((each): Closure => ({ kind: 'closure', fns: [each], self }));
  for (const each of all) inProgress.add(each);
  try {
    return ev.callValue(oneOf(closures, true), call);
  } finally {
    for (const each of all) inProgress.delete(each);
  }
}
