import { functionsUsing } from '../../index/callers';
import type { Evaluator } from '../../engine/evaluate/evaluator';
import { handlersOf, isOfUnknownClass } from '../../engine/evaluate/message-handlers';
import { wrapIn } from '../../engine/evaluate/wrappers';
import type { Call } from '../../engine/extension';
import { nodesIn } from '../../ir/walk';
import { anyOf, namesOf } from '../../engine/library/table';
import { hasContent, taintOf } from '../../engine/taint';
import { Obj, objectsOf, type Closure, type Value } from '../../engine/values';
import { memoizeWeak } from '../../support/memo';
import { oneOf } from '../../engine/choices';

/** MediatR, and the libraries that copy its interfaces. */

const mediators = anyOf('I?Mediator ISender IPublisher');
const contracts = new Map([
  ['Send', ['IRequestHandler', 'ICommandHandler', 'IQueryHandler']],
  ['Publish', ['INotificationHandler']],
]);
const BEHAVIOUR = 'IPipelineBehavior';
const registering = ['AddOpenBehavior', 'AddOpenBehaviors', 'AddBehavior', 'AddTransient', 'AddScoped', 'AddSingleton'];

/** Behaviours are not found by a scan. These are the types that registrations name, in their order. */
const registeredTypesOf = memoizeWeak(({ index }: Evaluator): string[] =>
  index
    .filesWith('Behavior')
    .flatMap((file) => functionsUsing(index, file, registering))
    .flatMap((fn) => nodesIn(fn.body?.()))
    .flatMap((node) => (node.kind === 'type' ? [node.type] : node.kind === 'member' ? (node.typeArgs ?? []) : []))
    .map(({ name }) => name),
);

/** `where TRequest : IOptional` keeps a behaviour from the requests that lack this interface of the workspace. */
function mayTake({ index }: Evaluator, { self }: Closure, request: Value): boolean {
  const behaviour = self?.decl;
  const needed = behaviour?.constraints?.flatMap((type) => index.resolve(type, behaviour.at.file) ?? []) ?? [];
  const fits = ({ decl, home }: Obj) => !decl || !home || needed.every((each) => index.lineage(decl).includes(each));
  return needed.length === 0 || objectsOf(request).some(fits);
}

function behavioursOf(ev: Evaluator, request: Value): Closure[] {
  const all = handlersOf(ev, { name: BEHAVIOUR, method: 'Handle' }, request);
  const placeOf = ({ self }: Closure) => registeredTypesOf(ev).indexOf(self?.decl?.name ?? '');
  return all.filter((each) => placeOf(each) >= 0 && mayTake(ev, each, request)).sort((a, b) => placeOf(a) - placeOf(b));
}

export function callMediator(call: Call, ev: Evaluator): Value | undefined {
  const { name, at, args } = call;
  const [message, token = new Obj({ at })] = args;
  const names = contracts.get(name);
  if (!names || !message || !hasContent(taintOf(message))) return undefined;
  if (!namesOf(call.receiver).some((type) => mediators.test(type))) return undefined;
  const handlers = names.flatMap((contract) => handlersOf(ev, { name: contract, method: 'Handle' }, message));
  if (handlers.length === 0) return undefined;

  const handle = () =>
    ev.callValue(oneOf(handlers, isOfUnknownClass(ev, message)), { ...call, args: [message, token], syntax: [] });
  const around = (inner: () => Value, behaviour: Closure) => () => {
    // The token and the delegate changed places in MediatR 11.
    const argumentsWith = (proceed: () => Value) =>
      (behaviour.fns[0]?.params ?? []).map(({ type }, position) => {
        const isToken = type?.name === ev.dialect.library.token;
        return position === 0 ? message : isToken ? token : new Obj({ at, native: { call: proceed } });
      });
    return wrapIn(ev, behaviour, at, argumentsWith, inner);
  };
  return (name === 'Send' ? behavioursOf(ev, message) : []).reduceRight(around, handle)();
}
