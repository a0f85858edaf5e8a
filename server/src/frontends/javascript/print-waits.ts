import type { Node } from 'web-tree-sitter';
import type { Layout } from '../layout';
import type { Printed } from '../printing/style';
import { enclosing, fieldOf, hasToken, partsOf } from '../syntax';
import { parametersOf, targetOf } from './lower-functions';
import { argumentsOf, calledName, functionAround, holderOf, loopTypes } from './nodes';
import { continuations } from './promised';

/** Edits that make code wait for a promise. */

/** The call that takes `fn` as its first argument. */
const callTaking = (fn: Node | undefined): Node | undefined => {
  const call = fn?.parent?.parent ?? undefined;
  return fn && argumentsOf(call)[0]?.id === fn.id ? call : undefined;
};

/** A handler that a client awaits may become async. Other callers would go on without it. */
function makeAsync(layout: Layout, fn: Node | undefined): Printed {
  if (!fn || hasToken(fn, 'async')) return [];
  const key = fieldOf(fn, 'name') ?? fieldOf(fn.parent, 'key');
  const isAwaited = key?.text === 'eachMessage' || key?.text === 'eachBatch';
  return isAwaited && !fieldOf(fn, 'return_type') ? [layout.insert(fn.startIndex, 'async ')] : undefined;
}

/** A function that gives nothing back becomes one that gives a promise, for its callers to wait for. */
function makeAwaitable(layout: Layout, fn: Node | undefined): Printed {
  if (!fn || hasToken(fn, 'async')) return [];
  const [type] = partsOf(fieldOf(fn, 'return_type'));
  const givesValue = fn
    .descendantsOfType('return_statement')
    .some((each) => functionAround(each)?.id === fn.id && partsOf(each).length > 0);
  const name = fn.type === 'method_definition' ? fieldOf(fn, 'name') : undefined;
  const isSpecial = name?.text === 'constructor' || ['get', 'set', '*'].some((token) => hasToken(fn, token));
  if (givesValue || isSpecial || (type && type.text !== 'void')) return undefined;
  return [layout.insert((name ?? fn).startIndex, 'async '), ...(type ? [layout.replace(type, 'Promise<void>')] : [])];
}

/** `items.forEach(item => …)` becomes a loop that can wait, and keeps the order. */
function asLoop(layout: Layout, forEach: Node, fn: Node): Printed {
  const [[parameter, ...others], body] = [parametersOf(fn), fieldOf(fn, 'body')];
  const [statement, callee] = [forEach.parent, fieldOf(forEach, 'function')];
  const made = makeAsync(layout, functionAround(forEach));
  const source = fieldOf(callee, 'object');
  const isPlain =
    others.length === 0 && statement?.type === 'expression_statement' && !fieldOf(callee, 'optional_chain');
  if (!made || !parameter || !body || !source || !isPlain) return undefined;
  const head = `for (const ${targetOf(parameter).text} of ${source.text}) `;
  const returns = body.descendantsOfType('return_statement').filter((each) => functionAround(each)?.id === fn.id);
  const isBlock = body.type === 'statement_block';
  const isInLoop = (each: Node) =>
    enclosing(each, ({ id, type }) => id === fn.id || loopTypes.includes(type))?.id !== fn.id;
  // In a loop of its own, `continue` would mean that loop; and a returned value may be the work.
  if (returns.some((each) => each.namedChildCount > 0 || isInLoop(each))) return undefined;
  return [
    ...made,
    layout.edit(
      statement.startIndex,
      body.startIndex,
      isBlock || body.type === 'await_expression' ? head : `${head}await `,
    ),
    ...returns.map((each) => layout.replace(each, 'continue;')),
    layout.edit(body.endIndex, statement.endIndex, isBlock ? '' : ';'),
  ];
}

/** `items.map(…)` or `items.forEach(…)`, whose promises are dropped. */
function waitForAll(layout: Layout, call: Node): Printed {
  const [made, method] = [makeAsync(layout, functionAround(call)), fieldOf(fieldOf(call, 'function'), 'property')];
  const holder = holderOf(call);
  const statement = holder?.type === 'await_expression' ? holder : call;
  if (!made || !method || holderOf(statement)?.type !== 'expression_statement') return undefined;
  return [
    ...made,
    layout.edit(statement.startIndex, call.startIndex, 'await Promise.all('),
    layout.replace(method, 'map'),
    layout.insert(call.endIndex, ')'),
  ];
}

function waitForEach(layout: Layout, call: Node): Printed {
  const [fn] = argumentsOf(call);
  const isLoop = calledName(call) === 'forEach' && fn?.type === 'arrow_function';
  return (isLoop ? asLoop(layout, call, fn) : undefined) ?? waitForAll(layout, call);
}

const isOverItems = (call: Node | undefined): boolean => ['forEach', 'map'].includes(calledName(call) ?? '');

export function waitFor(layout: Layout, call: Node, { callersWait }: { readonly callersWait?: boolean }): Printed {
  if (call.type !== 'call_expression' && call.type !== 'new_expression') return undefined;
  if (isOverItems(call)) return waitForEach(layout, call);
  const name = calledName(call) ?? '';
  if (/^(?:set(?:Timeout|Immediate)|nextTick|emit|next|each)$/.test(name)) return undefined;
  // A call that is given a callback for its outcome has no promise to wait for.
  const isChained = continuations.includes(name);
  if (!isChained && call.type === 'call_expression' && parametersOf(argumentsOf(call).at(-1)).length > 0)
    return undefined;

  const [holder, fn] = [holderOf(call), functionAround(call)];
  const outer = callTaking(fn);
  const made = (callersWait && !outer ? makeAwaitable : makeAsync)(layout, fn);
  if (holder?.type === 'arrow_function') return outer && isOverItems(outer) ? waitForEach(layout, outer) : undefined;
  if (holder?.type === 'variable_declarator') return made && [...made, layout.insert(call.startIndex, 'await ')];
  const start = hasToken(holder, 'void') ? holder : holder?.type === 'expression_statement' ? call : undefined;
  const waiting = start && layout.edit(start.startIndex, call.startIndex, 'await ');
  const around = fn && outer && calledName(outer) === 'forEach' ? asLoop(layout, outer, fn) : made;
  return waiting && around && [...around, waiting];
}
