import type { Language } from '../language';
import { printerFor, type OwnEdits } from '../printing/print-intent';
import { appendEntry, prependEntry } from '../printing/statements';
import { jumpTypes, type Style } from '../printing/style';
import { fieldOf, partOfType, partsOf, partsOfType } from '../syntax';
import { outsideConditionals } from './print-directives';
import { beforeGivingUp, hoist, retryLoop, usingsFor } from './print-retries';
import { makeWaitable, waitFor } from './print-waits';

const style: Style = {
  isStatement: ({ type }) => type.endsWith('_statement') && type !== 'global_statement',
  lists: ['block', 'compilation_unit', 'switch_section'],
  wrappers: ['global_statement', 'preproc_if', 'preproc_elif', 'preproc_else'],
  lambdas: ['lambda_expression', 'arrow_expression_clause'],
  loops: ['while_statement', 'for_statement', 'foreach_statement', 'do_statement'],
  jumps: jumpTypes,
  declarations: ['local_declaration_statement'],
  declarators: ['variable_declarator'],
  guards: ['if_statement', 'try_statement'],
  attempt: { statement: 'try_statement', clause: 'catch_clause', cleanup: 'finally_clause' },
  initializers: ['initializer_expression'],
  braces: 'ownLine',
  lineComment: '//',
  nextRound: 'continue;',
  rethrow: () => 'throw;',
  isNotBadJson: (clause) => {
    const name = fieldOf(partOfType(clause, 'catch_declaration'), 'name')?.text;
    const isImported = partsOfType(clause.tree.rootNode, 'using_directive').some(({ text }) => /Json;$/.test(text));
    return name && isImported ? `${name} is not JsonException` : undefined;
  },
  retryLoop,
  beforeGivingUp,
  hoist,
};

const addEntry: OwnEdits['addEntry'] = (layout, creation, { name, value, isKey }) => {
  if (!creation.type.endsWith('object_creation_expression')) return undefined;
  const key = JSON.stringify(name);
  const assignment = `${isKey ? `[${key}]` : name} = ${value}`;
  const initializer = partOfType(creation, 'initializer_expression');
  if (!initializer) return [layout.insert(creation.endIndex, ` { ${assignment} }`)];
  // The last entry may be one that only some builds have.
  if (/^\s*#/m.test(layout.text.slice(initializer.startIndex, initializer.endIndex))) {
    const [first] = partsOf(initializer);
    const isPlain =
      first?.type === 'assignment_expression' &&
      !layout.text.slice(initializer.startIndex, first.startIndex).includes('#');
    return isPlain ? [prependEntry(layout, first, assignment)] : undefined;
  }
  // C# does not let the two styles of dictionary entry mix.
  const isPaired = partsOf(initializer).at(-1)?.type === 'initializer_expression';
  return appendEntry(style, layout, initializer, isPaired ? `{ ${key}, ${value} }` : assignment);
};

/** A `using` brings in every name. */
const addImport: OwnEdits['addImport'] = (layout, root, { from }) => {
  const usings = partsOfType(root, 'using_directive');
  if (usings.some((each) => partsOf(each).at(-1)?.text === from)) return [];
  const line = `using ${from};`;
  const above = usings.findLast(({ text }) => text.slice(0, -1) < line) ?? usings.at(-1);
  return [
    above
      ? layout.insert(layout.lineEnd(above.endIndex), layout.newline + line)
      : layout.insert(0, line + layout.newline),
  ];
};

const print = printerFor(style, { wait: waitFor, makeWaitable, addEntry, addImport });

export const printCsharp: Language['print'] = (intent, syntax) => {
  const printed = print(intent, syntax);
  const edits = printed && outsideConditionals(printed, intent, syntax);
  return edits && [...usingsFor(edits, syntax), ...edits];
};
