import type { Consumer } from '../kafka/consumer/consumer';
import { verdictOf } from '../kafka/consumer/verdict';
import { nullFieldsOf } from '../kafka/effects/null-fields';
import { payloadOf, valueTypeOf } from '../kafka/effects/payloads';
import { isEvent, sitesOf } from '../kafka/effects/sites';
import { ofKind, type Send } from '../kafka/model/events';
import { configurationOf, extentOf } from '../kafka/producer/configurations';
import { producersOf, type Producer } from '../kafka/producer/producer';
import type { Application } from '../engine/dialect';
import type { Place } from '../flow/flow';
import type { FunctionDecl } from '../ir/ir';
import type { Mode } from '../report/verdict';
import { fix, type ApplicationFacts } from '../rules/facts';
import { declaration } from '../rules/fixes/declare-mode';
import { setSetting } from '../rules/fixes/set-setting';
import { nameOf } from '../workspace/paths';
import { carriedTypesOf } from './carried-types';
import { duplicateHandlingOf } from './duplicate-handling';
import { contractsOf } from './json/contracts';
import { isSeenToRun } from './neighbours';
import type {
  ApplicationSummary,
  ConsumerSummary,
  GroupSummary,
  Neighbour,
  ProducerSummary,
  SendSummary,
} from './summary';

const RESET = 'auto.offset.reset';
const TRANSACTIONAL_ID = 'transactional.id';

type Traffic = Pick<ApplicationFacts, 'application' | 'consumers'>;

/** The class that holds a place, else its file. */
const unitOf = ({ at, callContext }: Place, entry?: FunctionDecl): string =>
  callContext.chain.findLast(({ fn }) => fn?.owner && fn.at.file === at.file)?.fn?.owner?.name ??
  entry?.owner?.name ??
  nameOf(at.file);

function sendSummary(send: Send, { application, consumers }: Traffic): SendSummary {
  const site = sitesOf(application).get(send);
  const payload = site && isEvent('send')(site) ? payloadOf(site, application) : undefined;
  const [key, value] = send.client.origin.typeArgs;
  const feeder = consumers.find(({ loop }) => loop.events.includes(send));
  return {
    at: send.at,
    name: unitOf(send),
    topic: send.topic,
    keyType: key?.name,
    nulls: site && isEvent('send')(site) ? nullFieldsOf(site) : [],
    fedBy: feeder?.poll.at,
    valueType: payload?.object.type?.name ?? value?.name,
  };
}

function producerSummary(producer: Producer, facts: Traffic): ProducerSummary {
  const { client, configuration, events } = producer;
  const id = configuration.settings.get(TRANSACTIONAL_ID);
  return {
    at: client.origin.at,
    client: client.profile.id,
    sends: ofKind(events, 'send').map((send) => sendSummary(send, facts)),
    isTransactional: producer.isTransactional,
    transactionalId:
      isSeenToRun(producer) && id?.source === 'set' && typeof id.value === 'string' && id.value !== ''
        ? { value: id.value, at: configuration.placeOf(TRANSACTIONAL_ID) }
        : undefined,
    places: [
      configuration.at,
      client.origin.at,
      ...events.map(({ at }) => at),
      ...client.settings.written.flatMap((each) => extentOf(each) ?? []),
    ],
  };
}

function groupOf({ client, setsOwnStart, mode }: Consumer, facts: ApplicationFacts): GroupSummary | undefined {
  const [group, configuration] = [client.settings.get('group.id'), configurationOf(client)];
  if (typeof group?.value !== 'string' || mode === 'untracked') return undefined;
  const known = { id: group.value, at: group.at ?? configuration.placeOf('group.id') };
  if (client.settings.get(RESET)?.value !== 'latest' || setsOwnStart) return known;
  const title = 'Start the new group at the earliest record, which handles old records again';
  const fixes = fix(facts, title, setSetting(facts, client, RESET, 'earliest'));
  return { ...known, fromLatest: { name: configuration.nameOf(RESET), at: configuration.placeOf(RESET), fixes } };
}

function consumerSummary(consumer: Consumer, facts: ApplicationFacts, declared: Mode | undefined): ConsumerSummary {
  const { application } = facts;
  const { at, client, mode, label, reason, canLose, canRepeat, topics } = verdictOf(consumer, application);
  const { entryFlow } = consumer.loop;
  const isInherited = entryFlow.fn?.owner !== undefined && entryFlow.fn.owner === consumer.poll.callContext.fn?.owner;
  return {
    at,
    client,
    mode,
    label,
    reason,
    canLose,
    canRepeat,
    topics,
    name:
      (isInherited ? entryFlow.self?.type?.name : undefined) ??
      unitOf(consumer.poll, entryFlow.fn?.at.file === at.file ? entryFlow.fn : undefined),
    keyType: consumer.client.origin.typeArgs[0]?.name,
    valueType: valueTypeOf(consumer)?.name,
    group: groupOf(consumer, facts),
    duplicates: duplicateHandlingOf(consumer, application),
    keepsOffsetsElsewhere: consumer.keepsOffsetsElsewhere,
    declared,
    declaration:
      declared || mode === 'effectively-once' || mode === 'unknown' ? [] : declaration(facts, consumer, mode),
    isSpeculative: entryFlow.isSpeculative,
  };
}

export const applicationId = ({ folder, files }: Application): string => `${folder} ${files[0] ?? ''}`;

/** All that the rules of other applications ask about. It takes far less work than a whole summary. */
export const summariseForOthers = (application: Application, facts?: Traffic): Neighbour => ({
  id: applicationId(application),
  service: nameOf(application.folder),
  producers: facts ? producersOf(facts.application).map((producer) => producerSummary(producer, facts)) : [],
});

/** `facts` is absent for an application that has no client. */
export function summarise(
  application: Application,
  facts?: ApplicationFacts,
  declaredOf?: (consumer: Consumer) => Mode | undefined,
): ApplicationSummary {
  return {
    ...summariseForOthers(application, facts),
    folder: application.folder,
    files: [...application.files, ...application.settingsFiles],
    consumers: facts?.consumers.map((consumer) => consumerSummary(consumer, facts, declaredOf?.(consumer))) ?? [],
    contracts: facts ? contractsOf(facts) : [],
    carried: facts ? carriedTypesOf(facts) : [],
  };
}
