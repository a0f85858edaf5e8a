import { literal, nothing, objectsOf, optionsOf, primitiveOf, type Value } from '../../../../engine/values';
import { sharedPrefix } from '../../../../index/program-index';
import type { Project, SetupCall } from '../../../model/hosted/description';
import { constantOf, Layer, type Writer } from '../../../model/hosted/layers';
import { closuresIn } from '../../../../engine/contents';

/** The calls that start a microservice, and the options that they hand on to KafkaJS. */

export interface Microservice {
  readonly setup: SetupCall;
  /** Undefined where the code does not show the transport. */
  readonly isKafka: boolean | undefined;
  /** A server class of the user's own, or of a package. */
  readonly hasStrategy: boolean;
  readonly options: Layer;
  /** The application's global filters and interceptors apply to it. */
  readonly hasGlobals: boolean;
  /** The file of its root module, or else of the call. */
  readonly home: string;
}

/** Undefined for what is no constant. */
export function isKafkaTransport(value: Value = nothing): boolean | undefined {
  const names = optionsOf(value).map(constantOf);
  return names.includes('KAFKA') || (names.includes(undefined) ? undefined : false);
}

function microserviceOf(project: Project, setup: SetupCall): Microservice {
  const { call } = setup;
  const args = project.argumentsOf(call);
  const isHybrid = setup.name === 'connectMicroservice';
  const given = project.membersOf(args.get(isHybrid ? '0' : '1'));
  const [factory] = closuresIn([given.get('useFactory')?.value ?? nothing]);
  const outer = factory ? project.membersOf({ value: project.resultOf(factory, call.at), at: call.at }) : given;
  const [transport, strategy, options] = ['transport', 'strategy', 'options'].map((name) => outer.get(name));
  const { hidden } = outer.traits;
  const root = isHybrid ? objectsOf(call.receiver)[0]?.inputs?.[0] : call.args[0];
  const inherits = primitiveOf(project.membersOf(args.get('1')).get('inheritAppConfig')?.value) === true;
  return {
    setup,
    isKafka: transport ? isKafkaTransport(transport.value) : strategy || hidden !== undefined ? undefined : false,
    hasStrategy: strategy !== undefined,
    options: options ? project.membersOf(options) : new Layer(undefined, { hidden, at: setup.at }),
    hasGlobals: !isHybrid || inherits,
    home: (root?.kind === 'type' ? root.decl?.at.file : undefined) ?? call.at.file,
  };
}

/** One package may hold several programs, as in `apps/billing` and `apps/mail`. A file belongs to the nearest. */
export function microservicesOf(project: Project, file: string): Microservice[] {
  const all = project
    .setupCalls('createMicroservice', 'connectMicroservice')
    .map((setup) => microserviceOf(project, setup));
  const closeness = ({ home }: Microservice) => sharedPrefix(home, file);
  const most = Math.max(...all.map(closeness));
  return all.filter((each) => closeness(each) === most);
}

/** One object among the options. A fix adds it where it is missing. */
function section(project: Project, options: Layer, name: string): Layer {
  const given = options.get(name);
  if (given) return project.membersOf(given);
  const write: Writer = (...setting) =>
    options.traits
      .write?.(...setting)
      ?.map((each) => (each.to === 'addEntry' ? { ...each, name, value: `{ ${each.name}: ${each.value} }` } : each));
  return new Layer(undefined, { ...options.traits, write });
}

/** Nest adds a postfix to the group's name. */
function groupOf(options: Layer, consumer: Layer): Layer {
  const given = consumer.get('groupId');
  const name = given ? consumer.text('groupId') : consumer.traits.hidden === undefined ? 'nestjs-group' : undefined;
  const postfix = options.get('postfixId') ? options.text('postfixId') : '-server';
  if (name === undefined || postfix === undefined) return consumer.only(['groupId']);
  const at = given?.value.kind === 'literal' ? given.value.at : undefined;
  return Layer.of({ groupId: { ...given, value: literal(name + postfix, at) } }).only(['groupId']);
}

export function layersOf(project: Project, options: Layer): Layer[] {
  const consumer = section(project, options, 'consumer');
  return [
    groupOf(options, consumer),
    consumer.only(['readUncommitted', 'sessionTimeout']),
    section(project, options, 'run').only(['autoCommit', 'autoCommitInterval', 'autoCommitThreshold']),
    section(project, options, 'subscribe').only(['fromBeginning']),
  ];
}
