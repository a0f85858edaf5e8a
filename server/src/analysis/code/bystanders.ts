import type { Evaluated } from '../../kafka/application';
import { isClientEvent } from '../../kafka/model/events';
import type { WrittenSetting } from '../../kafka/model/settings';
import type { EntryFlow } from '../../engine/entries';
import { eventsIn } from '../../flow/flow';
import { optionsOf } from '../../engine/values';
import type { Span } from '../../report/span';
import type { CodeOptions } from './code-report';

const placesOf = ({ definition: { at, value } }: WrittenSetting): (Span | undefined)[] => [
  at,
  ...optionsOf(value).map((option) => ('at' in option ? option.at : undefined)),
];

/**
 * It only depends on a library that has clients: it runs none of them, and gives them no code and no setting.
 * The library's own analysis then says it all.
 */
export function isBystander({ entryFlows, eventsOf, configs, index }: Evaluated, options: CodeOptions): boolean {
  const { checks, owns } = index.application;
  const isOwn = (at: Span | undefined) => at !== undefined && owns(at.file);
  const isJudgedAtHome = (at: Span) => !isOwn(at) && options.isJudgedAtHome?.(at.file) === true;
  const isLeftToLibrary = ({ isSpeculative, flow }: EntryFlow, place: number) => {
    const events = eventsIn(flow);
    const onClients = events.filter(isClientEvent);
    if (onClients.length === 0) return true;
    // The first entry flow is what constructors do, on behalf of the others.
    const isIdle = place === 0 || (isSpeculative && !events.some(({ at }) => isOwn(at)));
    return (
      isIdle &&
      onClients.every(({ at, callContext }) =>
        [at, ...callContext.chain.flatMap(({ fn }) => fn?.at ?? [])].every(isJudgedAtHome),
      )
    );
  };
  return (
    !checks &&
    entryFlows.every(isLeftToLibrary) &&
    !configs.some(({ config }) => isOwn(config.at) || isOwn(config.boundTo)) &&
    ![...eventsOf.keys()].some(({ settings }) => settings.written.flatMap(placesOf).some(isOwn))
  );
}
