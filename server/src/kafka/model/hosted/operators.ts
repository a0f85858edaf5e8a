import type { Evaluator } from '../../../engine/evaluate/evaluator';
import { derived } from '../../../engine/evaluate/operators';
import { unwrittenCall } from '../../../engine/extension';
import { hasContent, taintOf } from '../../../engine/taint';
import { isNull, nothing, optionsOf, type Closure, type Value } from '../../../engine/values';
import type { TypeRef } from '../../../ir/ir';
import type { Span } from '../../../report/span';
import type { Output } from './description';
import type { HandlerArguments } from './handler-arguments';
import type { Outputs } from './outputs';

/** One node of a graph through which a framework passes each record, such as a topology or a composed function. */
export interface Operator {
  readonly at: Span;
  readonly name: string;
  /** The operator that feeds it. With none it is given the record. */
  readonly after?: Operator;
  readonly runs?: Closure;
  /** The types of its arguments, which a lambda does not state. */
  readonly takes?: readonly (TypeRef | undefined)[];
  /** What the operators after it are given. By default that is what it was given. */
  readonly passes?: 'result' | 'awaitedResult';
  readonly output?: Output;
}

/** Runs each operator once, in order, and gives what the last passes on. */
export function runOperators(
  ev: Evaluator,
  operators: readonly Operator[],
  given: HandlerArguments,
  outputs: Outputs,
  call: (target: Closure, args: readonly Value[]) => Value,
): Value {
  const passed = new Map<Operator | undefined, Value>();
  for (const operator of operators) {
    const { at, name, after, runs, takes, passes, output } = operator;
    const fed = passed.get(after);
    const inputAt = (type?: TypeRef) => {
      const input = fed && hasContent(taintOf(fed)) ? derived([fed], at) : given.forParameter({ at, name, type });
      if (type && input.kind === 'object') Object.assign(input, { type, typeFile: at.file });
      return input;
    };
    const args = takes?.map(inputAt) ?? (runs ? given.for(runs) : []);
    const result = runs && call(runs, args);
    if (output) outputs.send(ev, output, { ...unwrittenCall(name, at, [inputAt()]), isImplicit: true });
    const onward = result && passes ? (passes === 'result' ? result : ev.waitFor(result)) : fed;
    // `order -> new Receipt()` is an output of the record, though it holds nothing of it.
    const isUnrelated = onward && !hasContent(taintOf(onward)) && optionsOf(onward).some((option) => !isNull(option));
    if (onward) passed.set(operator, isUnrelated ? derived([onward, ...args], at) : onward);
  }
  return passed.get(operators.at(-1)) ?? nothing;
}
