import type { Consumer } from '../kafka/consumer/consumer';
import { stepName } from '../kafka/consumer/verdict';
import type { Client } from '../kafka/model/client';
import { nameOf } from '../kafka/model/settings';
import type { Place } from '../flow/flow';
import type { Severity, TraceStep } from '../report/finding';

/** Setting keys, phrases and trace steps that several rules share. */

export const ACK_MODE = 'ack-mode';
export const AUTO_COMMIT = 'enable.auto.commit';
export const AUTO_STORE = 'enable.auto.offset.store';

export const step = ({ at }: Pick<Place, 'at'>, note: string): TraceStep => ({ at, note });

export const handsOver = ({ poll }: Consumer): string => `${stepName(poll)} hands over record 41.`;

export const restartsAfter = 'The consumer starts again at 42, so record 41 is never handled.';

/** Losing what is only logged is worth a note, not an alarm. */
export const lossSeverity = ({ run }: Consumer): Severity | undefined => (run.logsAreWork ? 'info' : undefined);

export function settingName(client: Client, key: string): string {
  const setting = client.settings.get(key);
  return setting ? nameOf(setting) : key;
}

/** Where a setting is given, or where it would be. */
export function settingSteps(client: Client, ...keys: string[]): TraceStep[] {
  return keys.flatMap((key) => {
    const setting = client.settings.get(key);
    const at = setting?.at ?? client.origin.configAt;
    if (!setting || !at || setting.value === undefined) return [];
    return {
      at,
      note: `${nameOf(setting)} is ${setting.source === 'default' ? 'not set, so it is ' : ''}${String(setting.value)}`,
    };
  });
}
