import type { Pair } from '../source';
import type { Enum, Numbered } from './model';
import { bareName } from './wire';

const saysNothing = /(?:unspecified|unknown|undefined|unset|notset|none|invalid|default)$/;

/** `PENDING = 0` to `UNSPECIFIED = 0` is more than a new spelling, since every unset field holds that value. */
export const replacesZeroValue = (types: Pair<Enum>, { before, after }: Pair<Numbered>): boolean =>
  after.number === 0 &&
  saysNothing.test(bareName(types.before, before)) !== saysNothing.test(bareName(types.after, after));
