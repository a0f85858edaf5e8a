import type { Evaluated } from '../delivery/application';
import { isClientAct } from '../delivery/model/acts';
import type { Strand } from '../program/entries';
import { actsIn } from '../program/flow';
import type { Span } from '../report/span';
import type { CodeOptions } from './code-report';

/** It only depends on a library that has clients, and runs none of them. The library's own analysis says it all. */
export function isBystander({ strands, clientActs, configs, index }: Evaluated, options: CodeOptions): boolean {
  const { checks, owns } = index.application;
  const isBorrowed = (at: Span | undefined) =>
    at !== undefined && !owns(at.file) && options.isJudgedAtHome?.(at.file) === true;
  const runsNoClient = ({ fn, flow, isSpeculative }: Strand) =>
    (isSpeculative && isBorrowed(fn?.at)) || !actsIn(flow).some(isClientAct);
  // The first strand is what constructors do, on behalf of the others.
  return (
    !checks &&
    [...clientActs, ...configs.map(({ config }) => config)].every(({ at }) => isBorrowed(at)) &&
    strands.slice(1).every(runsNoClient)
  );
}
