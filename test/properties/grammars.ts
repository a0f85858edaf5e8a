import type { Node } from 'web-tree-sitter';
import { sourceKindOf } from '../../server/src/frontends/catalog';
import type { Syntax } from '../../server/src/frontends/language';
import { languageOf } from '../../server/src/frontends/languages';
import { ParsedFiles } from '../../server/src/frontends/parsed-files';
import { locateWasm, pathOf, sourcesOf } from '../support/analyse';

export interface Extraction {
  readonly statement: string;
  readonly indent: string;
  readonly isAwaited: boolean;
  /** That of the function which the statement leaves, or empty. */
  readonly throwsClause: string;
  /** The local variables that the statement uses, each with its written type. */
  readonly variables: readonly { readonly name: string; readonly type?: string }[];
}

/** What the rewrites need to know of a language. A role is `PARENT.FIELD`, or `PARENT.` where there is no field. */
export interface Grammar {
  readonly declaringRoles: readonly string[];
  /** A name in one of these is no variable. */
  readonly memberRoles: readonly string[];
  /** Other code may know a name in one of these, so it cannot be changed. */
  readonly publicRoles: readonly string[];
  readonly ignoresLineEnds: boolean;
  /** What replaces the statement, and what goes before the outermost function (or class, in a dynamic language). */
  extract(extraction: Extraction): { call: string; helper?: string } | undefined;
}

const roles = (list: string) => list.trim().split(/\s+/);
const namesOf = ({ variables }: Extraction) => variables.map(({ name }) => name).join(', ');

const script: Grammar = {
  declaringRoles: roles(`variable_declarator.name required_parameter.pattern arrow_function.parameter
    for_in_statement.left catch_clause.parameter optional_parameter.pattern rest_pattern. array_pattern.
    pair_pattern.value assignment_pattern.left`),
  memberRoles: [],
  publicRoles: roles(
    'object. object_pattern. object_assignment_pattern.left import_specifier.name export_specifier.name',
  ),
  ignoresLineEnds: false,
  extract(extraction) {
    const [async, wait] = extraction.isAwaited ? ['async ', 'await '] : ['', ''];
    const { statement, variables } = extraction;
    if (/\bthis\b/.test(statement)) return { call: `const step = ${async}() => { ${statement} }; ${wait}step();` };
    const parameters = variables.map(({ name, type = '' }) => name + type).join(', ');
    return {
      call: `${wait}step(${namesOf(extraction)});`,
      helper: `${async}function step(${parameters}) { ${statement} }\n`,
    };
  },
};

const grammars: Record<string, Grammar | undefined> = {
  csharp: {
    declaringRoles: roles('variable_declarator.name parameter.name foreach_statement.left catch_declaration.name'),
    memberRoles: roles('member_access_expression.name member_binding_expression.name'),
    publicRoles: roles('argument.name anonymous_object_creation_expression.'),
    ignoresLineEnds: true,
    extract: ({ statement, isAwaited }) => ({
      call: isAwaited ? `await Step(); async Task Step() { ${statement} }` : `Step(); void Step() { ${statement} }`,
    }),
  },
  java: {
    declaringRoles: roles(`variable_declarator.name formal_parameter.name enhanced_for_statement.name resource.name
      catch_formal_parameter.name lambda_expression.parameters inferred_parameters. instanceof_expression.name`),
    memberRoles: roles('field_access.field method_invocation.name scoped_identifier.name element_value_pair.key'),
    publicRoles: roles('method_declaration.name scoped_identifier.scope method_reference.'),
    ignoresLineEnds: true,
    extract(extraction) {
      const { statement, variables } = extraction;
      if (variables.some(({ type = 'var' }) => type === 'var')) return undefined;
      const parameters = variables.map(({ name, type }) => `${type} ${name}`).join(', ');
      return {
        call: `step(${namesOf(extraction)});`,
        helper: `private void step(${parameters}) ${extraction.throwsClause} { ${statement} }\n`,
      };
    },
  },
  typescript: script,
  javascript: script,
  python: {
    declaringRoles: roles(`assignment.left for_statement.left pattern_list. as_pattern_target. parameters.
      typed_parameter. default_parameter.name typed_default_parameter.name for_in_clause.left
      named_expression.name tuple_pattern. list_splat_pattern. dictionary_splat_pattern.`),
    memberRoles: roles('attribute.attribute'),
    publicRoles: roles('keyword_argument.name dotted_name. function_definition.name'),
    ignoresLineEnds: false,
    extract(extraction) {
      const [async, wait] = extraction.isAwaited ? ['async ', 'await '] : ['', ''];
      const { statement, indent } = extraction;
      if (/\bself\b/.test(statement)) return { call: `${async}def step(): ${statement}\n${indent}${wait}step()` };
      const signature = `step(${namesOf(extraction)})`;
      return { call: wait + signature, helper: `${async}def ${signature}:\n    ${statement}\n\n` };
    },
  },
  go: {
    declaringRoles: roles('short_var_declaration.left range_clause.left var_spec.name parameter_declaration.name'),
    memberRoles: [],
    publicRoles: roles('keyed_element.key function_declaration.name qualified_type.package'),
    ignoresLineEnds: false,
    extract: ({ statement }) => ({ call: `step := func() { ${statement} }; step()` }),
  },
};

export interface Source extends Syntax {
  readonly grammar: Grammar;
  readonly lineComment: string;
}

/** Undefined for a file that is not source code, or has a syntax error. */
export async function parse(name: string, text: string): Promise<Source | undefined> {
  const [kind, language] = [sourceKindOf(name), languageOf(name)];
  const grammar = grammars[kind?.id ?? ''];
  if (!kind || !language || !grammar) return undefined;
  const parsed = new ParsedFiles(sourcesOf({ [name]: text }), locateWasm);
  await parsed.loadGrammars(language);
  const syntax = parsed.syntax(pathOf(name));
  return syntax?.root.hasError === false ? { ...syntax, grammar, lineComment: kind.lineComment } : undefined;
}

export const tokensOf = (node: Node): Node[] => (node.childCount === 0 ? [node] : node.children.flatMap(tokensOf));

export const ancestorsOf = ({ parent }: Node): Node[] => (parent ? [parent, ...ancestorsOf(parent)] : []);

export function roleOf(node: Node): string {
  const { parent } = node;
  if (!parent) return '';
  if (parent.type === 'expression_list' || parent.type === 'literal_element') return roleOf(parent);
  return `${parent.type}.${parent.fieldNameForChild(parent.children.findIndex((child) => child.equals(node))) ?? ''}`;
}
