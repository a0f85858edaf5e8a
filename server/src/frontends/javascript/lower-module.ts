import type { Node } from 'web-tree-sitter';
import type { Import, Module, Stmt } from '../../ir/ir';
import { asStatement, block, declared, mainFunction, named } from '../ir-builders';
import type { Syntax } from '../language';
import { fieldOf, fieldText, hasToken, partOfType, partsOf, spanOf } from '../syntax';
import { lowerClass } from './lower-classes';
import { lowerExpression } from './lower-expressions';
import { lowerFunction } from './lower-functions';
import { importsOf, requiresOf } from './lower-imports';
import { namesIn } from './lower-patterns';
import { lowerDeclarator, lowerStatement } from './lower-statements';
import {
  classTypes,
  exportedAs,
  functionDeclarations,
  functionExpressions,
  nameIn,
  requiredBy,
  unwrapped,
  variableStatements,
} from './nodes';

const typeDeclarations = [...classTypes, 'interface_declaration', 'type_alias_declaration'];
const hasShape = (type: Node) =>
  type.type !== 'type_alias_declaration' ||
  ['object_type', 'function_type'].includes(fieldOf(type, 'value')?.type ?? '');

/** Sorts a file's top level into imports, functions, and the statements of its `main`, which wait to be lowered. */
class TopLevel {
  readonly imports: Import[] = [];
  readonly functions: Node[] = [];
  readonly variables = new Set<string>();
  readonly statements: (() => Stmt[])[] = [];
  /** The functions assigned to `Name.prototype`, by that name. */
  readonly prototypes = new Map<string, Node[]>();

  defaultName?: string;

  constructor(private readonly file: string) {}

  add(node: Node): void {
    const imports = importsOf(node);
    const inner = node.type === 'expression_statement' ? partsOf(node)[0] : undefined;
    if (imports) this.imports.push(...imports);
    else if (node.type === 'export_statement') this.addExport(node);
    else if (functionDeclarations.includes(node.type)) this.functions.push(node);
    else if (variableStatements.includes(node.type)) for (const each of partsOf(node)) this.addVariable(each, node);
    else if (inner?.type !== 'assignment_expression' || !this.addAssignment(inner)) this.addStatement(node);
  }

  private addStatement(node: Node): void {
    if (node.type === 'enum_declaration') this.variables.add(nameIn(fieldOf(node, 'name')));
    this.statements.push(() => [lowerStatement(this.file, node)]);
  }

  private addVariable(declarator: Node, statement: Node): void {
    const [imports, value] = [requiresOf(declarator), unwrapped(fieldOf(declarator, 'value'))];
    if (imports) this.imports.push(...imports);
    else if (value && functionExpressions.includes(value.type) && !hasToken(statement, 'let'))
      this.functions.push(value);
    else if (value?.type !== 'class') {
      for (const name of namesIn(fieldOf(declarator, 'name'))) this.variables.add(name);
      this.statements.push(() => lowerDeclarator(this.file, declarator));
    }
  }

  private addAlias(name: string, value: Node, own?: Node): void {
    const { file } = this;
    if (name === (own ?? value).text) return;
    this.variables.add(name);
    const at = spanOf(file, value);
    this.statements.push(() => [
      asStatement(declared(name, own ? named(own.text, at) : lowerExpression(file, value), at)),
    ]);
  }

  private addExported(name: string, value: Node): void {
    const isFunction = [...functionExpressions, ...functionDeclarations].includes(value.type);
    const own = name === 'default' ? fieldOf(value, 'name') : undefined;
    if (name === 'default') this.defaultName = value.type === 'identifier' ? value.text : (own?.text ?? name);
    if (isFunction) this.functions.push(value);
    if (own ?? !(isFunction || classTypes.includes(value.type))) this.addAlias(name, value, own);
  }

  private addExport(node: Node): void {
    const value = fieldOf(node, 'declaration') ?? unwrapped(fieldOf(node, 'value'));
    const assigned = hasToken(node, '=') ? partsOf(node)[0] : hasToken(node, 'default') ? value : undefined;
    if (assigned) this.addExported('default', assigned);
    else if (value) this.add(value);
    for (const specifier of partsOf(partOfType(node, 'export_clause'))) {
      const [name, alias] = [fieldOf(specifier, 'name'), fieldOf(specifier, 'alias')];
      if (name && alias) this.addAlias(alias.text, name);
    }
  }

  private addAssignment(node: Node): boolean {
    const [target, value] = [fieldOf(node, 'left'), unwrapped(fieldOf(node, 'right'))];
    const [exported, owner] = [exportedAs(target), fieldOf(target, 'object')];
    const isMethod =
      fieldOf(owner, 'property')?.text === 'prototype' && functionExpressions.includes(value?.type ?? '');
    if (!value || (exported === undefined && !isMethod)) return false;
    const type = fieldText(owner, 'object');
    if (exported === undefined) this.prototypes.set(type, [...(this.prototypes.get(type) ?? []), value]);
    else this.addExported(exported, value);
    return true;
  }
}

/** A longer statement is not searched for a `require`. */
const LONGEST_REQUIRE = 300;

/** Modules that only some expression loads, such as `require('a').b.c`. */
const requiredIn = (statement: Node): string[] =>
  variableStatements.includes(statement.type) && statement.endIndex - statement.startIndex < LONGEST_REQUIRE
    ? statement.descendantsOfType('call_expression').flatMap((call) => requiredBy(call) ?? [])
    : [];

export function lowerModule({ file, root }: Syntax): Module {
  const top = new TopLevel(file);
  const statements = partsOf(root);
  for (const statement of statements) top.add(statement);

  const prototypeOf = (fn: Node) => top.prototypes.get(nameIn(fieldOf(fn, 'name')));
  const types = [
    ...root.descendantsOfType(typeDeclarations).filter((node) => node.isNamed && hasShape(node)),
    ...top.functions.filter(prototypeOf),
  ];
  const at = spanOf(file, root);
  const statementsOfMain = () => top.statements.flatMap((lower) => lower());
  return {
    file,
    imports: top.imports,
    variables: [...top.variables],
    defaultName: top.defaultName,
    types: types.map((node) => lowerClass(file, node, prototypeOf(node))),
    functions: top.functions.filter((fn) => !prototypeOf(fn)).map((fn) => lowerFunction(file, fn)),
    main: mainFunction(at, () => block(statementsOfMain(), at)),
    uses: [...new Set([...top.imports.map(({ from }) => from), ...statements.flatMap(requiredIn)])],
    staticUses: [],
  };
}
