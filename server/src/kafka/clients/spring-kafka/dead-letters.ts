import type { Client } from '../../model/client';
import { isBefore } from '../../../frontends/java/build-files';
import { JavaHost } from '../../../models/jvm/host';
import type { Intent } from '../../../report/intent';
import type { FunctionDecl } from '../../../ir/ir';
import { functionsOf } from '../../../ir/walk';
import { Obj } from '../../../engine/values';
import { contains, type Span } from '../../../report/span';
import { springKafkaVersion } from '../kafka-clients/versions';
import { PREFIX } from './boot-settings';
import type { Listener } from './listeners';
import type { Wiring } from './wiring';

/** Edits that give a container an error handler which retries, and then writes a dead letter. */

const TEMPLATE = 'KafkaTemplate<?, ?> deadLetters';
const RECOVERER = 'new DeadLetterPublishingRecoverer(deadLetters)';
const HANDLER = `new DefaultErrorHandler(${RECOVERER}, new FixedBackOff(1000L, 2L))`;

/** The recoverer sends the value as it was deserialized, so the template's serializer has to take that. */
function canWriteValues({ ev: { index }, environment, beans }: Wiring, consumer: Client, from: string): boolean {
  const formatsIn = (text: string) =>
    [...text.matchAll(/(\w+?)(?:Des|S)erializer\b/g)].map(([, name = '']) =>
      /json|jackson/i.test(name) ? 'Json' : name,
    );
  const { valueAt } = consumer.settings.written.findLast(({ name }) => name === 'value.deserializer')?.definition ?? {};
  const factories = beans.methodsFor(from, 'ConsumerFactory', 'DefaultKafkaConsumerFactory');
  const given = [...(valueAt ? [valueAt] : []), ...factories.map(({ at }) => at)].flatMap((at) =>
    formatsIn(index.source(at)),
  );
  const read = given.findLast((name) => name !== 'String') ?? 'String';

  const [own] = beans.methodsFor(from, 'ProducerFactory', 'DefaultKafkaProducerFactory');
  const inCode = own ? formatsIn(index.modules.text(own.at.file).replace(/\w+Deserializer/g, '')) : [];
  const inSettings = formatsIn(environment.find(`${PREFIX}.producer.value-serializer`)[0]?.text ?? '');
  const written = [...inSettings, ...inCode].findLast((name) => name !== 'String') ?? 'String';
  return written === read || (written === 'Json' && read === 'ErrorHandling');
}

/** The `@Bean` method around a place, if Spring alone calls it, so that it can take one more parameter. */
function beanMethodAround({ ev: { index } }: Wiring, at: Span): FunctionDecl | undefined {
  const module = index.modules.module(at.file);
  const fn = module && functionsOf(module).find((each) => contains(each.at, at));
  const isCalled = fn && index.modules.text(at.file).split(`${fn.name}(`).length > 2;
  return fn?.annotations?.some(({ name }) => name === 'Bean') && !isCalled ? fn : undefined;
}

export function deadLettering(
  wiring: Wiring,
  { container, fns: [fn], at, policy }: Listener,
  consumer: Client,
): Intent[] | undefined {
  const { ev, beans } = wiring;
  const isOld = isBefore(springKafkaVersion(JavaHost.of(ev).versions()), 2, 8);
  const hasOneTemplate = beans.methodsFor(at.file, 'KafkaTemplate').length <= 1;
  if (!fn || isOld || container.transactions || container.isHidden || !hasOneTemplate) return undefined;
  // Retry topics put a handler of their own in the container's place.
  if ('at' in policy && policy.at !== wiring.creationOf(container.errorHandler)?.at) return undefined;
  if (!canWriteValues(wiring, consumer, at.file)) return undefined;
  const inBeanMethod = (intent: Intent): Intent[] | undefined => {
    const method = beanMethodAround(wiring, intent.at);
    return method && [{ to: 'addParameter', at: method.at, text: TEMPLATE }, intent];
  };

  if (container.errorHandler) {
    // `new DefaultErrorHandler(backOff)` keeps its retries.
    const creation = wiring.creationOf(container.errorHandler);
    const [backOff, ...others] = creation?.syntax ?? [];
    if (creation?.name !== 'DefaultErrorHandler' || others.length > 0 || backOff?.value.kind === 'function')
      return undefined;
    const place = backOff ? { ...backOff.value.at, end: backOff.value.at.start } : creation.at;
    return inBeanMethod({ to: 'replace', at: place, text: backOff ? `${RECOVERER}, ` : HANDLER });
  }
  const factory = container.identity instanceof Obj ? container.identity : undefined;
  const { at: setAt, keyAt } = factory?.fields.get('consumerFactory')?.reaching().definitions[0] ?? {};
  if (factory && !factory.fields.has('configurer'))
    return (
      setAt &&
      keyAt &&
      inBeanMethod({
        to: 'insertAfter',
        at: setAt,
        lines: [`${ev.index.source(keyAt)}.setCommonErrorHandler(`, `\t\t${HANDLER});`],
      })
    );
  // Boot takes an error handler only if there is just one.
  if (wiring.bean(['CommonErrorHandler', 'DefaultErrorHandler'])) return undefined;
  // Static, so that Boot can build its factory without building the listener first.
  const lines = ['@Bean', `static DefaultErrorHandler kafkaErrorHandler(${TEMPLATE}) {`, `\treturn ${HANDLER};`, '}'];
  return fn.owner && !fn.owner.outer && fn.annotations?.length ? [{ to: 'addMember', at: fn.at, lines }] : undefined;
}
