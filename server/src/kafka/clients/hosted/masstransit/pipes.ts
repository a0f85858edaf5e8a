import { anyOf } from '../../../../engine/library/table';
import { nothing, objectsOf, primitiveOf } from '../../../../engine/values';
import type { TypeRef } from '../../../../ir/ir';
import type { Project, SetupCall, Stage } from '../../../model/hosted/description';
import { handlesAll, typesIn, unseenStage } from '../dotnet';
import { collectionIn } from '../../../../engine/contents';

/** The filters around a consumer. They come from the bus, the endpoint, and the consumer's registration or definition. */

export const isRetry = ({ name }: SetupCall): boolean => name === 'UseMessageRetry' || name === 'UseRetry';

/** MassTransit's own calls that leave a failed record as it was. */
const neutral = anyOf(
  'Use(InMemory(Inbox)?Outbox|(EntityFramework|MongoDb)Outbox|Message(Life(time)?)?Scope|ServiceScope|Concurren\\w+|Rate\\w+|' +
    'KillSwitch|CircuitBreaker|Timeout|Transaction|\\w*Partitioner|\\w*[sS]erializer|Instrumentation|(Send|Publish)Filter|\\w*Execute(Async)?) ' +
    '(Set|Add|Clear|Connect)\\w+ CreateIfMissing Options Endpoint ExcludeFromConfigureEndpoints Configure(Send|Publish|DeadLetter|\\w*Options) ' +
    '(Discard|Rethrow|ThrowOn)\\w+Messages (Configure)?(Consumers?|Sagas?) StateMachineSaga Handler Instance',
);

/** Undefined where the code does not show the number. */
export function retriesOf({ inner }: SetupCall): number | undefined {
  const policy = inner.findLast(({ name }) => /^(?:Immediate|Intervals?|Incremental|Exponential|None)$/.test(name));
  if (!policy) return undefined;
  const { name, call } = policy;
  const [first] = call.args;
  if (name === 'None') return 0;
  if (name === 'Intervals')
    return call.args.length > 1 ? call.args.length : collectionIn(first)?.collection.added.size || undefined;
  const count = objectsOf(first)[0]?.name === 'MaxValue' ? Infinity : primitiveOf(first);
  return typeof count === 'number' ? count : undefined;
}

/** One that handles only some failures leaves the others to be discarded at once. */
function retryOf(setup: SetupCall): Stage[] {
  const handled = setup.inner.filter(({ name }) => name === 'Handle');
  const retries = retriesOf(setup);
  if (retries === 0 || (handled.length > 0 && !handled.some(handlesAll))) return [];
  if (setup.isConditional) return [unseenStage(setup, `whether ${setup.name} is called`)];
  return [{ retries: { at: setup.at, attempts: retries && retries + 1 } }];
}

function filterOf(project: Project, setup: SetupCall): Stage[] {
  const [type] = typesIn(setup);
  const [middleware] = project.methodsOf(
    type ? { ...type, args: [] } : (setup.call.args[0] ?? nothing),
    'Send',
    setup.at,
  );
  return [middleware ? { middleware } : unseenStage(setup, `what ${type?.name ?? setup.name} does with a failure`)];
}

export function stagesOf(project: Project, setup: SetupCall): Stage[] {
  if (isRetry(setup)) return retryOf(setup);
  if (setup.name === 'UseConsumeFilter' || setup.name === 'UseFilter') return filterOf(project, setup);
  if (setup.name === 'Message' || setup.name === 'ConsumerMessage')
    return setup.inner.flatMap((each) => stagesOf(project, each));
  return neutral.test(setup.name) ? [] : [unseenStage(setup)];
}

export function enclosing(setup: SetupCall | undefined, name: RegExp): SetupCall | undefined {
  return !setup || name.test(setup.name) ? setup : enclosing(setup.parent, name);
}

/** The calls of the bus that its riders' endpoints inherit. Redelivery needs the bus's own transport, so they do not. */
export function busCallsOf(registration: SetupCall | undefined): SetupCall[] {
  const buses = registration?.inner.filter(({ name }) => name.startsWith('Using')) ?? [];
  return buses
    .flatMap(({ inner, isConditional }) =>
      // Each of several transports that a setting picks from may have filters of its own.
      isConditional
        ? inner.map((each) => ({
            ...each,
            isConditional:
              each.isConditional || !buses.every((bus) => bus.inner.some(({ name }) => name === each.name)),
          }))
        : inner,
    )
    .filter(
      (each) =>
        isRetry(each) ||
        each.name === 'UseConsumeFilter' ||
        each.name === 'UseFilter' ||
        each.call.isOfValue ||
        each.name === 'Invoke',
    );
}

/** What `AddConsumer<C>(…)` and the consumer's definition configure. */
export function consumerCallsOf(project: Project, rider: SetupCall | undefined, consumer: TypeRef): SetupCall[] {
  const { index } = project;
  const additions = [rider, rider?.parent]
    .flatMap((each) => each?.inner ?? [])
    .filter(({ name }) => name.startsWith('AddConsumer'));
  const own = additions.find((each) => typesIn(each)[0]?.name === consumer.name && each.name === 'AddConsumer');
  // A scan of an assembly finds definitions by itself.
  const scanned =
    own || additions.every(({ name }) => name === 'AddConsumer') ? [] : index.subtypes('ConsumerDefinition', undefined);
  const found = scanned.filter(({ bases }) => bases.some(({ args }) => args[0]?.name === consumer.name));
  const [definition = found[0] && { name: found[0].name, args: [] }] = own ? typesIn(own).slice(1) : [];
  const at = own?.at ?? found[0]?.at;
  if (!definition || !at) return [...(own?.inner ?? [])];
  const builder = project.newBuilder(definition.name, at);
  for (const fn of project.methodsOf(definition, 'ConfigureConsumer', at))
    project.callAtStart(fn, [builder.builder, builder.builder], at);
  return [...(index.resolve(definition, at.file) ? builder.inner : [builder]), ...(own?.inner ?? [])];
}
