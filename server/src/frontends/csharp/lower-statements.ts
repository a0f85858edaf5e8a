import type { Node } from 'web-tree-sitter';
import type { CatchClause, Expr, Stmt } from '../../ir/ir';
import type { Span } from '../../report/span';
import { anyLabel, asStatement, block, callOn, chainOf, declared, named, type Case } from '../ir-builders';
import { lowerGoto, withJumps } from '../jumps';
import { fieldOf, hasToken, partOfType, partsOfType, spanOf } from '../syntax';
import { lowerExpression } from './lower-expressions';
import { lowerFunction } from './lower-functions';
import { lowerGuardedPattern, lowerTarget } from './lower-patterns';
import { lowerType, simpleName } from './lower-types';
import { partsOf } from './nodes';

const isStatement = ({ type }: Node) => type.endsWith('_statement') || type === 'block' || type === 'preproc_if';

export const initializerOf = (declarator: Node): Node | undefined =>
  hasToken(declarator, '=') ? partsOf(declarator).at(-1) : undefined;

function lowerVariables(file: string, declaration: Node): Expr[] {
  const type = lowerType(fieldOf(declaration, 'type'));
  const declarators = partsOfType(declaration, 'variable_declarator');
  return declarators.map((declarator): Expr => {
    const at = spanOf(file, declarator);
    const [initial, pattern] = [initializerOf(declarator), partOfType(declarator, 'tuple_pattern')];
    const value = initial && lowerExpression(file, initial);
    if (pattern && value) return { kind: 'assign', at, target: lowerTarget(file, pattern), value };
    return { kind: 'declare', at, name: simpleName(fieldOf(declarator, 'name')), type, value };
  });
}

/** A `using`: the resources, then the body in a try whose finally disposes of them. */
function withDisposal(resources: readonly Expr[], body: Stmt, at: Span): Stmt {
  const variables = resources.map((value) =>
    value.kind === 'declare'
      ? value
      : { kind: 'declare' as const, at: value.at, name: `resource ${value.at.start}`, value },
  );
  const disposals = variables.map(({ name, at }) =>
    asStatement({ ...callOn(named(name, at), 'Dispose', at), isImplicit: true }),
  );
  const guarded: Stmt = { kind: 'try', at, body, catches: [], cleanup: block(disposals.reverse(), at) };
  return block([...variables.map(asStatement), guarded], at);
}

/** Local functions come first, since code above them may call them. */
export function lowerBlock(file: string, nodes: readonly Node[], at: Span): Stmt {
  const functions = nodes.filter((node) => node.type === 'local_function_statement');
  const others = nodes.filter((node) => !functions.includes(node));
  return withJumps([...functions, ...others], at, (stretch) => lowerStretch(file, stretch, at));
}

/** `node` is an `#if` or `#elif` on a symbol that only the build knows. Those on known symbols never reach the tree. */
export function eitherSideOf(file: string, node: Node, then: Stmt, otherwise: Stmt | undefined): Stmt {
  const at = spanOf(file, node);
  const guess = `the code under #if ${fieldOf(node, 'condition')?.text}`;
  return { kind: 'if', at, test: { kind: 'unknown', at, parts: [] }, then, otherwise, guess };
}

function lowerConditional(file: string, node: Node): Stmt {
  const then = lowerBlock(file, partsOf(node).filter(isStatement), spanOf(file, node));
  const alternative = fieldOf(node, 'alternative');
  return node.type === 'preproc_else'
    ? then
    : eitherSideOf(file, node, then, alternative && lowerConditional(file, alternative));
}

function lowerStretch(file: string, nodes: readonly Node[], at: Span): Stmt {
  const body: Stmt[] = [];
  for (const node of nodes) {
    const following = () => nodes.slice(nodes.indexOf(node) + 1);
    const isUsing = node.type === 'local_declaration_statement' && hasToken(node, 'using');
    const declaration = isUsing ? partOfType(node, 'variable_declaration') : undefined;
    if (!declaration) {
      body.push(lowerStatement(file, node));
      continue;
    }
    const rest = lowerBlock(file, following(), at);
    body.push(withDisposal(lowerVariables(file, declaration), rest, spanOf(file, node)));
    break;
  }
  return block(body, at);
}

function lowerCatch(file: string, node: Node): CatchClause {
  const [declaration, filter] = [partOfType(node, 'catch_declaration'), partOfType(node, 'catch_filter_clause')];
  return {
    at: spanOf(file, node),
    headAt: { file, start: node.startIndex, end: (filter ?? declaration ?? node.firstChild ?? node).endIndex },
    types: [lowerType(fieldOf(declaration, 'type')) ?? []].flat(),
    name: fieldOf(declaration, 'name')?.text,
    filter: filter && lowerExpression(file, partsOf(filter)[0], filter),
    body: lowerStatement(file, fieldOf(node, 'body'), node),
  };
}

function lowerSwitch(file: string, node: Node): Stmt {
  const at = spanOf(file, node);
  const name = `subject ${at.start}`;
  const subject = named(name, at);
  const cases: Case[] = [];
  let labels: (Expr | undefined)[] = [];
  for (const section of partsOf(fieldOf(node, 'body'))) {
    for (const token of section.children) {
      if (token.type === 'case') labels.push(lowerGuardedPattern(file, token.nextNamedSibling ?? undefined, subject));
      if (token.type === 'default') labels.push(undefined);
    }
    const statements = partsOf(section).filter(isStatement);
    if (statements.length === 0) continue;
    cases.push({ test: anyLabel(labels), then: lowerBlock(file, statements, spanOf(file, section)) });
    labels = [];
  }
  const first = asStatement(declared(name, lowerExpression(file, fieldOf(node, 'value'), node), at));
  return { kind: 'block', at, isBreakable: true, body: [first, ...chainOf(cases)] };
}

export function lowerStatement(file: string, node: Node | undefined, near?: Node): Stmt {
  if (!node) return asStatement(lowerExpression(file, node, near));
  const at = spanOf(file, node);
  const statement = (name: string) => lowerStatement(file, fieldOf(node, name), node);
  const expression = (name: string) => lowerExpression(file, fieldOf(node, name), node);
  const optional = (part: Node | undefined) => part && lowerExpression(file, part);

  switch (node.type) {
    case 'expression_statement':
      return { kind: 'expression', at, value: lowerExpression(file, partsOf(node)[0], node) };
    case 'variable_declaration':
      return block(lowerVariables(file, node).map(asStatement), at);
    case 'local_declaration_statement':
      return lowerStatement(file, partOfType(node, 'variable_declaration'), node);
    case 'local_function_statement': {
      const fn = lowerFunction(file, node);
      return asStatement(declared(fn.name, { kind: 'function', at, fn }, at));
    }
    case 'if_statement': {
      const otherwise = fieldOf(node, 'alternative') && statement('alternative');
      return { kind: 'if', at, test: expression('condition'), then: statement('consequence'), otherwise };
    }
    case 'while_statement':
    case 'do_statement': {
      const test = optional(fieldOf(node, 'condition'));
      return { kind: 'loop', at, test, testsLast: node.type === 'do_statement', body: statement('body') };
    }
    case 'for_statement': {
      const clause = (name: string) => node.childrenForFieldName(name).filter((part) => part.isNamed);
      const step = clause('update').map((part) => lowerExpression(file, part));
      const test = optional(fieldOf(node, 'condition'));
      const loop: Stmt = { kind: 'loop', at, test, step, body: statement('body') };
      return block([...clause('initializer').map((part) => lowerStatement(file, part)), loop], at);
    }
    case 'foreach_statement': {
      const written = fieldOf(node, 'left') ?? node.children[0] ?? node;
      // The grammar reads `List<List<T>> name` as a comparison.
      const variable = written.type === 'binary_expression' ? written.descendantsOfType('identifier').at(-1) : written;
      const left = lowerTarget(file, variable ?? written, true);
      const target = left.kind === 'declare' ? { ...left, type: lowerType(fieldOf(node, 'type')) } : left;
      return { kind: 'each', at, target, source: expression('right'), body: statement('body') };
    }
    case 'try_statement': {
      const catches = partsOfType(node, 'catch_clause').map((clause) => lowerCatch(file, clause));
      const last = partOfType(partOfType(node, 'finally_clause'), 'block');
      return { kind: 'try', at, body: statement('body'), catches, cleanup: last && lowerStatement(file, last) };
    }
    case 'using_statement': {
      const [resource] = partsOf(node);
      const resources =
        resource?.type === 'variable_declaration'
          ? lowerVariables(file, resource)
          : [lowerExpression(file, resource, node)];
      return withDisposal(resources, statement('body'), at);
    }
    case 'switch_statement':
      return lowerSwitch(file, node);
    case 'return_statement':
      return { kind: 'return', at, value: optional(partsOf(node)[0]) };
    case 'yield_statement':
      return { kind: partsOf(node).length > 0 ? 'yield' : 'return', at, value: optional(partsOf(node)[0]) };
    case 'throw_statement':
      return asStatement({ kind: 'throw', at, value: optional(partsOf(node)[0]) });
    case 'break_statement':
      return { kind: 'break', at };
    case 'continue_statement':
      return { kind: 'continue', at };
    case 'goto_statement':
      return lowerGoto(node, at);
    case 'preproc_if':
      return lowerConditional(file, node);
    case 'labeled_statement':
      return lowerBlock(file, partsOf(node).filter(isStatement), at);
    default:
      return isStatement(node) || node.type === 'ERROR'
        ? lowerBlock(file, partsOf(node), at)
        : asStatement(lowerExpression(file, node));
  }
}
