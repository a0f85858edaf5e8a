import { flagsOf, indented, words } from '../support/outline';
import type { Argument, Entry, Expr, FunctionDecl, Stmt, TypeRef } from './ir';

/** The IR as pseudo-code, for `oncewise debug ir`. What the lowering did not understand reads `unknown(…)`. */

export const printType = ({ name, args }: TypeRef): string =>
  args.length > 0 ? `${name}<${args.map(printType).join(', ')}>` : name;

const list = (parts: readonly Expr[]) => parts.map(printExpr).join(', ');

const printArguments = (args: readonly Argument[]) =>
  args.map((arg) => words(flagsOf(arg), arg.name && `${arg.name}:`, printExpr(arg.value))).join(', ');

const printEntries = (entries: readonly Entry[]) =>
  entries
    .map((entry) => words(flagsOf(entry), entry.key && `${printExpr(entry.key)}:`, printExpr(entry.value)))
    .join(', ');

/** A function inside an expression takes several lines. */
function printExpr(expr: Expr): string {
  switch (expr.kind) {
    case 'literal':
      return JSON.stringify(expr.value);
    case 'name':
      return expr.name;
    case 'this':
    case 'base':
      return expr.kind;
    case 'member':
      return `${printExpr(expr.target)}.${expr.name}`;
    case 'index':
      return `${printExpr(expr.target)}[${printExpr(expr.key)}]`;
    case 'call':
      return `${printExpr(expr.callee)}(${printArguments(expr.args)})${flagsOf(expr)}`;
    case 'new':
      return words(
        `new ${expr.type ? printType(expr.type) : expr.callee ? printExpr(expr.callee) : ''}(${printArguments(expr.args)})`,
        expr.from && `from ${printExpr(expr.from)}`,
        expr.entries.length > 0 && `{ ${printEntries(expr.entries)} }`,
      );
    case 'list':
      return `[${printEntries(expr.entries)}]`;
    case 'record':
      return `{ ${printEntries(expr.entries)} }`;
    case 'function':
      return `${printFunction(expr.fn).join('\n')}\n`;
    case 'await':
    case 'not':
      return `${expr.kind} ${printExpr(expr.value)}`;
    case 'binary':
      return `(${printExpr(expr.left)} ${expr.operator} ${printExpr(expr.right)})`;
    case 'conditional':
      return `(${printExpr(expr.test)} ? ${printExpr(expr.then)} : ${printExpr(expr.otherwise)})`;
    case 'assign':
      return `${printExpr(expr.target)} ${expr.operator ?? ''}= ${printExpr(expr.value)}`;
    case 'declare':
      return words(
        `let ${expr.name}${expr.type ? `: ${printType(expr.type)}` : ''}`,
        expr.value && `= ${printExpr(expr.value)}`,
      );
    case 'cast':
    case 'is':
      return `(${printExpr(expr.value)} ${expr.kind} ${printType(expr.type)})`;
    case 'import':
      return `import(${expr.from})`;
    case 'type':
      return `type(${printType(expr.type)})`;
    case 'statements':
      return words(['do', ...indented(printStmt(expr.body)), ''].join('\n'), expr.value && printExpr(expr.value));
    case 'throw':
      return words('throw', expr.value && printExpr(expr.value));
    default:
      return `${expr.kind}(${list(expr.parts)})`;
  }
}

const linesOf = (text: string) => text.trimEnd().split('\n');

const under = (head: string, body: Stmt | undefined) => (body ? [...linesOf(head), ...indented(printStmt(body))] : []);

function printStmt(stmt: Stmt): string[] {
  const head = words(stmt.kind, 'label' in stmt && stmt.label && `@${stmt.label}`, flagsOf(stmt));
  switch (stmt.kind) {
    case 'expression':
      return linesOf(printExpr(stmt.value));
    case 'block': {
      const body = stmt.body.flatMap(printStmt);
      return head === 'block' ? body : [head, ...indented(body)];
    }
    case 'if':
      return [...under(`if ${printExpr(stmt.test)}`, stmt.then), ...under('else', stmt.otherwise)];
    case 'loop':
      return under(
        words(head, stmt.test && `while ${printExpr(stmt.test)}`, !!stmt.step?.length && `step ${list(stmt.step)}`),
        stmt.body,
      );
    case 'each':
      return under(`${head} ${printExpr(stmt.target)} in ${printExpr(stmt.source)}`, stmt.body);
    case 'try':
      return [
        ...under(head, stmt.body),
        ...stmt.catches.flatMap(({ types, name, filter, body }) =>
          under(words('catch', types.map(printType).join(' | '), name, filter && `when ${printExpr(filter)}`), body),
        ),
        ...under('finally', stmt.cleanup),
      ];
    default:
      return linesOf(words(head, 'value' in stmt && stmt.value && printExpr(stmt.value)));
  }
}

export function printFunction(fn: FunctionDecl): string[] {
  const annotations = fn.annotations?.map(({ name, args }) => `@${name}(${printArguments(args)})`) ?? [];
  const params = fn.params.map(({ name, type }) => (type ? `${name}: ${printType(type)}` : name));
  const head = words(
    ...annotations,
    `function ${fn.owner ? `${fn.owner.name}.` : ''}${fn.name}(${params.join(', ')})`,
    fn.chain && `: ${fn.chain.to}(${printArguments(fn.chain.args)})`,
    flagsOf(fn),
  );
  return fn.body ? under(head, fn.body()) : [head];
}
