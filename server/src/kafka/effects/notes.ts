import { effectTableOf } from '../../models/effects';
import type { Call, Extension } from '../../engine/extension';
import type { ProgramIndex } from '../../index/program-index';
import { lineagesOf } from '../../engine/values';
import { memoizeWeakByKey } from '../../support/memo';
import { classOf } from './contents';
import type { EffectRow, EffectTable } from './table';
import { duplicateCheck } from './vocabulary';

declare module '../../flow/flow' {
  interface EventKinds {
    /** A call that may bear on duplicates. It is no work, and no record is followed through it. */
    note: { call: Call };
  }
}

function receiverNames({ receiver }: Call, index: ProgramIndex): string[] {
  if (receiver?.kind === 'type') return [receiver.type.name];
  return lineagesOf(receiver).flatMap((link) => [
    ...(link.type ? index.ancestors(link.type, classOf(link, index)).map(({ type }) => type.name) : []),
    ...(link.name === undefined ? [] : [link.name]),
  ]);
}

const rowsByName = memoizeWeakByKey(({ calls }: EffectTable, name: string) =>
  calls.filter((row) => row.name.test(name)),
);

function rowsNamed({ name, at }: Call): readonly EffectRow[] {
  const table = effectTableOf(at.file);
  return table ? rowsByName(table, name) : [];
}

export function rowsOf(call: Call, index: ProgramIndex): EffectRow[] {
  let names: string[] | undefined;
  return rowsNamed(call).filter(
    ({ on, uses }) =>
      (!on || (names ??= receiverNames(call, index)).some((name) => on.test(name))) &&
      (!uses || index.modules.module(call.at.file)?.uses.some((used) => uses.test(used))),
  );
}

/** Keeps the place of calls that evaluation otherwise only computes with, such as a look into a set. */
export const effectNotes: Extension = {
  call(call, ev) {
    if (!ev.isFirstPass && (duplicateCheck.test(call.name) || rowsNamed(call).length > 0))
      ev.emitEvent('note', call.at, { call });
    return undefined;
  },
};
