import type { Call } from '../../engine/extension';
import { anyOf, namesOf } from '../../engine/library/table';
import type { CallContext } from '../../flow/flow';
import type { FunctionDecl } from '../../ir/ir';
import { nodesIn } from '../../ir/walk';
import { memoizeWeak } from '../../support/memo';

/** When `HttpClient.Timeout` is up, a request throws `TaskCanceledException`, though nothing is shutting down. */

const requests = anyOf('(Send|Post|Put|Patch|Delete)(AsJson)?Async');

/** `catch (OperationCanceledException e) { if (e is TaskCanceledException) … }` tells a timeout from a shutdown. */
const expectsTimeout = memoizeWeak((fn: FunctionDecl): boolean =>
  nodesIn(fn.body?.()).some((node) => node.kind === 'is' && node.type.name === 'TaskCanceledException'),
);

/** Another library's client may be built on `HttpClient`. That is taken to be so only where a caller expects it. */
export function cancelsItself({ name, receiver }: Call, { chain }: CallContext): boolean {
  const clients = requests.test(name) ? namesOf(receiver).filter((type) => type.endsWith('Client')) : [];
  return (
    clients.some((type) => type === 'HttpClient') ||
    (clients.length > 0 && chain.some(({ fn }) => fn !== undefined && expectsTimeout(fn)))
  );
}
