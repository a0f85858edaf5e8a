import type { Evaluator } from '../../engine/evaluate/evaluator';
import { derived } from '../../engine/evaluate/operators';
import type { Call } from '../../engine/extension';
import { anyOf, namesOf } from '../../engine/library/table';
import { Obj, objectsOf, type Closure, type Value } from '../../engine/values';
import { closuresIn } from '../../engine/contents';

/** Spring's templates run a callback before they return, and it often only fills in what they then write. */

const callbackMethods = anyOf(
  'doIn[A-Z]\\w* doWith[A-Z]\\w* setValues create(PreparedStatement|Message) prepare execute',
);
const templates = /(?:Template|Operations|MailSender)$/;

function callbackIn(value: Value): Closure | undefined {
  const methods = objectsOf(value).flatMap(({ fields, decl }) => (decl ? [] : [...fields]));
  return closuresIn(methods.flatMap(([name, cell]) => (callbackMethods.test(name) && cell.read()) || []))[0];
}

export function callTemplate(call: Call, ev: Evaluator): Value | undefined {
  const { args, at } = call;
  const owner = args.length > 0 && namesOf(call.receiver).find((name) => templates.test(name));
  if (!owner) return undefined;
  // A lambda is called back by any unseen code, but what it writes into its parameter is not looked at.
  const runsLambdas = owner.endsWith('MailSender') || call.name.startsWith('query');
  const fns = args.map((arg) => callbackIn(arg) ?? (runsLambdas ? closuresIn([arg])[0] : undefined));
  if (!fns.some(Boolean)) return undefined;
  const filled = args.map((arg, position) => {
    const fn = fns[position];
    if (!fn) return arg;
    const given = (fn.fns[0]?.params ?? []).map(({ type, name }) => new Obj({ at, type, name }));
    return derived([ev.callBack(fn, given, at), ...given], at);
  });
  return ev.callLibrary({ ...call, args: filled });
}
