import type { Node } from 'web-tree-sitter';
import type { CatchClause, Expr, ExprOf, Stmt } from '../../ir/ir';
import { anyLabel, asStatement, block, callOn, chainOf, declared, named, plainFunction } from '../ir-builders';
import { fieldOf, fieldText, partOfType, partsOf, partsOfType, spanOf } from '../syntax';
import { filterFor } from '../../models/jvm/jdk/checked-exceptions';
import { lowerExpression, lowerInitializer } from './lower-expressions';
import { lowerType, type Source } from './source';

function lowerVariable(source: Source, declarator: Node, typeNode: Node | undefined): ExprOf<'declare'> {
  const [type, initial] = [lowerType(source, typeNode), fieldOf(declarator, 'value')];
  const value = initial && lowerInitializer(source, initial, type);
  return { kind: 'declare', at: spanOf(source.file, declarator), name: fieldText(declarator, 'name'), type, value };
}

export const lowerVariables = (source: Source, declaration: Node): Expr[] =>
  declaration
    .childrenForFieldName('declarator')
    .map((each) => lowerVariable(source, each, fieldOf(declaration, 'type')));

export const lowerStatements = (source: Source, nodes: readonly Node[]): Stmt[] =>
  nodes.map((node) => lowerStatement(source, node));

function lowerCatch(source: Source, node: Node, guarded: Stmt): CatchClause {
  const [parameter, body] = [partOfType(node, 'catch_formal_parameter'), fieldOf(node, 'body')];
  const at = spanOf(source.file, node);
  const types = partsOf(partOfType(parameter, 'catch_type')).flatMap((type) => lowerType(source, type) ?? []);
  return {
    at,
    headAt: { ...at, end: body?.previousSibling?.endIndex ?? at.end },
    types,
    filter: filterFor(types, guarded, { ...at, end: at.start }),
    name: fieldOf(parameter, 'name')?.text,
    body: lowerStatement(source, body, node),
  };
}

/** Resources are closed before the statement's own catch clauses run. */
function withResource(source: Source, body: Stmt, resource: Node): Stmt {
  const at = spanOf(source.file, resource);
  const variable = fieldOf(resource, 'name') && lowerVariable(source, resource, fieldOf(resource, 'type'));
  const target = variable ? named(variable.name, at) : lowerExpression(source, partsOf(resource)[0], resource);
  const cleanup = asStatement({ ...callOn(target, 'close', at), isImplicit: true });
  return block([...(variable ? [asStatement(variable)] : []), { kind: 'try', at, body, catches: [], cleanup }], at);
}

function lowerTry(source: Source, node: Node): Stmt {
  const body = partsOf(fieldOf(node, 'resources')).reduceRight(
    (inner, resource) => withResource(source, inner, resource),
    lowerStatement(source, fieldOf(node, 'body'), node),
  );
  const catches = partsOfType(node, 'catch_clause').map((clause) => lowerCatch(source, clause, body));
  const last = partOfType(partOfType(node, 'finally_clause'), 'block');
  if (catches.length === 0 && !last) return body;
  return { kind: 'try', at: spanOf(source.file, node), body, catches, cleanup: last && lowerStatement(source, last) };
}

/** Undefined for `default`. */
function lowerLabel(source: Source, label: Node, subject: Expr): Expr | undefined {
  const at = spanOf(source.file, label);
  const tests = partsOf(label).flatMap((part): Expr[] => {
    if (part.type === 'guard') return [];
    if (part.type !== 'pattern')
      return [{ kind: 'binary', at, operator: '==', left: subject, right: lowerExpression(source, part) }];
    const [type, name] = partsOf(partOfType(part, 'type_pattern'));
    const bound: Expr = { kind: 'declare', at, name: name?.text ?? '', type: lowerType(source, type), value: subject };
    return [{ kind: 'unknown', at, parts: [bound] }];
  });
  return anyLabel(tests);
}

const leaves = ({ type }: Node) => /^(?:break|continue|return|throw|yield)_statement$|^block$/.test(type);

function lowerSwitch(source: Source, node: Node, givesValue: boolean): Stmt {
  const at = spanOf(source.file, node);
  const name = `subject ${at.start}`;
  const groups = partsOf(fieldOf(node, 'body'));
  const statementsOf = (group: Node | undefined) => partsOf(group).filter(({ type }) => type !== 'switch_label');
  const runFrom = (index: number): Node[] => {
    const own = statementsOf(groups[index]);
    const fallsThrough = groups[index]?.type === 'switch_block_statement_group' && !own.some(leaves);
    return fallsThrough ? [...own, ...runFrom(index + 1)] : own;
  };
  const cases = groups.map((group, index) => {
    const labels = partsOfType(group, 'switch_label').map((label) => lowerLabel(source, label, named(name, at)));
    const body = lowerStatements(source, runFrom(index)).map((each): Stmt =>
      givesValue && group.type === 'switch_rule' && each.kind === 'expression' ? { ...each, kind: 'return' } : each,
    );
    return { test: anyLabel(labels), then: block(body, spanOf(source.file, group)) };
  });
  const subject = asStatement(declared(name, lowerExpression(source, fieldOf(node, 'condition'), node), at));
  return { kind: 'block', at, isBreakable: groups[0]?.type !== 'switch_rule', body: [subject, ...chainOf(cases)] };
}

/** A switch that gives a value is a function that is called on the spot, and `yield` is its `return`. */
export function lowerSwitchValue(source: Source, node: Node): Expr {
  const at = spanOf(source.file, node);
  const fn = plainFunction('', [], at, () => lowerSwitch(source, node, true));
  return { kind: 'call', at, callee: { kind: 'function', at, fn }, args: [] };
}

const labelOf = ({ parent }: Node) => (parent?.type === 'labeled_statement' ? partsOf(parent)[0]?.text : undefined);

export function lowerStatement(source: Source, node: Node | undefined, near?: Node): Stmt {
  if (!node) return asStatement(lowerExpression(source, node, near));
  const at = spanOf(source.file, node);
  const statement = (name: string) => lowerStatement(source, fieldOf(node, name), node);
  const optional = (part: Node | undefined) => part && lowerExpression(source, part);

  switch (node.type) {
    case 'expression_statement':
      return { kind: 'expression', at, value: lowerExpression(source, partsOf(node)[0], node) };
    case 'local_variable_declaration':
      return block(lowerVariables(source, node).map(asStatement), at);
    case 'if_statement': {
      const test = lowerExpression(source, fieldOf(node, 'condition'), node);
      const otherwise = fieldOf(node, 'alternative') && statement('alternative');
      return { kind: 'if', at, test, then: statement('consequence'), otherwise };
    }
    case 'while_statement':
    case 'do_statement':
    case 'for_statement': {
      const step = node.childrenForFieldName('update').map((part) => lowerExpression(source, part));
      const [test, testsLast] = [optional(fieldOf(node, 'condition')), node.type === 'do_statement'];
      const loop: Stmt = { kind: 'loop', at, test, testsLast, step, body: statement('body'), label: labelOf(node) };
      return block([...lowerStatements(source, node.childrenForFieldName('init')), loop], at);
    }
    case 'enhanced_for_statement': {
      const name = fieldOf(node, 'name') ?? node;
      const type = lowerType(source, fieldOf(node, 'type'));
      const target: Expr = { kind: 'declare', at: spanOf(source.file, name), name: name.text, type };
      const over = lowerExpression(source, fieldOf(node, 'value'), node);
      return { kind: 'each', at, target, source: over, body: statement('body'), label: labelOf(node) };
    }
    case 'try_statement':
    case 'try_with_resources_statement':
      return lowerTry(source, node);
    case 'switch_expression':
      return lowerSwitch(source, node, false);
    case 'return_statement':
    case 'yield_statement':
      return { kind: 'return', at, value: optional(partsOf(node)[0]) };
    case 'throw_statement':
      return asStatement({ kind: 'throw', at, value: optional(partsOf(node)[0]) });
    case 'break_statement':
    case 'continue_statement':
      return { kind: node.type === 'break_statement' ? 'break' : 'continue', at, label: partsOf(node)[0]?.text };
    case 'synchronized_statement':
      return statement('body');
    case 'labeled_statement':
      return block(lowerStatements(source, partsOf(node).slice(1)), at);
    case 'block':
    case 'constructor_body':
    case 'ERROR':
      return block(lowerStatements(source, partsOf(node)), at);
    default:
      return /_declaration$|^assert_statement$|^explicit_constructor/.test(node.type)
        ? block([], at)
        : asStatement(lowerExpression(source, node));
  }
}
