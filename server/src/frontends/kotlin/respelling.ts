import type { Node } from 'web-tree-sitter';
import type { Respelling } from '../language';

/**
 * Valid Kotlin that the grammar rejects, or reads as something else without an error. Each is spelled, in as many
 * characters, in a way that the grammar reads right. Nodes still give the text as it is written.
 */

const blank = (text: string): string => text.replace(/\S/g, ' ');

const matching = (text: string, pattern: RegExp, spell: (match: string) => string): Respelling[] =>
  Array.from(text.matchAll(pattern), ({ index, 0: match }) => ({ start: index, text: spell(match) }));

/** What is only type arguments to the compiler, and two comparisons to the grammar: `read<Order>(json)`. */
const typeArguments = /<\s*[\w.]+(?:\s*,\s*[\w.]+)*\s*>(?=\s*[({])/y;

function asTypeArguments(text: string, { startIndex: start }: Node): Respelling[] {
  typeArguments.lastIndex = start;
  const [match] = typeArguments.exec(text) ?? [];
  return match ? [{ start, text: `<*${blank(match.slice(2, -1))}>` }] : [];
}

/** In `class A : B by b { … }` the body is taken for a lambda. With a comma, the delegate is one more base. */
function asBase(delegation: Node): Respelling[] {
  const keyword = delegation.children.find(({ type }) => type === 'by');
  const hasSwallowed = delegation.lastNamedChild?.lastNamedChild?.type === 'annotated_lambda';
  return keyword && hasSwallowed ? [{ start: keyword.startIndex, text: ', ' }] : [];
}

/** Only the first clause of a `try` may start a line. */
function joinedClauses(text: string, attempt: Node): Respelling[] {
  const gap = /(?:\s|\/\/.*|\/\*[^]*?\*\/)+(?=catch\s*\(|finally\s*\{)/y;
  gap.lastIndex = attempt.endIndex;
  const [match] = gap.exec(text) ?? [];
  return match ? [{ start: attempt.endIndex, text: ' '.repeat(match.length) }] : [];
}

/** Syntax that is newer than the grammar. It is looked for only in a file that does not parse. */
const newerSyntax = (text: string): Respelling[] => [
  // $$"${kafka.topic}"
  ...matching(text, /(?<=[\s(=[,])\$\$+(?:"""[^]*?"""|"(?:[^"\\\n]|\\.)*")/g, (match) =>
    match.replace(/^\$+/, blank).replaceAll('$', '_'),
  ),
  // is Placed if event.isPaid -> …
  ...matching(text, /(?<=^\s*!?is [\w.<>*]+ )if(?= .*->)/gm, () => ', '),
  // groups = []
  ...matching(text, /(?<== ?)\[\]/g, () => '""'),
  // context(scope: CoroutineScope)
  ...matching(text, /(?<=^\s*)context\([\w\s:.,<>?]*\)(?=\s+(?:@|\w+ ))/gm, blank),
  // object : Job { override fun run() = save(record) }
  ...matching(text, /(?<=\{ (?:\w+ )*(?:fun|val|var) [^\n]*) (?=\}[,)]*$)/gm, () => '\n'),
];

export function respellingsIn(text: string, root: Node): Respelling[] {
  const misread = root.descendantsOfType(['binary_expression', 'explicit_delegation', 'try_expression']);
  const found = misread.flatMap((node) => {
    if (node.type === 'try_expression') return joinedClauses(text, node);
    if (node.type === 'explicit_delegation') return asBase(node);
    const operator = node.childForFieldName('operator');
    return operator?.type === '<' ? asTypeArguments(text, operator) : [];
  });
  return root.hasError ? [...found, ...newerSyntax(text)] : found;
}
