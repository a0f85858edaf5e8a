import type { Node } from 'web-tree-sitter';
import type { Intent } from '../../report/intent';
import type { Syntax } from '../language';
import { Layout } from '../layout';
import { endClause } from '../printing/handlers';
import { printerFor, type OwnEdits } from '../printing/print-intent';
import { ATTEMPTS, guarded, indented, PAUSE_MS, WORK } from '../printing/retries';
import { appendEntry, prependEntry } from '../printing/statements';
import { holds, jumpTypes, statementOf, type Printed, type Style } from '../printing/style';
import { enclosing, fieldOf, hasToken, nodeAt, partsOf } from '../syntax';
import { parametersOf, targetOf } from './lower-functions';
import { namesIn } from './lower-patterns';
import { functionAround, functionExpressions, functionTypes, loopTypes, unwrapped, variableStatements } from './nodes';
import { waitFor } from './print-waits';

const rethrowing = (failure: Node | undefined) =>
  failure?.type === 'identifier' ? `throw ${failure.text};` : undefined;

const retryLoop: Style['retryLoop'] = ({ place, counter, leave, instead }) => {
  const fn = functionAround(place);
  if (fn && !hasToken(fn, 'async')) return undefined;
  const isLast = `${counter} === ${ATTEMPTS}`;
  return [
    `for (let ${counter} = 1; ; ${counter}++) {`,
    ...indented(['try {', ...indented([WORK, ...leave]), instead ? '} catch {' : '} catch (failure) {']),
    ...indented(instead ? guarded(style, isLast, [...instead, 'break;']) : [`if (${isLast}) throw failure;`], 2),
    `\t\tawait new Promise((resolve) => setTimeout(resolve, ${PAUSE_MS} * ${counter}));`,
    '\t}',
    '}',
  ];
};

const style: Style = {
  isStatement: ({ type }) => type.endsWith('_statement') || variableStatements.includes(type),
  lists: ['statement_block', 'program', 'switch_case', 'switch_default'],
  lambdas: functionExpressions,
  loops: loopTypes,
  jumps: jumpTypes,
  declarations: variableStatements,
  declarators: ['variable_declarator'],
  guards: ['if_statement', 'try_statement'],
  attempt: { statement: 'try_statement', clause: 'catch_clause', cleanup: 'finally_clause' },
  initializers: ['object'],
  braces: 'sameLine',
  lineComment: '//',
  nextRound: 'continue;',
  rethrow: (clause) => rethrowing(fieldOf(clause, 'parameter')) ?? 'throw error;',
  isNotBadJson: (clause) => `!(${fieldOf(clause, 'parameter')?.text ?? 'error'} instanceof SyntaxError)`,
  retryLoop,
};

/** Options go before a handler, where they can be read, unless a spread would then override them. */
const addEntry: OwnEdits['addEntry'] = (layout, creation, { name, value }) => {
  if (creation.type !== 'object') return undefined;
  const entry = `${name.includes('.') ? `'${name}'` : name}: ${value}`;
  const entries = partsOf(creation);
  const handler = entries.find((each) => functionTypes.includes((unwrapped(fieldOf(each, 'value')) ?? each).type));
  if (!handler || entries.some(({ type }) => type === 'spread_element'))
    return appendEntry(style, layout, creation, entry);
  return [prependEntry(layout, handler, entry)];
};

const addImport: OwnEdits['addImport'] = (layout, root, { name, from }) => {
  const imports = partsOf(root).filter(({ type }) => type === 'import_statement');
  const specifiersOf = (statement: Node) => statement.descendantsOfType('import_specifier');
  if (imports.flatMap(specifiersOf).some(({ text }) => text === name)) return [];
  const isOfModule = (statement: Node) =>
    fieldOf(statement, 'source')?.text.slice(1, -1) === from && !hasToken(statement, 'type');
  const list = imports.filter(isOfModule).flatMap(specifiersOf)[0]?.parent;
  if (list) return appendEntry(style, layout, list, name);
  const last = imports.at(-1);
  const quote = fieldOf(last, 'source')?.text.charAt(0) ?? '';
  const line = `import { ${name} } from ${quote}${from}${quote};`;
  return last && [layout.insert(layout.lineEnd(last.endIndex), layout.newline + line)];
};

const print = printerFor(style, { wait: waitFor, addEntry, addImport });

/** Gives an arrow function that is one call a block, with more statements in it. */
const asBlock = (layout: Layout, body: Node, lines: readonly string[]): Printed =>
  body.type === 'await_expression' || body.type === 'call_expression'
    ? [layout.replace(body, `{ ${body.text}; ${lines.join(' ')} }`)]
    : undefined;

/** The callback of a promise's `catch` is a catch clause too. */
function rethrowFromCallback(layout: Layout, callback: Node): Printed {
  const [[parameter], body] = [parametersOf(callback), fieldOf(callback, 'body')];
  const line = rethrowing(parameter && targetOf(parameter));
  if (line === undefined || !body) return undefined;
  return body.type === 'statement_block' ? endClause(style, layout, callback, [line]) : asBlock(layout, body, [line]);
}

function rethrow(layout: Layout, clause: Node, ending: Printed): Printed {
  if (functionExpressions.includes(clause.type)) return rethrowFromCallback(layout, clause);
  const parameter = fieldOf(clause, 'parameter');
  if (parameter) return parameter.type === 'identifier' ? ending : undefined;
  const keywordEnd = clause.startIndex + 'catch'.length;
  return ending && [layout.insert(keywordEnd, ' (error)'), ...ending];
}

/** Whether a statement names a variable that does not reach as far as `target`. */
function leavesItsVariables(statement: Node, target: Node): boolean {
  const scope = enclosing(statement, ({ parent, id }) => id === target.id || (!!parent && holds(parent, target)));
  const declarations = scope?.descendantsOfType(['variable_declarator', 'for_in_statement']) ?? [];
  const declared = declarations.flatMap((each) => namesIn(fieldOf(each, 'name') ?? fieldOf(each, 'left')));
  const used = statement.descendantsOfType(['identifier', 'shorthand_property_identifier']);
  return scope?.id !== statement.id && used.some(({ text }) => declared.includes(text));
}

function printIntent(intent: Intent, syntax: Syntax): Printed {
  const { root, layout } = syntax;
  const node = nodeAt(root, intent.at) ?? root;
  switch (intent.to) {
    case 'replace':
      if (node.type !== 'shorthand_property_identifier') break;
      return [layout.insert(node.endIndex, `: ${intent.text}`)];
    case 'rethrow':
      if (intent.sparesBadJson && node.type !== 'catch_clause') return undefined;
      return rethrow(layout, node, print(intent, syntax));
    case 'move':
      if (leavesItsVariables(statementOf(style, node) ?? node, nodeAt(root, intent.after) ?? root)) return undefined;
      break;
    case 'declareBeside': {
      const edits = print(intent, syntax);
      const { type } = intent;
      if (!edits || !type || !edits.some(({ newText }) => newText.includes(`: ${type}`))) return edits;
      // The type comes from the module that gives the consumer its own.
      const specifiers = root.descendantsOfType('import_specifier');
      const sibling = specifiers.find((each) => fieldOf(each, 'name')?.text === 'Consumer');
      if (specifiers.some((each) => fieldOf(each, 'name')?.text === type)) return edits;
      return sibling && [layout.insert(sibling.endIndex, `, ${sibling.text.replace('Consumer', type)}`), ...edits];
    }
    case 'insertAfterAll': {
      const body = fieldOf(functionAround(nodeAt(root, intent.within) ?? root), 'body');
      if (body && body.type !== 'statement_block') return asBlock(layout, body, intent.lines);
      break;
    }
    default:
  }
  return print(intent, syntax);
}

/** A file whose statements have no semicolons gets none. */
export function printJavascript(intent: Intent, syntax: Syntax): Printed {
  const edits = printIntent(intent, syntax);
  if (!edits?.some(({ newText }) => newText.includes(';'))) return edits;
  const statements = syntax.root.descendantsOfType('expression_statement');
  const omits = statements.filter(({ lastChild }) => lastChild?.type !== ';').length > statements.length / 2;
  return omits ? edits.map((edit) => ({ ...edit, newText: edit.newText.replace(/;(?=\r?\n|$)/g, '') })) : edits;
}
