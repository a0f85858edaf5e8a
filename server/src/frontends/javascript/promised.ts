import type { Node, Tree } from 'web-tree-sitter';
import { memoizeWeak } from '../../support/memo';
import { fieldOf, fieldText, hasToken, partsOf } from '../syntax';
import { givesPromise, mayGivePromise, remoteClients } from '../../models/node/library';
import { argumentsOf, calledName, functionAround, holderOf, unwrapped } from './nodes';

/** Code outside the workspace has no signature to read, so what the file does with a result must tell a promise. */

export const continuations = ['then', 'catch', 'finally'];
const combinators = ['all', 'allSettled', 'race', 'any'];

const calleeOf = (call: Node | undefined) => fieldOf(call, 'function')?.text;

const awaitedIn = memoizeWeak(
  ({ rootNode }: Tree) =>
    new Set(rootNode.descendantsOfType('await_expression').map((each) => calleeOf(partsOf(each)[0]))),
);

const isAwaitedElsewhere = (call: Node): boolean => awaitedIn(call.tree).has(calleeOf(call));

function isOnRemote(call: Node): boolean {
  const callee = fieldOf(call, 'function');
  const receiver = fieldOf(callee, 'object') ?? callee;
  return remoteClients.test((fieldOf(receiver, 'property') ?? receiver)?.text ?? '');
}

/** `Promise.all` or its like gets this array, at once or through a variable. */
function isCombined(array: Node): boolean {
  const holder = holderOf(array);
  if (holder?.type === 'arguments') return combinators.includes(calledName(holder.parent ?? undefined) ?? '');
  const name = holder?.type === 'variable_declarator' ? fieldOf(holder, 'name')?.text : undefined;
  const calls = name === undefined ? [] : (holder?.parent?.parent?.descendantsOfType('call_expression') ?? []);
  return calls.some((call) => combinators.includes(calledName(call) ?? '') && argumentsOf(call)[0]?.text === name);
}

function isMappedAndCombined(returned: Node): boolean {
  const mapping = functionAround(returned)?.parent?.parent ?? undefined;
  return mapping !== undefined && calledName(mapping) === 'map' && isCombined(mapping);
}

export function isPromised(call: Node): boolean {
  const name = calledName(call) ?? '';
  if (givesPromise.test(name)) return true;
  const holder = holderOf(call);
  switch (holder?.type) {
    case 'member_expression':
      return continuations.includes(fieldText(holder, 'property'));
    case 'array':
      return isCombined(holder);
    case 'expression_statement':
      return mayGivePromise.test(name) || isOnRemote(call) || isAwaitedElsewhere(call);
    case 'return_statement':
    case 'arrow_function':
      return mayGivePromise.test(name) || isOnRemote(call) || isMappedAndCombined(call) || isAwaitedElsewhere(call);
    default:
      return hasToken(holder, 'void');
  }
}

/** It is declared async, or ends by returning a new promise. */
export function isAsynchronous(fn: Node | undefined): boolean {
  const body = fieldOf(fn, 'body');
  const last = body?.type === 'statement_block' ? partsOf(body).at(-1) : undefined;
  const result = unwrapped(last?.type === 'return_statement' ? partsOf(last)[0] : body);
  return hasToken(fn, 'async') || fieldOf(result, 'constructor')?.text === 'Promise';
}
