import { allocate } from '../../engine/evaluate/construction';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import type { Call } from '../../engine/extension';
import type { Annotation, FunctionDecl } from '../../ir/ir';
import { literal, Obj, objectsOf, type Closure, type Value } from '../../engine/values';
import { memoizeWeak } from '../../support/memo';
import { closuresIn } from '../../engine/contents';

/** A method decorator of the workspace may put another function in the method's place. */

const undecorated = memoizeWeak((fn: FunctionDecl): FunctionDecl => ({ ...fn, annotations: undefined }));

function applied(ev: Evaluator, { at, expression }: Annotation, method: Closure, name: string): Closure {
  const written = expression?.();
  const isOwn = written && closuresIn([ev.evaluate(written.kind === 'call' ? written.callee : written)]).length > 0;
  const [decorator] = isOwn ? closuresIn([ev.evaluate(written)]) : [];
  if (!decorator) return method;
  // A standard decorator takes `(method, context)`, and an experimental one `(target, key, descriptor)`.
  const isStandard = decorator.fns.every(({ params }) => params.length < 3 && !params.some((param) => param.isRest));
  const descriptor = allocate(ev, undefined, undefined, at);
  ev.writeMember(descriptor, 'value', method, { site: at });
  const args = isStandard ? [method, new Obj({ at })] : [new Obj({ at }), literal(name, at), descriptor];
  const result = ev.callBack(decorator, args, at);
  const held = [...objectsOf(result), descriptor].flatMap((each) => each.field('value')?.read() ?? []);
  const replacement = closuresIn([result, ...held]).find((each) => each !== method);
  return replacement ? { ...replacement, self: method.self } : method;
}

/** Undefined where the decorators leave the method as it is. */
export function callDecorated(fn: FunctionDecl, call: Call, ev: Evaluator): Value | undefined {
  const { annotations = [], at, name } = fn;
  if (annotations.length === 0) return undefined;
  const plain: Closure = { kind: 'closure', fns: [undecorated(fn)], self: objectsOf(call.receiver)[0] };
  const method = ev.earlier(at.file, () =>
    annotations.reduceRight((inner, each) => applied(ev, each, inner, name), plain),
  );
  if (method === plain) return undefined;
  ev.noteEntered(fn);
  if (ev.wanted.has(fn)) ev.wanted.add(undecorated(fn));
  return ev.callValue(method, call);
}
