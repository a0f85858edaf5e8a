import type { Cell } from '../cells';
import type { Evaluator } from '../evaluate/evaluator';
import { literal, type Value } from '../values';

/** What the model of a library call has a path remember. Where it has not been set, nothing is known. */

const SET = {};

export const setFlag = (ev: Evaluator, flag: Cell): void => ev.assign(flag, literal(true), { site: SET });

export const clearFlag = (ev: Evaluator, flag: Cell): void => ev.assign(flag, literal(false), { site: flag });

export const whereSet = (flag: Cell, value: Value, otherwise: Value): Value => ({
  kind: 'choice',
  gate: flag,
  options: [
    { site: SET, value },
    { site: flag, value: otherwise },
  ],
});
