import { anyOf } from '../../engine/library/table';
import type { EffectTable } from '../../kafka/effects/table';
import { javaEffects } from '../jvm/effects';

/** Java's effects, and Kotlin's ways with null. */
export const kotlinEffects: EffectTable = {
  ...javaEffects,
  nulls: javaEffects.nulls && {
    ...javaEffects.nulls,
    takers: anyOf('isNullOr\\w+ orEmpty toString to let also run apply takeIf takeUnless runCatching'),
    passOn: (value, rest) => `${value}?${rest}`,
  },
};
