import type { Explanation } from '../report/verdict';
import type { Evaluated } from './application';
import { writtenSettings } from './model/settings';

/** What each delivery setting and offset call in the application does. */
export function explanationsOf({ eventsOf, clientEvents, configs }: Evaluated): Explanation[] {
  const written = [
    ...configs.flatMap(({ profile, config }) => writtenSettings(profile, config)),
    ...[...eventsOf.keys()].flatMap((client) => client.settings.written),
  ];
  const settings = written.flatMap(({ spec, definition: { keyAt }, style }): Explanation[] => {
    if (!spec || !keyAt || style === 'ignored') return [];
    const member = spec.enum?.members.find((each) => each[2] === spec.default)?.[0];
    const title = spec.property ? `${spec.property}${spec.isOwn ? '' : ` (${spec.key})`}` : spec.key;
    return [
      {
        at: keyAt,
        title,
        text: spec.about,
        defaultValue: spec.default === null ? 'none' : (member ?? String(spec.default)),
      },
    ];
  });
  const calls = clientEvents.flatMap((event): Explanation[] => {
    if (event.kind === 'open' || !event.spec.about || event.call.isImplicit) return [];
    return [
      {
        at: { ...event.at, start: event.call.receiverAt?.end ?? event.at.start },
        title: event.call.name,
        text: event.spec.about,
      },
    ];
  });
  return [...settings, ...calls];
}
