import type { Node } from 'web-tree-sitter';
import type { Intent } from '../../report/intent';
import type { FrontEnd, Syntax } from '../language';
import type { Layout } from '../layout';
import { printerFor } from '../printing/print-intent';
import { indented } from '../printing/retries';
import { appendEntry, follow, removeEntry } from '../printing/statements';
import { bodyOf, type Printed } from '../printing/style';
import { enclosing, nodeAt, partOfType } from '../syntax';
import { inKotlin } from './from-java';
import { partsOfCall } from './lower-calls';
import { addEntry } from './print-entries';
import { importsFor } from './print-imports';
import { runInPlace, waitFor } from './print-waits';
import { isValueUsed, style } from './style';
import { isUnfit } from './unfit-edits';

const printShared = printerFor(style, { wait: waitFor, runInPlace, addEntry });

/** The same intent with its code in Kotlin. */
function translated(intent: Intent): Intent | undefined {
  const linesOf = (lines: readonly string[]) => inKotlin(lines.join('\n'))?.split('\n');
  if ('lines' in intent) {
    const lines = linesOf(intent.lines);
    return lines && { ...intent, lines };
  }
  if (intent.to === 'retry' && intent.instead) {
    const instead = linesOf(intent.instead);
    return instead && { ...intent, instead };
  }
  if (intent.to === 'comment' || !('text' in intent || 'value' in intent)) return intent;
  const text = inKotlin('text' in intent ? intent.text : intent.value);
  return text === undefined ? undefined : { ...intent, ...('text' in intent ? { text } : { value: text }) };
}

/** `catch (e: Exception) { log(e) }` is spread over lines, since two statements cannot share one. */
function rethrowOnOneLine(layout: Layout, clause: Node): Printed {
  const [body, line] = [bodyOf(style, clause), style.rethrow(clause)];
  if (!body || !line) return undefined;
  const kept = body.namedChildren.filter(({ type }) => !style.jumps.includes(type)).map(({ text }) => text);
  return [layout.replace(body, `{${layout.blockAt(clause.startIndex, [...indented([...kept, line]), '}'])}`)];
}

/** `runCatching { … }.onFailure { … }` passes its failure on once the chain ends in `getOrThrow()`. */
function throwResult(layout: Layout, call: Node): Printed {
  let last = call;
  for (let next = last.parent?.parent; last.parent?.type === 'navigation_expression'; next = last.parent?.parent) {
    if (next?.type !== 'call_expression' || !/^on(?:Failure|Success)$/.test(partsOfCall(next).name)) return undefined;
    last = next;
  }
  if (partsOfCall(call).name !== 'runCatching' || isValueUsed(last)) return undefined;
  const dot = last === call ? undefined : last.firstChild?.child(1)?.startIndex;
  const gap = dot !== undefined && layout.startsLine(dot) ? layout.newline + layout.indentAt(dot) : '';
  return [layout.insert(last.endIndex, `${gap}.getOrThrow()`)];
}

/** A second property, declared as the one that is initialised with `creation` is. */
function declareBeside(layout: Layout, creation: Node, { names, lines }: Intent & { to: 'declareBeside' }): Printed {
  const declaration = creation.parent;
  if (declaration?.type !== 'property_declaration' || !layout.startsLine(declaration.startIndex)) return undefined;
  const isPrivate = partOfType(declaration, 'modifiers')?.text.includes('private') === true;
  const [first, ...rest] = lines;
  const added = layout.blockAt(declaration.startIndex, [
    `${isPrivate ? 'private ' : ''}val ${names[1]} = ${first}`,
    ...rest,
  ]);
  return [layout.insert(layout.endOfRemark(declaration.endIndex, style.lineComment), added)];
}

/** Kotlin has no static methods, so a bean that must not wait for its class gets a configuration of its own. */
function addMember({ root, layout }: Syntax, node: Node, lines: readonly string[]): Printed {
  const owner = enclosing(node, ({ parent }) => parent?.id === root.id);
  const name = owner?.childForFieldName('name')?.text;
  if (!owner || !name || !lines.includes('@Bean')) return undefined;
  const head = ['@Configuration(proxyBeanMethods = false)', `class ${name}Configuration {`];
  if (layout.text.includes(`${name}Configuration`)) return undefined;
  return follow(style, layout, owner, () => layout.newline + layout.block([...head, ...indented(lines), '}'], ''));
}

function print(intent: Intent, syntax: Syntax): Printed {
  const { root, layout } = syntax;
  const node = nodeAt(root, intent.at) ?? root;
  const isOneLine = (block: Node | undefined) => block && layout.lineEnd(block.startIndex) >= block.endIndex;
  if (intent.to === 'rethrow' && node.type === 'catch_block' && isOneLine(bodyOf(style, node)))
    return intent.sparesBadJson ? undefined : rethrowOnOneLine(layout, node);
  if (intent.to === 'rethrow' && node.type === 'call_expression')
    return intent.sparesBadJson ? undefined : throwResult(layout, node);
  if (intent.to === 'remove' && node.parent?.type === 'value_argument') return removeEntry(style, layout, node.parent);

  switch (intent.to) {
    case 'replace':
      return printShared(
        { ...intent, text: layout.blockAt(intent.at.start, intent.text.split('\n')).trimStart() },
        syntax,
      );
    case 'wait':
    case 'runInPlace':
    case 'addEntry':
    case 'comment':
      return printShared(intent, syntax);
    case 'addParameter': {
      const fn = enclosing(node, ({ type }) => type === 'function_declaration');
      const list = partOfType(fn, 'function_value_parameters');
      return list && appendEntry(style, layout, list, intent.text);
    }
    case 'declareBeside':
      return declareBeside(layout, node, intent);
    case 'addMember':
      return addMember(syntax, node, intent.lines);
    default: {
      const edits = printShared(intent, syntax);
      return edits && !isUnfit(intent, edits, syntax) ? edits : undefined;
    }
  }
}

export const printKotlin: FrontEnd['print'] = (written, syntax) => {
  const intent = translated(written);
  const edits = intent && print(intent, syntax);
  return edits && [...edits, ...importsFor(edits, syntax)];
};
