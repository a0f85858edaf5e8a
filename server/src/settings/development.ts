import type { Span } from '../report/span';

/** Settings that are meant for a developer's machine or for tests, and so say nothing of production. */

const developmentWord =
  /(?:^|[\W_])(?:dev|develop|development|devcontainer|local|localhost|debug|(?:unit|integration)?test(?:s|ing)?|it|e2e|ci|example|sample|override)(?:$|[\W_])/i;

/** Of a profile, an environment, or a file's path below its service. */
export const isForDevelopment = (name: string): boolean => developmentWord.test(name);

const places = new WeakSet<Span>();

/** A copy of a value's place, by which the value is known wherever the code takes it. */
export function asDevelopmentOnly(at: Span): Span {
  const copy = { ...at };
  places.add(copy);
  return copy;
}

export const isDevelopmentOnly = (at: Span | undefined): boolean => at !== undefined && places.has(at);
