import type { Node } from 'web-tree-sitter';
import { keyLike } from '../java/printer';
import type { OwnEdits } from '../printing/print-intent';
import { appendEntry, follow } from '../printing/statements';
import { enclosing, partOfType, partsOf } from '../syntax';
import { partsOfCall } from './lower-calls';
import { callTaking, style } from './style';

/** Adds a setting to a map in the way that the code writes the others. */

const keyAs = (neighbour: string, name: string): string => keyLike(/^(\w+)\./.exec(neighbour)?.[1] ?? '', name);

/** The start of a statement that puts an entry into `variable`: `props[key] =`, `props.put(key,` or `put(key,`. */
function writerIn({ text }: Node, variable: string): ((key: string, value: string) => string) | undefined {
  const [, holder = '', opening = '', neighbour = ''] =
    /^(\w+(?=[.[]))?(\[|\.?(?:put|set|setProperty)\()\s*(.*)/.exec(text) ?? [];
  if (!opening || (holder || 'this') !== variable) return undefined;
  return (name, value) => {
    const key = keyAs(neighbour, name);
    // `setProperty` takes only text.
    const written = opening.endsWith('Property(') && !value.startsWith('"') ? `"${value}"` : value;
    return opening === '[' ? `${holder}[${key}] = ${written}` : `${holder}${opening}${key}, ${written})`;
  };
}

/** The statements that fill a new map, and what they call it. */
function fillersOf(creation: Node): { statements: Node[]; variable: string } {
  const call = creation.parent?.type === 'navigation_expression' ? creation.parent.parent : creation;
  const { name = '', trailing } = call?.type === 'call_expression' ? partsOfCall(call) : {};
  const lambda = /^(?:apply|also|buildMap)$/.test(name) ? partOfType(trailing, 'lambda_literal') : undefined;
  const own = partOfType(lambda, 'lambda_parameters')?.text ?? 'it';
  if (lambda && callTaking(lambda)) return { statements: partsOf(lambda), variable: name === 'also' ? own : 'this' };
  const declaration = creation.parent?.type === 'property_declaration' ? creation.parent : undefined;
  return {
    statements: partsOf(declaration?.parent).filter(({ startIndex }) => startIndex > creation.startIndex),
    variable: partOfType(partOfType(declaration, 'variable_declaration'), 'identifier')?.text ?? '',
  };
}

const mutable = /^(?:Properties|\w*HashMap|to(?:Properties|MutableMap))$/;

export const addEntry: OwnEdits['addEntry'] = (layout, node, { name, value }) => {
  const isTarget = node.parent?.type === 'navigation_expression';
  if (node.type === 'binary_expression')
    return isTarget ? undefined : [layout.insert(node.endIndex, ` + (${keyAs('', name)} to ${value})`)];
  const creation = enclosing(node, ({ type }) => type === 'call_expression');
  if (creation?.startIndex !== node.startIndex) return undefined;
  const { name: maker, list } = partsOfCall(creation);
  const last = partsOf(list).at(-1);
  if (list && last && maker.endsWith('Of'))
    return appendEntry(style, layout, list, `${keyAs(last.text, name)} to ${value}`);

  const { statements, variable } = fillersOf(creation);
  // Later ones may come after the client is built, so only the first unbroken run counts.
  const anchor = statements.find(
    (each, place) => writerIn(each, variable) && !writerIn(statements[place + 1] ?? creation, variable),
  );
  const line = anchor && writerIn(anchor, variable)?.(name, value);
  if (anchor && line && layout.startsLine(anchor.startIndex))
    return follow(style, layout, anchor, (indent) => layout.block([line], indent));
  return mutable.test(maker)
    ? [layout.insert(creation.endIndex, `.apply { put(${keyAs('', name)}, ${value}) }`)]
    : undefined;
};
