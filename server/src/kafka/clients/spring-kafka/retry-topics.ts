import type { FailurePolicy } from '../../model/hosted/behaviour';
import { annotationOf, attributeOf } from '../../../models/jvm/annotations';
import { inScopeOf } from '../../../models/jvm/spring/beans';
import { valuesOf } from '../../../models/jvm/spring/binding';
import { annotationsOn } from '../../../models/jvm/spring/composed-annotations';
import { attemptsIn } from '../../../models/jvm/spring/retry-annotations';
import type { FunctionDecl } from '../../../ir/ir';
import { lastName, nodesIn } from '../../../ir/walk';
import { optionsOf, primitiveOf, textOf, type Value } from '../../../engine/values';
import { PREFIX } from './boot-settings';
import { keep } from './error-handling';
import type { Wiring } from './wiring';
import { collectionIn } from '../../../engine/contents';

/** Non-blocking retries, which take a failed record to retry topics and then to a dead-letter topic. */

const DEFAULT_ATTEMPTS = 3;

/** What a bean that uses `RetryTopicConfigurationBuilder` does for these topics; undefined if it leaves them out. */
function policyOfBuilder(
  { ev, environment }: Wiring,
  bean: FunctionDecl,
  topics: readonly string[],
): FailurePolicy | undefined {
  const calls = nodesIn(bean.body?.()).filter((node) => node.kind === 'call');
  const named = (pattern: RegExp) => calls.filter(({ callee }) => pattern.test(lastName(callee) ?? ''));
  const given = (pattern: RegExp): Value[] =>
    named(pattern)
      .flatMap(({ args: [first] }) => inScopeOf(ev, bean, bean.owner, () => valuesOf(ev, environment, first?.value)))
      .flatMap((value) => optionsOf(collectionIn(value)?.collection.element ?? value));
  const [included, excluded] = [given(/^includeTopics?$/).map(textOf), given(/^excludeTopics?$/).map(textOf)];
  // A topic that cannot be seen is taken to be covered.
  const isCovered = (topic: string) =>
    !excluded.includes(topic) && (included.length === 0 || included.includes(undefined) || included.includes(topic));
  if (!topics.every(isCovered)) return undefined;
  if (named(/^doNotConfigureDlt$/).length === 0) return keep;
  const [limit] = given(/^maxAttempts$/);
  return { does: 'giveUp', attempts: limit ? Number(primitiveOf(limit)) || undefined : DEFAULT_ATTEMPTS, at: bean.at };
}

export function retryTopicsPolicy(
  wiring: Wiring,
  fn: FunctionDecl,
  topics: readonly string[],
): FailurePolicy | undefined {
  const annotations = [fn, fn.owner].flatMap((holder) => annotationsOn(wiring.ev.index, holder));
  const annotation = annotationOf({ annotations }, 'RetryableTopic');
  const strategy = attributeOf(annotation, 'dltStrategy');
  if (annotation && strategy && lastName(strategy) === 'NO_DLT')
    return { does: 'giveUp', attempts: attemptsIn(annotation, 'attempts'), at: annotation.at };
  if (annotation ?? textOf(wiring.environment.valueOf(`${PREFIX}.retry.topic.enabled`)) === 'true') return keep;
  return wiring.beans
    .methodsFor(fn.at.file, 'RetryTopicConfiguration')
    .map((bean) => policyOfBuilder(wiring, bean, topics))
    .find(Boolean);
}
