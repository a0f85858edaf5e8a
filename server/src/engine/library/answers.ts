import { isAnswerSign } from '../failures';
import type { Extension } from '../extension';
import { literal, objectsOf, optionsIn, primitiveOf, test, type Value } from '../values';
import { mapChoice } from '../choices';

/** Tests that ask whether a failure only says "not found" or "already there", by its code, its text or a helper. */

const isAnswer = test({ is: 'failure', trait: 'answer' });

/** It is a caught failure, or is read or computed from one. */
export function isOfFailure(value: Value, depth = 4): boolean {
  if (value.kind !== 'object' || depth === 0) return false;
  const sources = optionsIn([...(value.parent ? [value.parent] : []), ...(value.inputs ?? [])]);
  return value.isCaughtFailure === true || sources.some((source) => isOfFailure(source, depth - 1));
}

/** `404`, `"duplicate key"` and `codes.AlreadyExists`. */
function isSign(value: Value): boolean {
  const word = value.kind === 'object' ? value.path && value.name : primitiveOf(value);
  return (typeof word === 'string' || typeof word === 'number') && isAnswerSign(String(word));
}

/** `error.code == 11000`. Undefined for any other comparison. */
export function compareWithSign(left: Value, right: Value, compare: (left: Value) => Value): Value | undefined {
  if (!isSign(right) || !objectsOf(left).some((each) => isOfFailure(each))) return undefined;
  return mapChoice(left, (option) => (isOfFailure(option) ? isAnswer : compare(option)));
}

const asking = /^(?:is|has|contains|includes|equals|startswith|endswith|match|__contains__)/i;

/** `IsNotFound(err)`, `error.message.includes("already exists")` and `"23505".equals(e.getSQLState())`. */
export const answerCalls: Extension = {
  call({ name, receiver, args, use }) {
    if (use !== 'used' || !asking.test(name)) return undefined;
    const operands = receiver ? [receiver, ...args] : args;
    const failure = operands.find((operand) => objectsOf(operand).some((each) => isOfFailure(each)));
    if (!failure || !(isAnswerSign(name) || operands.some(isSign))) return undefined;
    return mapChoice(failure, (option) => (isOfFailure(option) ? isAnswer : literal(false)));
  },
};
