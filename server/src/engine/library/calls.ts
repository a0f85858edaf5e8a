import { combinatorModels } from '../concurrency/combinators';
import { poolModels } from '../concurrency/pools';
import { signalModels } from '../concurrency/signals';
import { isResultUnread, waitModels } from '../concurrency/waits';
import type { CallBehaviour } from '../../report/declared-call';
import type { Evaluator } from '../evaluate/evaluator';
import type { Call } from '../extension';
import { derivedTaint, hasContent, taintOf } from '../taint';
import { lineagesOf, objectsIn, primitiveOf, type Value } from '../values';
import { accountingForCallbacks, pollPassedThrough } from './callbacks';
import { collectionModels, type Model } from './collection-calls';
import { gatheringModels } from './gathering';
import { doubtingUnrunQuery } from './laziness';
import { doubtIfMayWait } from './possible-waits';
import { isObserver, namesOf, rowsFor, writingVerbs, type CallRole, type LibraryTable, type ValueRole } from './table';
import { taskModels } from './tasks';
import { textModels } from './texts';
import { closuresIn } from '../contents';
import { isAsync, operands, unseenCall } from './unseen-calls';
import { computed, log, valueModels } from './value-calls';

/** Calls into code that cannot be followed: modelled where the library table knows them, else taken as work. */

/** Inside a class such as `OrderMetrics`, an outside call that is not seen to be a write only measures. */
const isInObserver = ({ dialect, frame }: Evaluator, { name, isOfValue }: Call): boolean =>
  frame.owner !== undefined && isObserver(dialect.library, frame.owner.name) && !isOfValue && !writingVerbs.test(name);

function onlyObserves(library: LibraryTable, { isOfValue, receiver, declared }: Call): boolean {
  const names = namesOf(receiver);
  const makesLogs = (name: string) => library.logMakers?.test(name) === true;
  return (
    names.some((name) => makesLogs(name) || (!isOfValue && isObserver(library, name))) ||
    declared?.annotations?.some(({ name }) => makesLogs(name)) === true
  );
}

/** Whether a named constant is among the values, alone or as one of several flags. */
const isGiven = (values: readonly Value[], constant: RegExp): boolean =>
  objectsIn(values).some(({ path, name = '', inputs = [] }) =>
    path ? constant.test(name) : !name && isGiven(inputs, constant),
  );

const isFalse = ({ args, syntax }: Call, keyword: string): boolean =>
  primitiveOf(args[syntax.findIndex(({ name }) => name === keyword)]) === false;

/** `inventory.Release(order)` is work, whatever `Release` means on a lock or a pool. */
const isGivenItem = ({ receiver, args }: Call): boolean =>
  hasContent(derivedTaint(args)) &&
  !taintOf(receiver) &&
  !lineagesOf(receiver).some(({ type, name }) => /lock|mutex|semaphore|pool|limiter/i.test(`${type?.name} ${name}`));

const models: Record<CallRole, Model | (typeof valueModels)[ValueRole]> = {
  ...collectionModels,
  ...gatheringModels,
  ...taskModels,
  ...textModels,
  ...valueModels,
  ...poolModels,
  ...signalModels,
  ...waitModels,
  ...combinatorModels,
};

export const callLibrary = (ev: Evaluator, call: Call): Value =>
  accountingForCallbacks(ev, call, () => doubtingUnrunQuery(ev, call, () => callByRows(ev, call)));

const declaredRoles = {
  'runs-callback': 'runsCallback',
  'starts-callback': 'startsCallback',
  observes: 'log',
} as const;

/** An overload that takes no callback is an ordinary call, which waits for tasks or does not. */
function callAsDeclared(ev: Evaluator, call: Call, behaviour: CallBehaviour): Value {
  const role = behaviour === 'waits' ? undefined : declaredRoles[behaviour];
  return (
    (role && valueModels[role](ev, call, { role, name: /^/ })) ?? unseenCall(ev, call, derivedTaint(operands(call)))
  );
}

function callByRows(ev: Evaluator, call: Call): Value {
  const { library } = ev.dialect;
  const behaviour = ev.ask((each) => each.behaviourOf?.(call, ev));
  if (behaviour) return callAsDeclared(ev, call, behaviour);
  if (onlyObserves(library, call)) return log(ev, call);
  const named = rowsFor(library.calls, call.name, call.receiver);
  // A function value's name is the user's own, so only its package says what it is: `const limit = pLimit(8)`.
  const rows = call.isOfValue ? named.filter(({ from }) => from) : named;
  for (const row of rows) {
    if ((row.given && !isGiven(call.args, row.given)) || (row.ifDropped && call.use !== 'dropped')) continue;
    if ((row.ifFalse && !isFalse(call, row.ifFalse)) || (row.ifUnread && !isResultUnread(ev, call))) continue;
    if (row.unlessGivenItem && isGivenItem(call)) continue;
    const result =
      row.ifUsed && (call.use !== 'used' || isAsync(ev, call)) ? undefined : models[row.role](ev, call, row);
    if (result) return result;
  }
  const ownTaint = taintOf(call.receiver);
  const isDerivation = ownTaint && call.use === 'used' && !isAsync(ev, call) && !hasContent(derivedTaint(call.args));
  if (isDerivation) doubtIfMayWait(ev, call);
  if (isDerivation || (ownTaint && call.isImplicit)) return computed(call);
  return isInObserver(ev, call) && closuresIn(call.args).length === 0
    ? log(ev, call)
    : (pollPassedThrough(ev, call) ?? unseenCall(ev, call, derivedTaint(operands(call))));
}
