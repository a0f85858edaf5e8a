import type { Node } from 'web-tree-sitter';
import type { Intent } from '../../report/intent';
import { anyOf } from '../../engine/library/table';
import type { Edit } from '../../report/span';
import type { Language, Syntax } from '../language';
import { Layout } from '../layout';
import { printerFor, type OwnEdits } from '../printing/print-intent';
import { ATTEMPTS, guarded, indented, PAUSE_MS, WORK } from '../printing/retries';
import { appendEntry, sharesLine } from '../printing/statements';
import { jumpTypes, statementOf, type Printed, type Style } from '../printing/style';
import { enclosing, fieldOf, fieldText, nodeAt, partsOf } from '../syntax';
import { argumentsOf, schedulers } from './lower-expressions';
import { importsOf } from './lower-module';
import { lastNameOf } from './scope';

const style: Style = {
  isStatement: ({ type }) => type.endsWith('_statement'),
  lists: ['block', 'module'],
  lambdas: ['lambda', 'list_comprehension', 'dictionary_comprehension', 'generator_expression'],
  loops: ['while_statement', 'for_statement'],
  jumps: [...jumpTypes, 'pass_statement'],
  declarations: [],
  declarators: [],
  guards: ['if_statement', 'try_statement'],
  attempt: { statement: 'try_statement', clause: 'except_clause', cleanup: 'finally_clause' },
  initializers: ['dictionary', 'argument_list'],
  braces: 'none',
  lineComment: '#',
  nextRound: 'continue',
  rethrow: () => 'raise',
  isNotBadJson: (clause) => {
    const [name] = partsOf(clause)[0]?.descendantsOfType('as_pattern_target') ?? [];
    const isImported = partsOf(clause.tree.rootNode).some(({ text }) => text === 'import json');
    return name && isImported ? `not isinstance(${name.text}, json.JSONDecodeError)` : undefined;
  },
  retryLoop: ({ place, counter, leave, instead, failure = 'Exception' }) => [
    `for ${counter} in range(1, ${ATTEMPTS + 1}):`,
    ...indented(['try:', ...indented([WORK, ...leave]), `except ${failure}:`]),
    ...indented(guarded(style, `${counter} == ${ATTEMPTS}`, instead ? [...instead, 'break'] : ['raise']), 2),
    `\t\t${isInCoroutine(place) ? 'await asyncio' : 'time'}.sleep(${PAUSE_MS / 1000} * ${counter})`,
  ],
  // Otherwise a poll that fails would leave the last record in the variable.
  hoist: (layout, variable, attempt) => {
    const name = fieldOf(
      enclosing(variable, ({ type, id }) => type === 'assignment' || id === attempt.id),
      'left',
    )?.text;
    return name
      ? { edits: [layout.insertBefore(attempt.startIndex, [`${name} = None`])], test: `${name} is not None` }
      : undefined;
  },
};

const isInCoroutine = (node: Node): boolean =>
  enclosing(node, ({ type }) => type === 'function_definition' || type === 'lambda')?.firstChild?.type === 'async';

/** Rules spell a value as JSON, and as a string if its key is one. */
function spell(value: string, around: Node): string {
  const word = /^"?(true|false|\d+)"?$/.exec(value)?.[1];
  if (word) return word.replace('true', 'True').replace('false', 'False');
  const quotesIn = (node: Node | undefined) => node?.descendantsOfType('string_start') ?? [];
  const [quote] = quotesIn(enclosing(around, (each) => quotesIn(each).length > 0));
  return quote?.text.endsWith("'") && /^"[\w.]*"$/.test(value) ? value.replaceAll('"', "'") : value;
}

const addEntry: OwnEdits['addEntry'] = (layout, creation, { name, value }) => {
  const entry = spell(value, creation);
  if (creation.type === 'dictionary')
    return appendEntry(style, layout, creation, `${spell(`"${name}"`, creation)}: ${entry}`);
  const list = fieldOf(creation, 'arguments');
  return list?.type === 'argument_list' && !name.includes('.')
    ? appendEntry(style, layout, list, `${name}=${entry}`)
    : undefined;
};

const blockingCalls: readonly (readonly [RegExp, string])[] = [
  [anyOf('submit run_coroutine_threadsafe'), '.result()'],
  [anyOf('send (apply|map)_async add_callback add_errback'), '.get()'],
];

/** `Thread(target=f, args=(a,)).start()` becomes `f(a)`: a `join` would wait, but hide the failure. */
function runInPlace(layout: Layout, start: Node): Printed {
  const receiver = fieldOf(fieldOf(start, 'function'), 'object');
  const [statement, scope] = [
    start.parent,
    enclosing(start, ({ type }) => type === 'function_definition' || type === 'module'),
  ];
  const siblings = partsOf(statement?.parent);
  const above = siblings[siblings.findIndex(({ id }) => id === statement?.id) - 1];
  const [assignment] = receiver?.type === 'identifier' ? partsOf(above) : [];
  const uses = scope?.descendantsOfType('identifier').filter(({ text }) => text === receiver?.text) ?? [];
  const isOnlyStarted = assignment && fieldText(assignment, 'left') === receiver?.text && uses.length === 2;
  const thread = isOnlyStarted ? fieldOf(assignment, 'right') : receiver;
  if (thread?.type !== 'call' || lastNameOf(thread) !== 'Thread') return undefined;

  const given = (name: string) =>
    fieldOf(
      partsOf(fieldOf(thread, 'arguments')).find((each) => fieldText(each, 'name') === name),
      'value',
    );
  const [target, args, keywords] = [given('target'), given('args'), given('kwargs')];
  if (!target) return undefined;
  const isWrittenOut = args?.type === 'tuple' || args?.type === 'list';
  const parts = [
    ...(isWrittenOut ? partsOf(args).map(({ text }) => text) : args ? [`*${args.text}`] : []),
    ...(keywords ? [`**${keywords.text}`] : []),
  ];
  const text =
    target.type === 'lambda'
      ? parts.length === 0
        ? fieldText(target, 'body')
        : undefined
      : `${target.text}(${parts.join(', ')})`;
  return text === undefined
    ? undefined
    : [layout.edit((isOnlyStarted ? assignment : start).startIndex, start.endIndex, text)];
}

const wait: OwnEdits['wait'] = (layout, call, { isCoroutine }) => {
  const name = lastNameOf(call) ?? '';
  const [callee, [inner]] = [fieldOf(call, 'function'), argumentsOf(call)];
  const replacing = (text: string) => [layout.replace(call, text)];
  // What is already awaited gave a future, which needs an await of its own.
  if (call.parent?.type === 'await')
    return name === 'send' && callee ? [layout.insert(callee.endIndex, '_and_wait')] : undefined;
  if (call.parent?.type !== 'expression_statement') return undefined;
  // A wrapper named `send` may start a task of asyncio, which has no `get`.
  if (isCoroutine && name === 'send') return isInCoroutine(call) ? replacing(`await ${call.text}`) : undefined;
  if (name === 'start') return runInPlace(layout, call);
  if (callee?.text === 'map') return replacing(`list(${call.text})`);
  const blocking = blockingCalls.find(([names]) => names.test(name))?.[1];
  if (blocking && !(isInCoroutine(call) && name === 'send' && isAwaitedElsewhere(call)))
    return replacing(call.text + blocking);
  if (!isInCoroutine(call) || anyOf('start i?map(_unordered)? call_(soon\\w*|later|at) add_task').test(name))
    return undefined;
  if (name === 'send' && callee)
    return replacing(`await ${callee.text}_and_wait${call.text.slice(callee.text.length)}`);
  return replacing(`await ${(schedulers.test(name) && inner ? inner : call).text}`);
};

/** The file awaits some call on the same receiver, so its methods are coroutines. */
function isAwaitedElsewhere(call: Node): boolean {
  const receiverOf = (node: Node | undefined) => fieldOf(fieldOf(node, 'function'), 'object')?.text;
  return call.tree.rootNode
    .descendantsOfType('await')
    .some((each) => receiverOf(partsOf(each)[0]) === receiverOf(call));
}

const printShared = printerFor(style, {
  wait,
  addEntry,
  addImport: (layout, root, { from, name }) => importing(layout, root, `from ${from} import ${name}`),
});

const importLine = /^(?:from ([\w.]+) )?import (\w+)$/;

/** Puts an import at the top of the file, unless the name is already there. */
function importing(layout: Layout, root: Node, line: string): Edit[] {
  const statements = partsOf(root).filter(({ type }) => type.includes('import'));
  const [, from, name] = importLine.exec(line) ?? [];
  if (statements.flatMap(importsOf).some(({ local }) => local === name)) return [];
  // A standard module goes among the plain imports at the top.
  const [first] = statements.filter(({ type }) => type !== 'future_import_statement');
  const above = statements.findLast(
    (each, index) =>
      each.text < line && statements.slice(0, index + 1).every(({ type }) => type === 'import_statement'),
  );
  if (!from && above) return [layout.insert(layout.lineEnd(above.endIndex), layout.newline + line)];
  if (!from && first) return [layout.insertBefore(first.startIndex, [line])];
  const sibling = statements
    .find((each) => from && fieldOf(each, 'module_name')?.text === from)
    ?.childrenForFieldName('name')
    .at(-1);
  if (sibling) return [layout.insert(sibling.endIndex, `, ${name}`)];
  const last = statements.at(-1);
  const end = last ? layout.lineEnd(last.endIndex) : 0;
  return [layout.insert(end, last ? layout.newline + line : line + layout.newline)];
}

/** A block may be neither empty nor on the line of its header once statements come or go. */
function keepsBlocks(intent: Intent, layout: Layout, root: Node): boolean {
  const node = nodeAt(root, intent.at);
  const statement = node?.type === 'except_clause' ? partsOf(partsOf(node).at(-1))[0] : statementOf(style, node);
  return (
    ['replace', 'wait', 'addEntry', 'comment', 'import'].includes(intent.to) ||
    !statement ||
    !sharesLine(style, layout, statement)
  );
}

export const printPython: Language['print'] = (intent: Intent, syntax: Syntax) => {
  const { root, layout } = syntax;
  const node = nodeAt(root, intent.at) ?? root;
  if (!keepsBlocks(intent, layout, root)) return undefined;
  if (intent.to === 'replace' && !intent.isVerbatim)
    return printShared({ ...intent, text: spell(intent.text, node) }, syntax);
  if (intent.to === 'remove' && !style.initializers.includes(node.parent?.type ?? '')) {
    const isOnly = partsOf(statementOf(style, node)?.parent).length === 1;
    if (node.parent?.type === 'keyword_argument')
      return printShared({ ...intent, at: { ...intent.at, start: node.parent.startIndex } }, syntax);
    if (isOnly) return printShared({ to: 'replaceStatement', at: intent.at, lines: ['pass'] }, syntax);
  }
  if (intent.to === 'retry') {
    const edits = printShared({ ...intent, instead: intent.instead?.filter((line) => !importLine.test(line)) }, syntax);
    const clock = isInCoroutine(node) ? 'asyncio' : 'time';
    // After `from time import time`, that name is no module.
    const isShadowed = partsOf(root)
      .filter(({ type }) => type === 'import_from_statement')
      .flatMap(importsOf)
      .some(({ local }) => local === clock);
    const imports = [`import ${clock}`, ...(intent.instead ?? []).filter((line) => importLine.test(line))];
    return edits && !isShadowed ? [...imports.flatMap((line) => importing(layout, root, line)), ...edits] : undefined;
  }
  if (!('lines' in intent)) return printShared(intent, syntax);
  const lines = intent.lines.filter((line) => !importLine.test(line));
  if (lines.some((line) => line.includes('await ')) && !isInCoroutine(node)) return undefined;
  const edits = printShared({ ...intent, lines }, syntax);
  const imports = intent.lines.filter((line) => importLine.test(line)).flatMap((line) => importing(layout, root, line));
  return edits && [...imports, ...edits];
};
