import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Expr, Stmt } from '../../../ir/ir';
import { lastName, nodesIn } from '../../../ir/walk';
import { anyOf } from '../../../engine/library/table';
import { literal, test, type Value } from '../../../engine/values';
import type { Span } from '../../../report/span';
import { named } from '../../../frontends/ir-builders';
import { annotationOf } from '../annotations';

/**
 * A parser declares `IOException`, so code must catch that where it means only a payload that cannot be read. Such a
 * clause gets a filter, which lets a failure of the work pass unless a call in the `try` can throw one too.
 */

export const IO_FILTER = 'thrown by a parser';
/** A method's `throws` clause is kept as an annotation of this name. */
export const THROWS = 'throws clause';

const MAX_FILES = 8;
const parses = anyOf('read(Value|Tree) parse(From|Object)? deseriali[sz]e\\w* fromByteBuffer');
const doesIo = anyOf(
  'write(String|Bytes|Line|To|Object)? flush append newLine copy\\w* create\\w*File\\w* execute send index bulk update put upload\\w* connect',
);

const callsIn = (body: Stmt): string[] =>
  nodesIn(body).flatMap((node) => (node.kind === 'call' ? (lastName(node.callee) ?? []) : []));

export function filterFor(types: readonly { name: string }[], body: Stmt, at: Span): Expr | undefined {
  const calls = types.length === 1 && types[0]?.name === 'IOException' ? callsIn(body) : [];
  if (!calls.some((name) => parses.test(name)) || calls.some((name) => doesIo.test(name))) return undefined;
  return { kind: 'call', at, callee: named(IO_FILTER, at), args: [], isImplicit: true };
}

export function decideFilter({ frame, index }: Evaluator, at: Span): Value {
  const attempt = nodesIn(frame.fn?.body?.()).find(
    (node) => node.kind === 'try' && node.catches.some(({ filter }) => filter?.at === at),
  );
  const declaresIo = (name: string) =>
    index
      .filesWith(name)
      .filter((file) => index.modules.has(file, 'IOException'))
      .slice(0, MAX_FILES)
      .flatMap((file) => index.modules.module(file)?.types.flatMap(({ methods }) => methods) ?? [])
      .some((fn) => fn.name === name && annotationOf(fn, THROWS));
  const calls = attempt?.kind === 'try' ? callsIn(attempt.body).filter((name) => !parses.test(name)) : [];
  return calls.some(declaresIo) ? literal(true) : test({ is: 'failure', trait: 'parse' });
}
