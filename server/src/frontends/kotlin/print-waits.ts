import type { Node } from 'web-tree-sitter';
import { givesCompletable } from '../java/print-waits';
import type { Layout } from '../layout';
import { extent, type Printed } from '../printing/style';
import { enclosing, partOfType, partsOf, partsOfType } from '../syntax';
import { hasModifier } from './lower-annotations';
import { partsOfCall } from './lower-calls';
import { callTaking, isValueUsed } from './style';

/** Edits that make code wait for a future or a coroutine, or run in place what it handed to another thread. */

const inlined = /^(?:forEach(?:Indexed)?|let|run|also|apply|with|use|repeat|runCatching)$/;
const suspending = /^(?:launch|async|runBlocking|withContext|(?:coroutine|supervisor)Scope|collect)$/;

function maySuspend(node: Node): boolean {
  const around = enclosing(node.parent, ({ type }) =>
    /^(?:lambda_literal|function_declaration|anonymous_function)$/.test(type),
  );
  const call = around?.type === 'lambda_literal' ? callTaking(around) : undefined;
  const name = call ? partsOfCall(call).name : '';
  return call && inlined.test(name) ? maySuspend(call) : suspending.test(name) || hasModifier(around, 'suspend');
}

/** `join()` would hide a coroutine's failure, so the lambda runs under a builder that waits and throws. */
function inPlace(layout: Layout, call: Node): Printed {
  const { name, list, trailing } = partsOfCall(call);
  const isCoroutine = name === 'launch' || name === 'async';
  if (!trailing || !(isCoroutine || name === 'thread' || name === 'execute')) return undefined;
  const [context, other] = partsOf(list);
  if (isValueUsed(call) || other || (context && (!isCoroutine || context.text.includes('=')))) return undefined;
  const waiting = context ? `withContext(${context.text})` : 'coroutineScope';
  const builder = !isCoroutine
    ? 'run'
    : maySuspend(call)
      ? waiting
      : `runBlocking${context ? `(${context.text})` : ''}`;
  const label = trailing.text.includes(`@${name}`) && !partOfType(trailing, 'label') ? `${name}@` : '';
  return [layout.edit(call.startIndex, trailing.startIndex, `${builder} ${label}`)];
}

export function waitFor(layout: Layout, call: Node): Printed {
  if (call.type !== 'call_expression') return undefined;
  const { name } = partsOfCall(call);
  // A function of the workspace may give a future or a job, which are waited for differently.
  const wait = givesCompletable.test(name) ? 'join' : /^(?:send(?:Default)?|submit)$/.test(name) ? 'get' : undefined;
  if (!wait) return inPlace(layout, call);
  // An emitter of Reactive Messaging gives no `Future`.
  if (partsOfType(call.tree.rootNode, 'import').some(({ text }) => text.includes('reactive.messaging')))
    return undefined;
  const access = call.firstChild?.text.includes('?.') ? '?.' : '.';
  return isValueUsed(call) ? undefined : [layout.insert(call.endIndex, `${access}${wait}()`)];
}

/** Removes `@Async`, and its import if nothing else needs that. */
function makeSynchronous(layout: Layout, fn: Node, root: Node): Printed {
  const annotationsIn = (node: Node | undefined) =>
    node?.descendantsOfType('annotation').filter(({ text }) => /^@(?:[\w.]+\.)?Async\b/.test(text)) ?? [];
  const [annotation] = annotationsIn(partOfType(fn, 'modifiers'));
  const imports = partsOfType(root, 'import').filter(({ text }) => text.endsWith('.Async'));
  const unneeded = annotationsIn(root).length === 1 ? imports : [];
  return annotation && [...unneeded, annotation].map((node) => layout.remove(extent(node)));
}

export const runInPlace = (layout: Layout, node: Node, root: Node): Printed =>
  node.type === 'call_expression' ? inPlace(layout, node) : makeSynchronous(layout, node, root);
