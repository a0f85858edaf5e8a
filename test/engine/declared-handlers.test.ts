import { expect, test } from 'vitest';
import { parseConfig } from '../../server/src/config/parse-config';
import type { DeclaredHandler } from '../../server/src/report/declared-handler';
import { analyse, type Files } from '../support/analyse';

const csharp = (statement: string): Files => ({
  'OrderHandler.cs': `using Acme.Bus;
public class OrderHandler(IStore store) : IHandler<Order>
{
    public async Task HandleAsync(Order order, CancellationToken token) { ${statement} }
}`,
});
const saving = csharp('await store.SaveAsync(order, token);');
const byInterface = { implements: 'Acme.Bus.IHandler', method: 'HandleAsync' };
const safe = { commits: 'after-handler', onFailure: 'dead-letter' } as const;

async function outcomeOf(files: Files, entry: DeclaredHandler): Promise<string[]> {
  const { verdicts, findings } = await analyse(files, { declaredHandlers: () => [entry] });
  return [...verdicts.map(({ mode }) => mode), ...findings.map(({ rule }) => rule)];
}

test.each<[Partial<DeclaredHandler>, string[]]>([
  [safe, ['at-least-once']],
  [{ ...safe, onFailure: 'retry' }, ['at-least-once']],
  [{ ...safe, onFailure: 'stop' }, ['at-least-once']],
  [{ ...safe, onFailure: 'skip' }, ['no-guarantee', 'failure-skips-record']],
  [{ ...safe, commits: 'before-handler' }, ['at-most-once', 'commit-before-handler']],
  [{}, ['unknown']],
])('a wrapper that is declared as %j gives %j', async (stated, outcome) => {
  expect(await outcomeOf(saving, { ...byInterface, ...stated })).toEqual(outcome);
});

test('the handler itself is still followed', async () => {
  expect(await outcomeOf(csharp('_ = store.SaveAsync(order);'), { ...byInterface, ...safe })).toEqual([
    'at-most-once',
    'unawaited-handler',
  ]);
});

const java = {
  'Orders.java':
    'import com.acme.bus.Consumes;\nclass Orders { Store store; @Consumes("orders") void on(Order order) { store.save(order); } }',
};

test.each<[Files, DeclaredHandler]>([
  [java, { annotation: 'com.acme.bus.Consumes' }],
  [
    {
      'orders.py': 'from acme.bus import consumes, store\n@consumes("orders")\ndef on(order):\n    store.save(order)\n',
    },
    { annotation: 'acme.bus.consumes' },
  ],
  [
    {
      'orders.ts':
        "import { Handler, store } from '@acme/bus';\nexport class Orders implements Handler { async handle(order) { await store.save(order); } }",
    },
    { implements: '@acme/bus.Handler', method: 'handle' },
  ],
])('a handler is found in %j', async (files, entry) => {
  expect(await outcomeOf(files, { ...entry, ...safe })).toEqual(['at-least-once']);
});

test('a namesake from another package is no handler', async () => {
  expect(await outcomeOf(java, { annotation: 'org.other.Consumes', ...safe })).toEqual([]);
});

test('an entry that names no handler is refused', () => {
  const { problems, handlers } = parseConfig('/.oncewise.json', '{ "handlers": [{ "implements": "IHandler" }] }', '/');
  expect(handlers).toEqual([]);
  expect(problems.map(({ message }) => message).join()).toContain('"implements" with "method"');
});
