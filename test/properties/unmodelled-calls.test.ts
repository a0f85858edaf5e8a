// An unmodelled call in place of a known start or wait may cost a verdict, but must never change it.
import { expect, test } from 'vitest';
import type { Node } from 'web-tree-sitter';
import { languageOf } from '../../server/src/frontends/languages';
import { ParsedFiles } from '../../server/src/frontends/parsed-files';
import { anyOf } from '../../server/src/engine/library/table';
import { analyse, locateWasm, pathOf, sourcesOf, type Files } from '../support/analyse';
import { caseFolders, casesOf } from '../support/cases';

/** Starts that take a callback, and waits that take tasks, as the cases write them. */
const startsAndWaits = anyOf(
  'Task\\.(Run|WhenAll|WhenAny|WaitAll) Task\\.Factory\\.StartNew ThreadPool\\.QueueUserWorkItem Parallel\\.ForEach(Async)? ' +
    'CompletableFuture\\.(runAsync|supplyAsync|allOf|anyOf) [\\w.]+\\.(submit|invokeAll|Go|Submit) (pool|executor)\\.execute ' +
    'Promise\\.(all|allSettled|race|any) setImmediate queueMicrotask process\\.nextTick ' +
    'asyncio\\.(gather|create_task|wait|wait_for|to_thread) (futures\\.)?(wait|as_completed)',
);

/** `orders.submit(record.value())` is given only data, and the property is about callbacks and tasks. */
const isGivenOnlyData = (args: readonly Node[]) => args.every(({ text }) => /^\w+\.(key|value)\(\)$/.test(text));

const callTypes = ['call', 'call_expression', 'invocation_expression', 'method_invocation'];

/** Each way to replace one such call's callee, with the line that it is on. */
async function variantsOf(files: Files): Promise<{ place: string; files: Files }[]> {
  const variants = [];
  const parsed = new ParsedFiles(sourcesOf(files), locateWasm);
  for (const [name, text] of Object.entries(files)) {
    const language = languageOf(name);
    if (language) await parsed.loadGrammars(language);
    for (const call of parsed.syntax(pathOf(name))?.root.descendantsOfType(callTypes) ?? []) {
      const { startIndex: end = 0, namedChildren: args = [] } = call.childForFieldName('arguments') ?? {};
      const callee = text.slice(call.startIndex, end);
      if (!startsAndWaits.test(callee) || isGivenOnlyData(args)) continue;
      const changed = `${text.slice(0, call.startIndex)}acme.arrange${text.slice(end)}`;
      variants.push({ place: `${name}:${call.startPosition.row + 1}`, files: { ...files, [name]: changed } });
    }
  }
  return variants;
}

const modesOf = async (files: Files) => (await analyse(files)).verdicts.map(({ mode }) => mode);

test('an unmodelled start or wait gives the same mode, or unknown', async () => {
  const changes: string[] = [];
  let tried = 0;
  for (const { name, files } of caseFolders.flatMap(casesOf)) {
    const variants = await variantsOf(files);
    const before = variants.length > 0 ? await modesOf(files) : [];
    for (const variant of before.includes('unknown') ? [] : variants) {
      tried++;
      const other = (await modesOf(variant.files)).filter((mode) => mode !== 'unknown' && !before.includes(mode));
      if (other.length > 0) changes.push(`${name} at ${variant.place}: ${before.join()} became ${other.join()}`);
    }
  }
  expect(changes).toEqual([]);
  expect(tried).toBeGreaterThan(100);
});
