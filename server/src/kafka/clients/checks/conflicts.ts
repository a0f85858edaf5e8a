import type { Primitive } from '../../../ir/ir';
import type { Conflict, Given } from './checks';

/** Building blocks for the rows of `conflicts`. */

export const IN_FLIGHT = 'max.in.flight.requests.per.connection';

/** NaN, which fails every comparison, where the value is no known number. */
export const amount = (value: Primitive | undefined): number => (typeof value === 'number' ? value : NaN);

export const isWeak = (acks: Primitive | undefined): boolean => acks === '0' || acks === '1';

export const isTransactional = (given: Given): boolean => Boolean(given.explicit('transactional.id'));

export const asksForIdempotence = (given: Given): boolean =>
  given.explicit('enable.idempotence') === true || isTransactional(given);

/** A value of `key` that the client refuses once the user asks for idempotence. */
export const refusedWithIdempotence = (
  key: string,
  must: string,
  instead: Conflict['instead'],
  isRefused: (value: Primitive | undefined) => boolean,
): Conflict => ({
  side: 'producer',
  key,
  must,
  instead,
  idempotence: 'refused',
  against: ['transactional.id', 'enable.idempotence'],
  holds: (given) => asksForIdempotence(given) && isRefused(given.explicit(key)),
});

/** What nearly every client with idempotence refuses. */
export const idempotenceConflicts = (maxInFlight: number): Conflict[] => [
  refusedWithIdempotence('acks', 'be all', 'all', isWeak),
  refusedWithIdempotence('retries', 'be at least 1', 2_147_483_647, (retries) => retries === 0),
  refusedWithIdempotence(IN_FLIGHT, `be at most ${maxInFlight}`, maxInFlight, (limit) => amount(limit) > maxInFlight),
  refusedWithIdempotence('enable.idempotence', 'be on', true, (isOn) => isOn === false),
];

/** Under `group.protocol=consumer`, the broker decides these. */
export const consumerProtocolConflicts = [
  'session.timeout.ms',
  'heartbeat.interval.ms',
  'partition.assignment.strategy',
].map((key): Conflict => ({
  side: 'consumer',
  key,
  against: ['group.protocol'],
  must: 'be left to the broker',
  holds: (given) => given.explicit('group.protocol') === 'consumer' && given.explicit(key) !== undefined,
}));
