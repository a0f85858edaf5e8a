import type { Node } from 'web-tree-sitter';
import type { Language } from '../language';
import { printerFor, type OwnEdits } from '../printing/print-intent';
import { ATTEMPTS, guarded, indented, PAUSE_MS, WORK } from '../printing/retries';
import { appendEntry, follow } from '../printing/statements';
import { jumpTypes, statementOf, type Style } from '../printing/style';
import { enclosing, fieldOf, fieldText, partOfType, partsOf } from '../syntax';
import { importsFor } from './print-imports';
import { mayThrow, runInPlace, waitFor } from './print-waits';

function rethrow(clause: Node): string | undefined {
  const parameter = partOfType(clause, 'catch_formal_parameter');
  const name = fieldOf(parameter, 'name')?.text;
  const types = partsOf(partOfType(parameter, 'catch_type')).map(({ text }) => text);
  if (!name || name === '_') return undefined;
  return mayThrow(clause, types) ? `throw ${name};` : `throw new RuntimeException(${name});`;
}

/** `parkNanos` throws no checked exception, and an interrupt ends it. */
const retryLoop: Style['retryLoop'] = ({ place, counter, leave, instead, failure }) => {
  const type = failure ?? (mayThrow(place, ['Exception']) ? 'Exception' : 'RuntimeException');
  return [
    `for (int ${counter} = 1; ; ${counter}++) {`,
    ...indented(['try {', ...indented([WORK, ...leave]), `} catch (${type} attemptFailure) {`]),
    ...indented(
      guarded(style, `${counter} == ${ATTEMPTS}`, instead ? [...instead, 'break;'] : ['throw attemptFailure;']),
      2,
    ),
    `\t\tLockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(${PAUSE_MS}L * ${counter}));`,
    '\t}',
    '}',
  ];
};

const style: Style = {
  isStatement: ({ type }) => type.endsWith('_statement') || type === 'local_variable_declaration',
  lists: ['block', 'constructor_body', 'program', 'switch_block_statement_group'],
  lambdas: ['lambda_expression', 'class_body'],
  loops: ['while_statement', 'for_statement', 'enhanced_for_statement', 'do_statement'],
  jumps: jumpTypes,
  declarations: ['local_variable_declaration'],
  declarators: ['variable_declarator', 'enhanced_for_statement'],
  guards: ['if_statement', 'try_statement'],
  attempt: { statement: 'try_statement', clause: 'catch_clause', cleanup: 'finally_clause' },
  initializers: [],
  braces: 'sameLine',
  lineComment: '//',
  nextRound: 'continue;',
  rethrow,
  isNotBadJson: (clause) => {
    const name = fieldOf(partOfType(clause, 'catch_formal_parameter'), 'name')?.text;
    const usesJackson = clause.tree.rootNode.namedChildren.some(({ text }) =>
      text.startsWith('import com.fasterxml.jackson'),
    );
    return name && usesJackson ? `!(${name} instanceof JsonProcessingException)` : undefined;
  },
  retryLoop,
};

const MAX_PAIRS_IN_MAP_OF = 10;

/** The key as a constant, where its neighbour is one of `owner`. */
export function keyLike(owner: string, name: string): string {
  const isProducers = /^(?:acks|retries|enable\.idempotence|transactional\.id)$/.test(name);
  const isConsumers = /^(?:group\.id|enable\.auto\.commit|auto\.offset\.reset|isolation\.level)$/.test(name);
  const fits = (owner === 'ConsumerConfig' && isConsumers) || (owner === 'ProducerConfig' && isProducers);
  return fits ? `${owner}.${name.toUpperCase().replaceAll('.', '_')}_CONFIG` : JSON.stringify(name);
}

const argumentsOf = (call: Node | undefined) => partsOf(fieldOf(call, 'arguments'));

/** One more pair in `Map.of`, or a `put` after the last one on the variable that holds the new map. */
const addEntry: OwnEdits['addEntry'] = (layout, creation, { name, value }) => {
  const list = fieldOf(creation, 'arguments');
  if (list && fieldOf(creation, 'name')?.text === 'of') {
    const given = argumentsOf(creation);
    const [key, last] = given.slice(-2);
    const entry = `${keyLike(fieldText(key, 'object'), name)}, ${value}`;
    if (given.length >= 2 * MAX_PAIRS_IN_MAP_OF) return undefined;
    if (!key || !last || !layout.startsLine(key.startIndex)) return appendEntry(style, layout, list, entry);
    return [layout.insert(last.endIndex, `,${layout.blockAt(key.startIndex, [entry])}`)];
  }
  const variable = (fieldOf(creation.parent, 'name') ?? fieldOf(creation.parent, 'left'))?.text;
  const declaration = statementOf(style, creation);
  const scope = declaration?.parent ?? enclosing(creation, ({ type }) => type === 'class_body');
  const isHeld = creation.parent?.type === 'variable_declarator' || creation.parent?.type === 'assignment_expression';
  if (!variable || !isHeld || !scope) return undefined;
  const isUnconditional = (call: Node) => !declaration || call.parent?.parent?.id === scope.id;
  const isPut = (call: Node) =>
    fieldText(call, 'object') === variable && /^(?:put|setProperty)$/.test(fieldText(call, 'name'));
  const puts = scope
    .descendantsOfType('method_invocation')
    .filter((call) => isPut(call) && call.startIndex > creation.startIndex && isUnconditional(call));
  const statementAfter = (call: Node) => partsOf(call.parent?.parent).find((next) => next.startIndex > call.endIndex);
  // Later puts may come after the client is built, so only the first unbroken run counts.
  const last = puts.find((call, index) => puts[index + 1]?.parent?.id !== statementAfter(call)?.id) ?? puts.at(-1);
  const anchor = statementOf(style, last) ?? declaration;
  const line = `${variable}.${fieldOf(last, 'name')?.text ?? 'put'}(${keyLike(fieldText(argumentsOf(last)[0], 'object'), name)}, ${value});`;
  return anchor && follow(style, layout, anchor, (indent) => layout.block([line], indent));
};

const print = printerFor(style, { wait: waitFor, runInPlace, addEntry });

export const printJava: Language['print'] = (intent, syntax) => {
  const { layout } = syntax;
  const laidOut = (text: string) => layout.blockAt(intent.at.start, text.split('\n')).trimStart();
  const edits = print(intent.to === 'replace' ? { ...intent, text: laidOut(intent.text) } : intent, syntax);
  return edits && [...edits, ...importsFor(edits, syntax)];
};
