import type { Node } from 'web-tree-sitter';
import type { Import, Module } from '../../ir/ir';
import { anyOf } from '../../engine/library/table';
import { groupBy } from '../../support/groups';
import { once } from '../../support/memo';
import { mainFunction } from '../ir-builders';
import type { Syntax } from '../language';
import { fieldOf, fieldText, partOfType, partsOf, spanOf } from '../syntax';
import { specifierOf } from './imports';
import { lowerClass } from './lower-classes';
import { isDecorated, lowerFunction, withLocals } from './lower-functions';
import { lowerBlock } from './lower-statements';
import type { Scope } from './scope';

export function importsOf(statement: Node): Import[] {
  const source = fieldOf(statement, 'module_name')?.text;
  const from = source === undefined ? undefined : specifierOf(source);
  if (from !== undefined && partOfType(statement, 'wildcard_import')) return [{ local: '*', from }];
  return statement.childrenForFieldName('name').map((each) => {
    const [name, alias] = [(fieldOf(each, 'name') ?? each).text, fieldOf(each, 'alias')?.text];
    if (from !== undefined) return { local: alias ?? name, from, name };
    const [top = name] = name.split('.');
    return alias ? { local: alias, from: name } : { local: top, from: top };
  });
}

const compound = anyOf('module block ERROR decorated_definition (if|try|with)_statement (else|elif|finally)_clause');

const functionsIn = (node: Node): Node[] =>
  node.type === 'function_definition' ? [node] : compound.test(node.type) ? partsOf(node).flatMap(functionsIn) : [];

/** The functions that their names always mean. One that a branch or an assignment may replace is a variable's value. */
function fixedFunctionsIn(root: Node): Node[] {
  const all = functionsIn(root).filter((each) => !isDecorated(each, 'overload'));
  const assigned = partsOf(root)
    .filter(({ type }) => !type.endsWith('_definition'))
    .flatMap((statement) => statement.descendantsOfType('assignment'))
    .map((each) => fieldText(each, 'left'));
  const names = groupBy([...all.map((each) => fieldText(each, 'name')), ...assigned], (name) => name);
  return all.filter((each) => names.get(fieldText(each, 'name'))?.length === 1 || isDecorated(each, 'register'));
}

export function lowerModule({ file, root }: Syntax): Module {
  const found = root.descendantsOfType([
    'import_statement',
    'import_from_statement',
    'global_statement',
    'class_definition',
  ]);
  const ofType = (type: string) => found.filter((each) => each.type.startsWith(type));
  const rebound = new Set(ofType('global').flatMap((each) => partsOf(each).map((name) => name.text)));
  const fixed = fixedFunctionsIn(root);
  const starts = new Set(fixed.map((each) => each.startIndex));
  const scope: Scope = {
    file,
    rebound,
    fixedFunctions: starts,
    assigned: new Set(rebound),
    outer: new Set(),
    isSetup: true,
  };
  const imports = ofType('import').flatMap(importsOf);
  const types = ofType('class').map((each) => lowerClass(scope, each));
  const functions = fixed.map((each) => lowerFunction(scope, each));
  const declared = [...imports.map((each) => each.local), ...[...types, ...functions].map((each) => each.name)];
  const body = once(() => withLocals(scope, root, [lowerBlock(scope, root)], declared));
  const variables = once(() => (body(), [...scope.assigned]));
  return {
    file,
    imports,
    types,
    functions,
    staticUses: [],
    uses: [...new Set(imports.flatMap(({ from }) => [from, from.split('.')[0] ?? from]))],
    main: mainFunction(spanOf(file, root), body),
    get variables() {
      return variables();
    },
  };
}
