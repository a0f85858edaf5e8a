import { meaningOf } from '../../kafka/model/settings';
import { extentOf, type Configuration } from '../../kafka/producer/configurations';
import { primitiveOf } from '../../engine/values';
import { fix, type ApplicationFacts } from '../facts';
import type { Draft } from '../rule';
import { AUTO_COMMIT } from '../wording';
import { configuring, pollsOf, removing } from './config-findings';

/** The settings that a client is given in the wrong place, and that it refuses, or else ignores. */
export function* misplacedIn(facts: ApplicationFacts, config: Configuration, refused: boolean): Iterable<Draft> {
  for (const written of config.settings.misplaced.filter(({ isRefused }) => isRefused === refused)) {
    const { name, spec, where, definition } = written;
    const given = primitiveOf(definition.value) ?? undefined;
    const value =
      given === undefined
        ? undefined
        : (meaningOf(spec, 'property', given) ?? meaningOf(spec, 'key', given) ?? undefined);
    const working = config.settings.get(spec.key);
    const isSetToo = working?.source !== 'default';
    // One object may be handed over whole, and also be read for the place that takes the setting.
    if (!refused && (working?.source === 'unseen' || working?.value === value)) continue;
    const harm = refused ? 'is refused here, so the call throws' : 'is accepted here but has no effect';
    const rightName = spec.property ?? spec.key;
    const cure = where ? `${name === rightName ? 'it' : rightName} belongs ${where}` : 'remove it';
    // With automatic commits off, a consumer that has no commit of its own would never move its offset.
    const endsCommits =
      spec.key === AUTO_COMMIT &&
      value === false &&
      facts.consumers.some(
        ({ client, moves }) => client === config.client && moves.every(({ call }) => call.isImplicit),
      );
    yield {
      at: extentOf(written) ?? config.at,
      message: `${name} ${harm}; ${cure}.`,
      consumers: pollsOf(facts, config),
      timeline: refused
        ? ['The client checks the options that it is given.', `It throws on ${name}, before any record.`]
        : [`The ${config.side} starts without an error.`, `It runs as if ${name} were not there.`],
      fixes:
        where && !isSetToo && !endsCommits
          ? fix(facts, `Move ${name} to where it works`, removing(written), configuring(facts, config, spec.key, value))
          : fix(facts, `Remove ${name}`, removing(written)),
    };
  }
}
