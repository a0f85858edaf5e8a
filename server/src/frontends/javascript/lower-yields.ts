import type { Node } from 'web-tree-sitter';
import type { Expr, Stmt } from '../../ir/ir';
import { asStatement, block, declared, named } from '../ir-builders';
import { fieldOf, hasToken, partsOf, spanOf } from '../syntax';
import { lowerExpression } from './lower-expressions';
import { functionAround, temporary } from './nodes';

/** In the IR `yield` is a statement, so one inside an expression runs before the statement that holds it. */

const simpleStatements = /^(?:(?:expression|return|throw)_statement|(?:lexical|variable)_declaration)$/;
const heads = new Map([
  ['if_statement', 'condition'],
  ['switch_statement', 'value'],
  ['for_in_statement', 'right'],
]);

/** What is sent back into a generator cannot be seen, but is an answer to what it yielded. */
export function answerToYield(file: string, node: Node): Expr {
  const at = spanOf(file, node);
  return { kind: 'unknown', at, parts: [named(temporary('yielded', node), at)] };
}

function lowerYield(file: string, node: Node): Stmt[] {
  const [at, name, element] = [spanOf(file, node), temporary('yielded', node), temporary('element', node)];
  const yielding = (given: string): Stmt => ({ kind: 'yield', at, value: named(given, at) });
  return [
    asStatement(declared(name, lowerExpression(file, partsOf(node)[0], node), at)),
    hasToken(node, '*')
      ? {
          kind: 'each',
          at,
          target: { kind: 'declare', at, name: element },
          source: named(name, at),
          body: yielding(element),
        }
      : yielding(name),
  ];
}

/** The yields of an expression, or of a statement that holds no other, in the order in which they run. */
export function yieldsIn(file: string, node: Node | undefined): Stmt[] {
  return (node?.descendantsOfType('yield_expression') ?? [])
    .filter((each) => node && functionAround(each)?.id === functionAround(node)?.id)
    .sort((a, b) => a.endIndex - b.endIndex || b.startIndex - a.startIndex)
    .flatMap((each) => lowerYield(file, each));
}

/** `const reply = yield request` */
export function afterYields(file: string, node: Node, statement: Stmt): Stmt {
  const head = heads.get(node.type);
  const yields = yieldsIn(file, head ? fieldOf(node, head) : simpleStatements.test(node.type) ? node : undefined);
  return yields.length > 0 ? block([...yields, statement], statement.at) : statement;
}
