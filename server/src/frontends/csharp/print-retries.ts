import type { Node } from 'web-tree-sitter';
import type { Edit } from '../../report/span';
import type { Syntax } from '../language';
import { ATTEMPTS, indented, PAUSE_MS, WORK } from '../printing/retries';
import type { Style } from '../printing/style';
import { enclosing, fieldOf, fieldText, partOfType, partsOf, partsOfType } from '../syntax';
import { modifiersOf } from './lower-functions';
import { functionOf } from './print-waits';

/** C#'s words for a retry loop, and for giving a record up. */

/** The token that the function, or one around it, is given. */
function tokenAt(place: Node): string | undefined {
  const tokenOf = (fn: Node | undefined) =>
    partsOf(fieldOf(fn, 'parameters')).find((each) => fieldText(each, 'type').endsWith('CancellationToken'));
  return fieldOf(tokenOf(enclosing(place, (each) => tokenOf(each) !== undefined)), 'name')?.text;
}

const braced = (head: string, lines: readonly string[]) => [head, '{', ...indented(lines), '}'];

export const retryLoop: Style['retryLoop'] = ({ place, counter, leave, failure = 'Exception', instead }) => {
  const [fn, token] = [functionOf(place), tokenAt(place)];
  const time = `${PAUSE_MS} * ${counter}`;
  const canAwait = !fn || modifiersOf(fn).includes('async');
  const pause = canAwait ? `await Task.Delay(${[time, token ?? []].flat().join(', ')});` : `Thread.Sleep(${time});`;
  const lastClause = `catch (${failure})${token ? ` when (!${token}.IsCancellationRequested)` : ''}`;
  return braced(`for (var ${counter} = 1; ; ${counter}++)`, [
    ...braced('try', [WORK, ...leave]),
    ...braced(`catch (${failure}) when (${counter} < ${ATTEMPTS})`, [pause]),
    ...(instead ? braced(lastClause, [...instead, 'break;']) : []),
  ]);
};

/** A record whose work a shutdown has cancelled is no dead letter. */
export const beforeGivingUp: Style['beforeGivingUp'] = (clause) => {
  const typeOf = (each: Node) => fieldText(partOfType(each, 'catch_declaration'), 'type');
  const isCaughtApart = partsOfType(clause.parent, 'catch_clause').some((each) => typeOf(each).includes('Canceled'));
  const takesAll = /^(?:(?:System\.)?Exception)?$/.test(typeOf(clause)) && !partOfType(clause, 'catch_filter_clause');
  const token = takesAll && !isCaughtApart ? tokenAt(clause) : undefined;
  return token ? [`${token}.ThrowIfCancellationRequested();`] : [];
};

/** `var` with `default` compiles without a warning whether or not nullable types are on. */
export const hoist: Style['hoist'] = (layout, variable, attempt, type) => {
  const declarator = enclosing(variable, (each) => each.type === 'variable_declarator' || each.id === attempt.id);
  const [name, statement] = [fieldOf(declarator, 'name'), declarator?.parent?.parent];
  if (!name || !type || statement?.type !== 'local_declaration_statement' || attempt.parent?.type !== 'block')
    return undefined;
  const edits = [
    layout.insertBefore(attempt.startIndex, [`var ${name.text} = default(${type});`]),
    layout.edit(statement.startIndex, name.startIndex, ''),
  ];
  return { edits, test: `${name.text} != null` };
};

const namespaces = [
  ['System.Linq', /\.(?:ToDictionary|GroupBy)\(/],
  ['System.Threading', /\bThread\./],
  ['System.Threading.Tasks', /\bTask\./],
] as const;

/** A file that says `using System;` is taken to have no implicit usings. */
export function usingsFor(edits: readonly Edit[], { root, layout }: Syntax): Edit[] {
  const usings = partsOfType(root, 'using_directive');
  const nameOf = (using: Node) => partsOf(using).at(-1)?.text ?? '';
  const written = usings.map(nameOf);
  return namespaces.flatMap(([name, use]) => {
    const above = usings.findLast((each) => nameOf(each).startsWith('System') && nameOf(each) < name);
    const isNeeded =
      written.includes('System') && !written.includes(name) && edits.some(({ newText }) => use.test(newText));
    return above && isNeeded ? layout.insert(layout.lineEnd(above.endIndex), layout.block([`using ${name};`], '')) : [];
  });
}
