import type { Pair } from './source';

export const compatibilityModes = [
  'BACKWARD',
  'BACKWARD_TRANSITIVE',
  'FORWARD',
  'FORWARD_TRANSITIVE',
  'FULL',
  'FULL_TRANSITIVE',
  'NONE',
] as const;

export type CompatibilityMode = (typeof compatibilityModes)[number];

/** The orders of deployment that a team can declare. */
export const rolloutOrders = ['consumers-first', 'producers-first', 'either'] as const;

type RolloutOrder = (typeof rolloutOrders)[number];

/** The orders in which a change can be deployed safely. */
export type Rollout = RolloutOrder | 'neither';

/** What the user has declared about a schema file. */
export interface SchemaSettings {
  readonly compatibility?: CompatibilityMode;
  readonly rollout?: RolloutOrder;
  readonly topic?: string;
  readonly role?: 'key' | 'value';
  readonly identity?: string;
}

/** `backward`: the new schema reads old records. `forward`: an old schema reads new records. */
export type Direction = 'backward' | 'forward';

export const inReadingOrder = <Part>(direction: Direction, { before, after }: Pair<Part>) =>
  direction === 'backward' ? { reader: after, writer: before } : { reader: before, writer: after };

/** Turns reader and writer into old and new. */
export const inTimeOrder = <Part>(
  { direction }: { readonly direction: Direction },
  it: { reader: Part; writer: Part },
): Pair<Part> =>
  direction === 'backward' ? { before: it.writer, after: it.reader } : { before: it.reader, after: it.writer };

export const defaultMode: CompatibilityMode = 'BACKWARD';

export const checksDirection = (mode: CompatibilityMode, direction: Direction): boolean =>
  mode.startsWith('FULL') || mode.startsWith(direction.toUpperCase());

export const isTransitive = (mode: CompatibilityMode): boolean => mode.endsWith('_TRANSITIVE');
