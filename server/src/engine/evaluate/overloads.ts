import type { Argument, FunctionDecl, Parameter } from '../../ir/ir';
import { roleOfType } from '../library/table';
import { isNull, optionsOf, type Value } from '../values';
import type { Evaluator } from './evaluator';

export const isNamed = (arg: Argument | undefined): boolean => arg?.name !== undefined || arg?.isNamedSpread === true;

/** The position of the argument that each parameter takes, or -1. */
export function positionsOf(fn: FunctionDecl, count: number, syntax: readonly Argument[] = []): number[] {
  const trailing = syntax.findIndex(({ isTrailing }) => isTrailing);
  return fn.params.map((param, position) => {
    if (trailing >= 0 && position === fn.params.length - 1) return trailing;
    if (position === trailing) return -1;
    const named = syntax.findIndex((arg) => arg.name === param.name);
    if (named >= 0) return named;
    const isByName = param.isNamedRest === true || fn.params.slice(0, position).some((each) => each.isRest);
    return position < count && !isNamed(syntax[position]) && !isByName ? position : -1;
  });
}

function fitOf(ev: Evaluator, fn: FunctionDecl, { type }: Parameter, argument: Value): number {
  const value = optionsOf(argument).find((option) => !isNull(option));
  if (!type || !value || fn.typeParams.includes(type.name) || fn.owner?.typeParams.includes(type.name)) return 0;
  const role = roleOfType(ev.dialect.library, type);
  if (value.kind === 'literal') return ev.dialect.accepts(type, value.value) ? 1 : -2;
  if (value.kind === 'closure') return role === 'delegate' ? 1 + closureFit(ev, type, value.fns[0]) : -1;
  if (value.kind !== 'object') return 0;
  if (value.collection) return role === 'list' || role === 'map' || role === 'queue' ? 1 : -2;
  if (!value.type) return 0;
  return ev.index.ancestors(value.type, value.decl).some((each) => each.type.name === type.name) ? 2 : -1;
}

function closureFit(
  ev: Evaluator,
  delegate: NonNullable<Parameter['type']>,
  closure: FunctionDecl | undefined,
): number {
  const { library } = ev.dialect;
  const wantsTask = roleOfType(library, library.resultOf(delegate)) === 'task';
  const givesTask = closure?.isAsync === true || roleOfType(library, closure?.returns) === 'task';
  return wantsTask === givesTask ? 0.5 : 0;
}

/** A signature without a body, for which a type further down has one. */
const isImplemented = (signature: FunctionDecl, fns: readonly FunctionDecl[]): boolean =>
  !signature.body &&
  fns
    .slice(0, fns.indexOf(signature))
    .some((fn) => fn.body && fn.owner !== signature.owner && hasSameParameters(fn, signature));

const hasSameParameters = (fn: FunctionDecl, { params, owner, typeParams }: FunctionDecl): boolean =>
  fn.params.length === params.length &&
  params.every(
    ({ type }, position) =>
      type?.name === fn.params[position]?.type?.name ||
      [...typeParams, ...(owner?.typeParams ?? [])].includes(type?.name ?? ''),
  );

/** `AddKafka(this services, IConfiguration settings)` is not the `AddKafka` that is given a lambda. */
function refusesClosure(ev: Evaluator, fn: FunctionDecl, { type }: Parameter, argument: Value | undefined): boolean {
  if (!fn.isExtension || !type || argument?.kind !== 'closure' || fn.typeParams.includes(type.name)) return false;
  const kind = ev.index.resolve(type, fn.at.file)?.kind;
  return kind ? kind === 'class' : /^(?:string$|I[A-Z][a-z])/.test(type.name);
}

export function chooseOverload(
  ev: Evaluator,
  fns: readonly FunctionDecl[],
  args: readonly Value[],
  syntax?: readonly Argument[],
): FunctionDecl | undefined {
  if (ev.dialect.isDynamic) return fns[0];
  let best: { fn: FunctionDecl; score: number } | undefined;
  for (const fn of fns.length > 1 ? fns.filter((each) => !isImplemented(each, fns)) : fns) {
    const positions = positionsOf(fn, args.length, syntax);
    const hasRoom = args.length <= fn.params.length || fn.params.some((param) => param.isRest);
    const isCovered = fn.params.every((param, index) => positions[index] !== -1 || (param.fallback ?? param.isRest));
    if (!hasRoom || !isCovered) continue;
    if (fn.params.some((param, index) => refusesClosure(ev, fn, param, args[positions[index] ?? -1]))) continue;
    if (fns.length === 1) return fn;
    const fits = fn.params.map((param, index) => {
      const argument = args[positions[index] ?? -1];
      return argument ? fitOf(ev, fn, param, argument) : -0.01;
    });
    // An overload that calls its own name means another one.
    const isRunning = ev.frame.fn === fn;
    const score = fits.reduce((sum, fit) => sum + fit, isRunning ? -1 : 0);
    if (!best || score > best.score) best = { fn, score };
  }
  return best?.fn;
}
