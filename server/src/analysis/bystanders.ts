import type { Evaluated } from '../delivery/application';
import { isClientAct } from '../delivery/model/acts';
import type { WrittenSetting } from '../delivery/model/settings';
import type { Strand } from '../program/entries';
import { actsIn } from '../program/flow';
import { optionsOf } from '../program/values';
import type { Span } from '../report/span';
import type { CodeOptions } from './code-report';

const placesOf = ({ definition: { at, value } }: WrittenSetting): (Span | undefined)[] => [
  at,
  ...optionsOf(value).map((option) => ('at' in option ? option.at : undefined)),
];

/**
 * It only depends on a library that has clients: it runs none of them, and gives them no code and no setting.
 * The library's own analysis then says it all.
 */
export function isBystander({ strands, actsOf, configs, index }: Evaluated, options: CodeOptions): boolean {
  const { checks, owns } = index.application;
  const isOwn = (at: Span | undefined) => at !== undefined && owns(at.file);
  const isJudgedAtHome = (at: Span) => !isOwn(at) && options.isJudgedAtHome?.(at.file) === true;
  const isLeftToLibrary = ({ isSpeculative, flow }: Strand, place: number) => {
    const acts = actsIn(flow);
    const onClients = acts.filter(isClientAct);
    if (onClients.length === 0) return true;
    // The first strand is what constructors do, on behalf of the others.
    const isIdle = place === 0 || (isSpeculative && !acts.some(({ at }) => isOwn(at)));
    return (
      isIdle &&
      onClients.every(({ at, trail }) => [at, ...trail.chain.flatMap(({ fn }) => fn?.at ?? [])].every(isJudgedAtHome))
    );
  };
  return (
    !checks &&
    strands.every(isLeftToLibrary) &&
    !configs.some(({ config }) => isOwn(config.at) || isOwn(config.boundTo)) &&
    ![...actsOf.keys()].some(({ settings }) => settings.written.flatMap(placesOf).some(isOwn))
  );
}
