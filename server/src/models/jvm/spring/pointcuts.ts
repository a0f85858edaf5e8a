import type { ProgramIndex } from '../../../index/program-index';
import type { FunctionDecl, TypeDecl } from '../../../ir/ir';
import { patternOf } from '../../../support/patterns';
import { annotationOf } from '../annotations';

/** AspectJ's pointcut expressions. An answer is undefined where the expression is not understood. */

type Answer = boolean | undefined;

export interface JoinPoint {
  readonly index: ProgramIndex;
  readonly method: FunctionDecl;
  readonly owner: TypeDecl;
  /** The expression of a `@Pointcut` method. */
  pointcut(name: string): string | undefined;
  /** The type of the advice's parameter of this name, where it has one. */
  typeOf(name: string): string | undefined;
}

const all = (answers: readonly Answer[]): Answer =>
  answers.includes(false) ? false : answers.includes(undefined) ? undefined : true;
const not = (answer: Answer): Answer => (answer === undefined ? undefined : !answer);
const any = (answers: readonly Answer[]): Answer => not(all(answers.map(not)));

const simpleName = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** `*` stands for part of a name, and `..` for any packages. */
function wildcards(pattern: string): RegExp {
  const parts = pattern.split(/(\.\.|\*)/);
  const source = parts.map((part) => (part === '..' ? '\\.(?:.*\\.)?' : part === '*' ? '[^.]*' : patternOf(part)));
  return new RegExp(`^${source.join('')}$`);
}

function isOfType({ index, owner }: JoinPoint, pattern: string, withBases: boolean): boolean {
  const fits = wildcards(pattern.replace(/\+$/, ''));
  const ancestors = index.ancestors({ name: owner.name, args: [] }, owner);
  return (withBases || pattern.endsWith('+') ? ancestors : ancestors.slice(0, 1)).some(
    ({ type, decl }) => fits.test(type.name) || fits.test(`${decl?.namespace ?? type.from}.${type.name}`),
  );
}

const hasAnnotation = (point: JoinPoint, holder: FunctionDecl | TypeDecl, name: string): boolean =>
  annotationOf(holder, point.typeOf(name) ?? simpleName(name.replace('@', ''))) !== undefined;

/** `[@Annotation] [modifiers] ReturnType [Type.]name(parameters)` */
function isExecution(point: JoinPoint, signature: string): Answer {
  const [, head = '', parameters] = /^([^()]*)\(([^()]*)\)\s*$/.exec(signature) ?? [];
  if (parameters === undefined) return undefined;
  const { method } = point;
  const words = head.trim().split(/\s+/);
  const [returned = '*', path = ''] = words.slice(-2);
  const type = path.slice(0, Math.max(0, path.lastIndexOf('.'))).replace(/\.$/, '..*');
  const listed = parameters.split(',').filter((each) => each.trim() !== '');
  return all([
    ...words.filter((word) => word.startsWith('@')).map((word) => hasAnnotation(point, method, word)),
    returned === '*' || simpleName(returned) === method.returns?.name,
    type === '' || isOfType(point, type, true),
    wildcards(simpleName(path)).test(method.name),
    parameters.trim() === '..' || (parameters.includes('..') ? undefined : listed.length === method.params.length),
  ]);
}

const MAX_REFERENCES = 8;

function designates(point: JoinPoint, designator: string, text: string, depth: number): Answer {
  const { method, owner } = point;
  switch (designator) {
    case 'execution':
      return isExecution(point, text);
    case '@annotation':
      return hasAnnotation(point, method, text);
    case '@within':
    case '@target':
      return hasAnnotation(point, owner, text);
    case 'within':
      return all(
        text
          .split(/\s+/)
          .map((word) => (word.startsWith('@') ? hasAnnotation(point, owner, word) : isOfType(point, word, false))),
      );
    case 'this':
    case 'target':
      return isOfType(point, point.typeOf(text) ?? text, true);
    case 'bean':
      return wildcards(text.toLowerCase()).test(owner.name.toLowerCase());
    default: {
      const named = depth < MAX_REFERENCES ? point.pointcut(simpleName(designator)) : undefined;
      return named === undefined ? undefined : matches(point, named, depth + 1);
    }
  }
}

/** Splits at an operator, where that stands outside any parentheses. */
function operandsOf(expression: string, operator: RegExp): string[] {
  const operands = [''];
  let depth = 0;
  for (const piece of expression.split(/([()]|&&|\|\||\s(?:and|or)\s)/)) {
    depth += Number(piece === '(') - Number(piece === ')');
    operands.push(depth === 0 && operator.test(piece) ? '' : `${operands.pop() ?? ''}${piece}`);
  }
  return operands;
}

/** AspectJ stops reading at a parenthesis too many, as in the often copied `execution(* shop..*(..)))`. */
function withoutStrayEnd(expression: string): string {
  const surplus = expression.split(')').length - expression.split('(').length;
  return surplus > 0 && expression.endsWith(')'.repeat(surplus)) ? expression.slice(0, -surplus) : expression;
}

export function matches(point: JoinPoint, written: string, depth = 0): Answer {
  const expression = withoutStrayEnd(written.trim());
  const inner = (each: string) => matches(point, each, depth);
  const [alternatives, conditions] = [
    operandsOf(expression, /^\|\|$|^\sor\s$/),
    operandsOf(expression, /^&&$|^\sand\s$/),
  ];
  if (alternatives.length > 1) return any(alternatives.map(inner));
  if (conditions.length > 1) return all(conditions.map(inner));
  if (expression.startsWith('!')) return not(inner(expression.slice(1)));
  const [, designator, text = ''] = /^([@\w.]*)\s*\(([^]*)\)$/.exec(expression) ?? [];
  if (designator === undefined) return undefined;
  return designator === '' ? inner(text) : designates(point, designator, text.trim(), depth);
}
