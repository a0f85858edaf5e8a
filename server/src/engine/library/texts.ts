import type { Call } from '../extension';
import { literal, textOf, type Value } from '../values';
import type { Model } from './collection-calls';
import type { TextRole } from './table';

/** Text that is computed from constants is a constant, as a variable's name is in `PREFIX + key.ToUpper()`. */

const allTexts = (values: readonly (Value | undefined)[]): string[] | undefined => {
  const texts = values.map(textOf);
  return texts.every((text) => text !== undefined) ? texts : undefined;
};

/** The result stands where its source is written, so that a fix still finds a setting's value. */
const changing =
  (change: (text: string, call: Call) => string | undefined): Model =>
  (_, call) => {
    const { receiver } = call;
    if (receiver?.kind !== 'literal' || typeof receiver.value !== 'string') return undefined;
    const changed = change(receiver.value, call);
    return changed === undefined ? undefined : changed === receiver.value ? receiver : literal(changed, receiver.at);
  };

export const textModels: Record<TextRole, Model> = {
  upperCase: changing((text) => text.toUpperCase()),
  lowerCase: changing((text) => text.toLowerCase()),
  replaceText: changing((text, { args }) => {
    const [part, other] = allTexts(args) ?? [];
    return part && other !== undefined ? text.split(part).join(other) : undefined;
  }),
  joinTexts: (_, { args }) => {
    const [separator, ...parts] = allTexts(args) ?? [];
    return parts.length > 0 ? literal(parts.join(separator)) : undefined;
  },
};
