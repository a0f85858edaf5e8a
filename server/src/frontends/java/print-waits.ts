import type { Node } from 'web-tree-sitter';
import type { Layout } from '../layout';
import { extent, type Printed } from '../printing/style';
import { enclosing, fieldOf, fieldText, partOfType, partsOf, partsOfType } from '../syntax';

/** Edits that make code wait for a future, or run in place what it handed to another thread. */

const unchecked = /^(?:Runtime|Illegal\w+|\w*Kafka|\w*DataAccess|RestClient|Completion|Unchecked\w+)Exception$/;

const functionOf = (node: Node) =>
  enclosing(node, ({ type }) => /^(?:method|constructor)_declaration$|^lambda_expression$/.test(type));

/** Whether the method around a node declares all these exceptions. A lambda declares none. */
export function mayThrow(node: Node, types: readonly string[]): boolean {
  const declared = partsOf(partOfType(functionOf(node), 'throws')).map(({ text }) => text);
  const covers = (type: string) =>
    unchecked.test(type) ||
    [type, 'Exception', 'Throwable'].some((each) => declared.includes(each) && type !== 'Throwable');
  return types.every(covers);
}

/** What follows the body of a `try` in which `get` is called. */
export const futureHandlers = [
  '} catch (InterruptedException interruption) {',
  '\tThread.currentThread().interrupt();',
  '\tthrow new RuntimeException(interruption);',
  '} catch (ExecutionException failure) {',
  '\tthrow new RuntimeException(failure.getCause());',
  '}',
];

export const givesCompletable =
  /^(?:(?:run|supply)Async|then[A-Z]\w+|whenComplete\w*|handle|exceptionally|allOf|(?:toF|toCompletableF|completable)(?:uture)?)$/;
const reactiveOperators =
  /^(?:map|flatMap\w*|concatMap|chain|invoke|call|with|transform\w*|recoverWith\w+|replaceWith\w*|(?:doOn|onError)\w+)$/;
const messageTypes = /^(?:Message|(?:Outgoing)?KafkaRecord)$/;
/** Clients whose asynchronous calls give a `CompletionStage`, which has neither `get` nor `join`. */
const givesStages = /^(?:IMap|ICache|CqlSession|AsyncSession)$/;
const JOIN_STAGE = '.toCompletableFuture().join()';
const startsRunnable = /^(?:execute|start|startVirtualThread)$/;

/** `pool.execute(task)` and `new Thread(task).start()` give nothing to wait for, so the task runs in place. */
function inlineTask(layout: Layout, call: Node): Printed {
  const statement = call.parent;
  if (statement?.parent?.type !== 'block' || !startsRunnable.test(fieldText(call, 'name'))) return undefined;
  const starter = partsOf(fieldOf(call, 'arguments')).length > 0 ? call : fieldOf(call, 'object');
  const [task, ...others] = partsOf(fieldOf(starter, 'arguments'));
  const isNamedThread =
    starter?.type === 'object_creation_expression' && others.every(({ type }) => type === 'string_literal');
  if (!task || (others.length > 0 && !isNamedThread)) return undefined;
  const body = task.type === 'lambda_expression' ? fieldOf(task, 'body') : undefined;
  if (!body) {
    const isObject = task.type === 'identifier' || task.type === 'object_creation_expression';
    return isObject ? [layout.replace(call, `${task.text}.run()`)] : undefined;
  }
  if (body.type !== 'block') return [layout.replace(call, body.text)];
  const returns = body.descendantsOfType('return_statement').some((each) => functionOf(each)?.id === task.id);
  const [first, last] = [body.namedChildren[0], body.namedChildren.at(-1)];
  if (returns || !first || !last) return undefined;
  const inner = { start: first.startIndex, end: last.endIndex };
  return [layout.replace(statement, layout.shifted(inner, layout.indentAt(statement.startIndex)))];
}

/** What a chain of calls starts from. */
function startOf(call: Node): Node {
  let start = call;
  for (
    let link = fieldOf(call, 'object');
    link;
    link = link.type === 'method_invocation' ? fieldOf(link, 'object') : undefined
  )
    start = link;
  return start;
}

/** The type under which the file declares that variable. */
function typeAtStartOf(call: Node): string {
  const start = startOf(call);
  const name = start.type === 'field_access' ? fieldText(start, 'field') : start.text;
  const declarations = call.tree.rootNode.descendantsOfType([
    'field_declaration',
    'formal_parameter',
    'local_variable_declaration',
  ]);
  const declaration = declarations.find((each) => fieldText(fieldOf(each, 'declarator') ?? each, 'name') === name);
  return fieldText(declaration, 'type').split('<')[0] ?? '';
}

/** `emitter.send(Message.of(order))` returns nothing. */
function sendsMessage(call: Node): boolean {
  const [given] = partsOf(fieldOf(call, 'arguments'));
  return given !== undefined && [startOf(given).text, typeAtStartOf(given)].some((type) => messageTypes.test(type));
}

/** An emitter of Reactive Messaging gives no `Future`. A method that returns a stage may be on a thread that must not block. */
function waitForEmitter(layout: Layout, call: Node, isMutiny: boolean): Printed {
  if (/^(?:Uni|Multi|CompletionStage)\b/.test(fieldText(functionOf(call), 'type'))) return undefined;
  if (!isMutiny) return sendsMessage(call) ? undefined : [layout.insert(call.endIndex, JOIN_STAGE)];
  const name = fieldOf(call, 'name');
  const [, send] = /^(send(?:Message)?)(?:AndForget)?$/.exec(name?.text ?? '') ?? [];
  return name && send ? [layout.replace(name, `${send}AndAwait`)] : undefined;
}

/** `join` where the future has it; otherwise `get`, whose checked exceptions must be declared or caught. */
export function waitFor(layout: Layout, call: Node, { isCompletable }: { readonly isCompletable?: boolean }): Printed {
  const name = fieldText(call, 'name');
  const statement = call.parent;
  if (call.type !== 'method_invocation' || statement?.type !== 'expression_statement') return undefined;
  if (name === 'addCallback' || name === 'subscribe') return undefined;
  const type = typeAtStartOf(call);
  if (/^(?:Mutiny)?Emitter$/.test(type)) return waitForEmitter(layout, call, type === 'MutinyEmitter');
  if (reactiveOperators.test(name)) return undefined;
  const append = (text: string) => [layout.insert(call.endIndex, text)];
  if (givesStages.test(type)) return append(JOIN_STAGE);
  if (isCompletable || givesCompletable.test(name)) return append('.join()');
  const isInBlock = statement.parent?.type === 'block' || statement.parent?.type === 'switch_block_statement_group';
  if (startsRunnable.test(name)) return inlineTask(layout, call);
  if (mayThrow(call, ['InterruptedException', 'ExecutionException'])) return append('.get()');
  if (!isInBlock) return undefined;
  const indent = layout.indentAt(statement.startIndex);
  const inner = indent + layout.unit;
  const waiting = `try {${layout.newline}${inner}${layout.shifted(extent(call), inner)}.get();`;
  return [layout.replace(statement, waiting + layout.block(futureHandlers, indent))];
}

/** Removes `@Async`, and its import if nothing else needs that. */
function makeSynchronous(layout: Layout, fn: Node, root: Node): Printed {
  const annotationsIn = (node: Node | undefined) =>
    node
      ?.descendantsOfType(['annotation', 'marker_annotation'])
      .filter((each) => /(?:^|\.)Async$/.test(fieldText(each, 'name'))) ?? [];
  const [annotation] = annotationsIn(partOfType(functionOf(fn), 'modifiers'));
  const imports = partsOfType(root, 'import_declaration').filter(({ text }) => text.endsWith('.Async;'));
  const unneeded = annotationsIn(root).length === 1 ? imports : [];
  return annotation && [...unneeded, annotation].map((node) => layout.remove(extent(node)));
}

export const runInPlace = (layout: Layout, node: Node, root: Node): Printed =>
  node.type === 'method_invocation' ? inlineTask(layout, node) : makeSynchronous(layout, node, root);
