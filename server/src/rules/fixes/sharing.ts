import type { FunctionDecl } from '../../ir/ir';
import { memoizeWeak } from '../../support/memo';
import type { Consumer } from '../../kafka/consumer/consumer';
import type { ApplicationFacts } from '../facts';

const filesOnTheWay = memoizeWeak((consumers: readonly Consumer[]): ReadonlySet<string> => {
  const callContexts = new Set(
    consumers.flatMap(({ loop }) => loop.events.flatMap(({ callContext }) => callContext.chain)),
  );
  return new Set([...callContexts].flatMap(({ fn, at }) => [fn?.at.file ?? [], at?.file ?? []].flat()));
});

/**
 * Whether code that no consumer runs seems to call a function too, such as a web request's. A fix must not make that
 * code fail or wait. It goes by a search of the text, so that no file is parsed for a fix that nobody may ask for.
 */
export function isCalledElsewhere({ application: { index }, consumers }: ApplicationFacts, fn: FunctionDecl): boolean {
  if (!fn.name) return false;
  const owners = fn.owner && [fn.owner.name, ...fn.owner.bases.map(({ name }) => name)];
  return index
    .filesWith(`${owners ? '.' : ''}${fn.name}(`)
    .some(
      (file) => !filesOnTheWay(consumers).has(file) && (owners?.some((name) => index.modules.has(file, name)) ?? true),
    );
}
