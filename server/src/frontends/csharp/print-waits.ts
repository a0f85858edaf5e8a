import type { Node } from 'web-tree-sitter';
import type { Layout } from '../layout';
import { extent, type Printed } from '../printing/style';
import { enclosing, fieldOf, fieldText, partsOf } from '../syntax';
import { library } from '../../models/dotnet/library';
import { modifiersOf } from './lower-functions';
import { simpleName } from './lower-types';

/** Edits that make code wait for a task. */

const functionTypes = [
  'method_declaration',
  'local_function_statement',
  'lambda_expression',
  'anonymous_method_expression',
  'constructor_declaration',
  'accessor_declaration',
];
export const functionOf = (node: Node | null): Node | undefined =>
  enclosing(node, (each) => functionTypes.includes(each.type));
const returnTypeOf = (fn: Node) => fieldOf(fn, 'returns') ?? fieldOf(fn, 'type');

function calleeOf(call: Node | undefined): string {
  const callee = fieldOf(call, 'function');
  return simpleName(fieldOf(callee, 'name') ?? callee);
}

const givesTask = (lambda: Node | undefined) =>
  lambda !== undefined &&
  (modifiersOf(lambda).includes('async') || library.asynchronous.test(calleeOf(fieldOf(lambda, 'body'))));

/** The edits that let `fn` await, where that changes nothing for its callers. */
function makeAsync(layout: Layout, fn: Node | undefined): Printed {
  if (!fn || modifiersOf(fn).includes('async')) return [];
  const returns = fn.descendantsOfType('return_statement').filter((each) => functionOf(each)?.id === fn.id);
  if (fn.type === 'lambda_expression') {
    const isRunAsTask = fieldOf(fn.parent?.parent?.parent, 'function')?.text === 'Task.Run';
    return isRunAsTask && returns.every((each) => partsOf(each).length === 0)
      ? [layout.insert(fn.startIndex, 'async ')]
      : undefined;
  }
  const type = returnTypeOf(fn);
  if (type?.text !== 'Task' || returns.some((each) => partsOf(each)[0]?.text !== 'Task.CompletedTask'))
    return undefined;
  const isFinal = (statement: Node) => partsOf(fieldOf(fn, 'body')).at(-1)?.id === statement.id;
  const plain = (statement: Node) =>
    isFinal(statement) ? layout.remove(extent(statement)) : layout.replace(statement, 'return;');
  return [layout.insert(type.startIndex, 'async '), ...returns.map(plain)];
}

/** `rows.ForEach(async row => …)` gives nothing to wait for, so it becomes a loop. */
function asLoop(layout: Layout, call: Node, lambda: Node): Printed {
  const [statement, body] = [call.parent, fieldOf(lambda, 'body')];
  const [receiver, items] = [fieldOf(fieldOf(call, 'function'), 'expression'), partsOf(fieldOf(call, 'arguments'))];
  const source = items.length === 1 ? receiver : items.length === 2 ? items[0] : undefined;
  const made = makeAsync(layout, functionOf(call));
  const parameters = fieldOf(lambda, 'parameters');
  const [name, other] =
    parameters?.type === 'parameter_list' ? partsOf(parameters).map((each) => fieldOf(each, 'name')) : [parameters];
  const returns = body?.descendantsOfType('return_statement').some((each) => functionOf(each)?.id === lambda.id);
  if (statement?.type !== 'expression_statement' || !made || !source || !name || other || !body || returns)
    return undefined;
  const indent = layout.indentAt(statement.startIndex);
  const block =
    body.type === 'block'
      ? layout.newline + indent + layout.shifted(extent(body), indent)
      : layout.block(['{', `\t${body.text};`, '}'], indent);
  return [...made, layout.replace(statement, `foreach (var ${name.text} in ${source.text})${block}`)];
}

export function waitFor(layout: Layout, call: Node, { isUntyped }: { readonly isUntyped?: boolean }): Printed {
  const statement = enclosing(call, (each) => each.type.endsWith('_statement') || each.type === 'lambda_expression');
  if (!statement) return undefined;
  const callback = partsOf(partsOf(fieldOf(call, 'arguments')).at(-1))[0];
  if (callback?.type === 'lambda_expression' && ['ForEach', 'For', 'ForAll'].includes(calleeOf(call)))
    return calleeOf(call) === 'ForEach' ? asLoop(layout, call, callback) : undefined;
  const fn = functionOf(call);
  const isLocked =
    enclosing(call, (each) => each.type === 'lock_statement' || each.id === fn?.id)?.type === 'lock_statement';
  const made = isLocked ? undefined : makeAsync(layout, fn);

  let task = call;
  while (task.parent?.type === 'member_access_expression' && task.parent.parent?.type === 'invocation_expression')
    task = task.parent.parent;
  // With a lambda that gives a task, these give the task that starts it, not the one that does the work.
  const isNested =
    ['StartNew', 'ContinueWith'].includes(calleeOf(call)) &&
    givesTask(partsOf(partsOf(fieldOf(call, 'arguments'))[0])[0]);
  if (isNested && task.parent?.type === 'await_expression') return [layout.insert(call.endIndex, '.Unwrap()')];
  const awaitable =
    isNested && !task.text.includes('.Unwrap()')
      ? `${call.text}.Unwrap()${task.text.slice(call.text.length)}`
      : task.text;
  const isSequence = ['Select', 'ToList', 'ToArray'].includes(calleeOf(task));
  const asTask = (value: string) => (isSequence ? `Task.WhenAll(${value})` : isUntyped ? `((Task)${value})` : value);
  // A call such as `Forget()` only says that the task is dropped, and gives nothing to wait for.
  const text = task.id !== call.id && calleeOf(task).endsWith('Forget') ? call.text : asTask(awaitable);
  const holder = task.parent;
  const isDiscard = holder?.type === 'assignment_expression' && fieldOf(holder, 'left')?.text === '_';
  if (holder?.type === 'variable_declarator') {
    const name = asTask(fieldText(holder, 'name'));
    const end = layout.endOfRemark(statement.endIndex, '//');
    const line = made ? `await ${name};` : `${name}.GetAwaiter().GetResult();`;
    return [...(made ?? []), layout.insert(end, layout.blockAt(statement.startIndex, [line]))];
  }
  if (!isDiscard && holder?.type !== 'expression_statement') return undefined;

  const start = isDiscard ? holder.startIndex : task.startIndex;
  const mayBeNull = fieldOf(task, 'function')?.type === 'conditional_access_expression';
  if (!made)
    return [layout.edit(start, task.endIndex, `${text}${mayBeNull && isUntyped ? '?' : ''}.GetAwaiter().GetResult()`)];
  return [
    ...made,
    layout.edit(start, task.endIndex, mayBeNull ? `await (${text} ?? Task.CompletedTask)` : `await ${text}`),
  ];
}

/** `async void` becomes `async Task`, unless the method is also used as a handler, which must stay void. */
export function makeWaitable(layout: Layout, fn: Node, root: Node): Printed {
  const [type, name] = [returnTypeOf(fn), fieldOf(fn, 'name')];
  const isBound = modifiersOf(fn).some((modifier) => modifier === 'override' || modifier === 'virtual');
  const isCalled = (use: Node) =>
    [use.parent, use.parent?.parent].some((each) => each?.type === 'invocation_expression');
  const isHandler = root
    .descendantsOfType('identifier')
    .some((use) => use.text === name?.text && use.id !== name.id && !isCalled(use));
  return type?.text === 'void' && !isBound && !isHandler ? [layout.replace(type, 'Task')] : undefined;
}
