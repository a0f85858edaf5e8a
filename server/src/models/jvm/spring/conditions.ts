import type { Annotation } from '../../../ir/ir';
import { textOf, type Value } from '../../../engine/values';
import type { Environment } from './environment';
import { matchesProfiles } from './profiles';

/** `@Profile` and `@ConditionalOnProperty`, which choose among beans. */

/** `off` may be switched on where it is deployed; `otherMode` lost to another value of a key that picks among modes. */
export type Standing = 'on' | 'off' | 'otherMode';

type Attribute = (annotation: Annotation, ...names: string[]) => Value[];

function byProfile(annotation: Annotation, attribute: Attribute, { activeProfiles }: Environment): Standing {
  const holds = (text: string | undefined) => text === undefined || matchesProfiles(text, activeProfiles);
  return attribute(annotation, 'value').map(textOf).some(holds) ? 'on' : 'off';
}

function byProperty(annotation: Annotation, attribute: Attribute, environment: Environment): Standing[] {
  const texts = (...names: string[]) => attribute(annotation, ...names).map(textOf);
  const [[prefix = ''], wanted] = [texts('prefix'), texts('havingValue')];
  return texts('name', 'value').map((name) => {
    if (name === undefined || wanted.includes(undefined)) return 'on';
    const found = environment.valueOf([prefix.replace(/\.$/, ''), name].filter(Boolean).join('.'));
    if (!found) return environment.hidden !== undefined || texts('matchIfMissing')[0] === 'true' ? 'on' : 'off';
    const [given, expected] = [textOf(found)?.toLowerCase(), wanted[0]?.toLowerCase()];
    if (given === undefined || (expected ? given === expected : given !== 'false')) return 'on';
    return given === 'true' || given === 'false' ? 'off' : 'otherMode';
  });
}

/** A condition that the code does not decide is taken to hold. */
export function standingOf(
  annotations: readonly Annotation[],
  attribute: Attribute,
  environment: () => Environment,
): Standing {
  const standings = annotations.flatMap((annotation) => {
    if (annotation.name === 'Profile') return byProfile(annotation, attribute, environment());
    return annotation.name === 'ConditionalOnProperty' ? byProperty(annotation, attribute, environment()) : [];
  });
  return standings.find((each) => each === 'otherMode') ?? standings.find((each) => each === 'off') ?? 'on';
}
