import type { Remedy } from '../../model/hosted/behaviour';
import { relaxed, type Property } from '../../../frontends/java/settings-files';
import type { Environment } from '../../../models/jvm/spring/environment';
import type { Evaluator } from '../../../engine/evaluate/evaluator';
import type { Intent } from '../../../report/intent';
import { settingsFor } from '../kafka-clients/settings';
import type { Side } from '../profile';
import { addingKey, ISOLATION, pathOf, PREFIX, typedKeys } from './boot-settings';

/** Keys under `spring.kafka` that look like delivery settings, and that Boot binds to nothing. */

const squashed = (name: string) => relaxed(name).replaceAll('.', '');

interface Unbound {
  readonly property: Property;
  readonly instead: string;
}

function unboundIn(environment: Environment, side: Side): Unbound[] {
  const keys = settingsFor(undefined).flatMap((spec) =>
    spec.side === side && !spec.key.endsWith('.ms') ? spec.key : [],
  );
  return environment.under(`${PREFIX}.${side}`).flatMap(({ rest, property }) => {
    // A variable's name has lost its dots and dashes, so nothing says which key it was meant for.
    if (property.variable) return [];
    if (side === 'consumer' && squashed(rest) === 'ackmode')
      return { property, instead: `${PREFIX}.listener.ack-mode` };
    const isUnderProperties = rest.startsWith('properties.');
    const written = isUnderProperties ? rest.slice('properties.'.length) : rest;
    const key = keys.find((each) => squashed(each) === squashed(written));
    if (key === undefined) return [];
    const isBound = isUnderProperties ? written === key : relaxed(typedKeys[side][key] ?? '') === relaxed(written);
    return isBound ? [] : { property, instead: pathOf(side, key) };
  });
}

function moving({ property, instead }: Unbound, environment: Environment, text: string): Remedy[] {
  const { keyAt, at, name } = property;
  if (environment.find(instead).length > 0) return [{ title: `Remove ${name}`, intents: [{ to: 'remove', at }] }];
  // In YAML only the last part of the path is written at the key.
  const section = name.slice(0, name.length - (keyAt.end - keyAt.start));
  const depth = section.split('.').length - 1;
  const intents: Intent[] = relaxed(instead).startsWith(relaxed(section))
    ? [{ to: 'replace', at: keyAt, text: instead.split('.').slice(depth).join('.') }]
    : [{ to: 'remove', at }, ...(addingKey(at.file, instead, text) ?? [])];
  return [{ title: `Change the key to ${instead}`, intents }];
}

const mayBindByHand = (text: string): boolean => /ConfigurationProperties\([^)]*"spring\.kafka/.test(text);

/** A key that the code reads or binds itself is left alone. */
export function noteUnboundKeys(ev: Evaluator, environment: Environment): void {
  const { application, modules } = ev.index;
  const isRead = (name: string) => application.files.some((file) => modules.has(file, name));
  const isBoundByHand = application.files.some((file) => modules.passes(file, mayBindByHand));
  const [shared] = environment.find(`${PREFIX}.properties.${ISOLATION}`);
  const isOverwritten =
    shared?.text === 'read_committed' && environment.find(`${PREFIX}.consumer.properties.${ISOLATION}`).length === 0;
  const unbound = [
    ...unboundIn(environment, 'consumer'),
    ...unboundIn(environment, 'producer'),
    ...(isOverwritten ? [{ property: shared, instead: pathOf('consumer', ISOLATION) }] : []),
  ];
  for (const each of isBoundByHand ? [] : unbound) {
    const { property, instead } = each;
    const { at, keyAt, name } = property;
    if (isRead(name) || environment.find(instead)[0]?.text === property.text) continue;
    const remedies = moving(each, environment, ev.index.source(at));
    ev.emitEvent('unboundSetting', { ...at, start: keyAt.start }, { name, remedy: `write ${instead}`, remedies });
  }
}
