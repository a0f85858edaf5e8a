import type { Node } from 'web-tree-sitter';
import { ATTEMPTS, guarded, indented, PAUSE_MS, WORK } from '../printing/retries';
import type { Style } from '../printing/style';
import { enclosing, fieldOf, partOfType, partsOf } from '../syntax';
import { dropsResult, givesResult, partsOfCall } from './lower-calls';

/** What the shared edits have to know of Kotlin's grammar, in which a statement is any expression that stands alone. */

const lists = ['block', 'lambda_literal', 'source_file'];
const loops = ['for_statement', 'while_statement', 'do_while_statement'];
const noStatements =
  /^(?:block|lambda_parameters|import|package_header|(?:class|object|function)_declaration)$|comment$/;

function isStatement(node: Node): boolean {
  const { parent } = node;
  if (!parent || !node.isNamed || noStatements.test(node.type)) return false;
  if (lists.includes(parent.type)) return true;
  const isLast = partsOf(parent).at(-1)?.id === node.id;
  if (parent.type === 'if_expression') return fieldOf(parent, 'condition')?.id !== node.id;
  return isLast && /^(?:for|while)_statement$|^when_entry$/.test(parent.type);
}

/** The call that a lambda is given to. */
export const callTaking = (lambda: Node): Node | undefined =>
  /^(?:annotated_lambda|value_argument)$/.test(lambda.parent?.type ?? '')
    ? enclosing(lambda, ({ type }) => type === 'call_expression')
    : undefined;

/** Whether something takes the value of an expression, or that of the last statement of a block or a lambda. */
export function isValueUsed(node: Node): boolean {
  const { parent } = node;
  const call = node.type === 'lambda_literal' ? callTaking(node) : undefined;
  if (call) {
    const { name } = partsOfCall(call);
    return name !== 'repeat' && !dropsResult.test(name) && (!givesResult.test(name) || isValueUsed(call));
  }
  if (!parent || parent.type === 'source_file') return false;
  if (lists.includes(parent.type)) return partsOf(parent).at(-1)?.id === node.id && isValueUsed(parent);
  if (/^(?:(?:if|when|try)_expression|when_entry|catch_block)$/.test(parent.type)) return isValueUsed(parent);
  return node.type !== 'block' && !loops.includes(parent.type);
}

const caughtIn = (clause: Node): string | undefined => {
  const name = partOfType(clause, 'identifier')?.text;
  return name === '_' ? undefined : name;
};

export const style: Style = {
  isStatement,
  lists,
  lambdas: ['lambda_literal', 'class_body', 'function_body'],
  loops,
  // `break` and `continue` come as names.
  jumps: ['return_expression', 'throw_expression', 'identifier', 'labeled_expression'],
  declarations: ['property_declaration'],
  declarators: [],
  guards: ['if_expression', 'try_expression'],
  attempt: { statement: 'try_expression', clause: 'catch_block', cleanup: 'finally_block' },
  initializers: ['value_arguments'],
  braces: 'sameLine',
  lineComment: '//',
  nextRound: 'continue',
  rethrow: (clause) => {
    const name = caughtIn(clause);
    return name && `throw ${name}`;
  },
  isNotBadJson: (clause) => {
    const name = caughtIn(clause);
    const usesJackson = partsOf(clause.tree.rootNode).some(({ text }) =>
      text.startsWith('import com.fasterxml.jackson'),
    );
    return name && usesJackson ? `${name} !is JsonProcessingException` : undefined;
  },
  // `parkNanos` works inside and outside a coroutine, and an interrupt ends it.
  retryLoop: ({ counter, leave, instead, failure = 'Exception' }) => [
    `for (${counter} in 1..${ATTEMPTS}) {`,
    ...indented(['try {', ...indented([WORK, ...leave]), `} catch (attemptFailure: ${failure}) {`]),
    ...indented(
      guarded(style, `${counter} == ${ATTEMPTS}`, instead ? [...instead, 'break'] : ['throw attemptFailure']),
      2,
    ),
    `\t\tLockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(${PAUSE_MS}L * ${counter}))`,
    '\t}',
    '}',
  ],
};
