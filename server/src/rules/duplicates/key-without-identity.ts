import type { Evaluated } from '../../kafka/application';
import { classOf, contentsOf } from '../../kafka/effects/contents';
import {
  entityIdOf,
  functionAround,
  outgoingOf,
  payloadOf,
  recordTypesOf,
  type Payload,
} from '../../kafka/effects/payloads';
import { eventSitesOf, isEvent, isInCatch } from '../../kafka/effects/sites';
import type { Outgoing } from '../../kafka/effects/table';
import { envelopeId } from '../../kafka/effects/vocabulary';
import type { Send } from '../../kafka/model/events';
import { effectTableOf } from '../../models/effects';
import type { Intent } from '../../report/intent';
import { lastName, nodesIn, type IrNode } from '../../ir/walk';
import { isNull, primitiveOf, type Value } from '../../engine/values';
import { contains, type Span } from '../../report/span';
import { fix, forJudgement, type ApplicationFacts } from '../facts';
import type { Rule } from '../rule';
import { step } from '../wording';

type Fault = 'missing' | 'constant' | 'random';

const harms: Record<Fault, { key: string; compacted: string; plain: string }> = {
  missing: {
    key: 'Records have no key',
    compacted: 'refuses them',
    plain: 'spread over partitions and lose their order',
  },
  constant: {
    key: 'Every record has the same key',
    compacted: 'keeps only the newest of them all',
    plain: 'share one partition with all the others',
  },
  random: {
    key: 'Every record has a new key',
    compacted: 'never replaces an old one',
    plain: 'spread over partitions and lose their order',
  },
};

function faultOf({ key, value }: Outgoing, send: Send): Fault | undefined {
  if (!key || isNull(key.value)) return 'missing';
  // A key that the value holds too is its id, however a sample came by it.
  const isHeld = (isSame: (held: Value) => boolean) =>
    contentsOf(value ? [value] : []).some(
      ({ label, value: held }) => label !== undefined && !envelopeId.test(label) && isSame(held),
    );
  if (key.value.kind === 'literal') {
    const { value: constant, at } = key.value;
    const isInPlace = at !== undefined && key.at !== undefined && contains(key.at, at);
    const isPassedIn = !isInPlace && send.callContext.chain.some(({ fn }) => fn && at && contains(fn.at, at));
    return isPassedIn || isHeld((held) => primitiveOf(held) === constant) ? undefined : 'constant';
  }
  const drawnAt = key.value.kind === 'object' ? key.value.randomAt : undefined;
  return drawnAt && !isHeld((held) => held.kind === 'object' && held.randomAt === drawnAt) ? 'random' : undefined;
}

/** Where a caller makes the key, if the function that builds the record is only given it. */
function passedAt(outgoing: Outgoing, send: Send): Span | undefined {
  const { value } = outgoing.key ?? {};
  const madeAt = value?.kind === 'object' ? value.randomAt : value?.kind === 'literal' ? value.at : undefined;
  const maker = functionAround(send, madeAt);
  return maker && maker !== functionAround(send, outgoing.builtAt) ? madeAt : undefined;
}

/** The id as source text, where the payload has a name in the function that builds the record. */
function keying(outgoing: Outgoing, payload: Payload, send: Send, application: Evaluated): Intent | undefined {
  const { key, value, builtAt, keyName, keyType = recordTypesOf(send)[0] } = outgoing;
  const [id, fn] = [entityIdOf(payload, application), functionAround(send, builtAt)];
  const nodes = nodesIn(fn?.body?.());
  const [owner, oldKey] = [payload.at, key?.at].map((at) => nodes.find((node) => node.at === at && lastName(node)));
  if (!id || !owner || !builtAt || owner.at.start > builtAt.end) return undefined;
  // A function that serves other callers must keep their keys, and may not know this type's fields.
  const parameterOf = (node: IrNode | undefined) => fn?.params.find(({ name }) => node && name === lastName(node));
  const ownerType = parameterOf(owner)?.type;
  const isGeneric = [...(fn?.typeParams ?? []), ...(fn?.owner?.typeParams ?? [])].length > 0;
  if (isGeneric || parameterOf(oldKey) || (ownerType && ownerType.name !== payload.object.type?.name)) return undefined;
  const decl = classOf(payload.object, application.index);
  const text = effectTableOf(builtAt.file)?.phrases.key({
    owner: application.text(owner.at),
    field: id,
    keyType,
    hasMethod: (name) => !!decl && application.index.methods(decl, name).some(({ params }) => params.length === 0),
  });
  if (text === undefined) return undefined;
  if (key) return key.at && contains(builtAt, key.at) ? { to: 'replace', at: key.at, text } : undefined;
  if (keyName) return { to: 'addEntry', at: builtAt, name: keyName, value: text, isKey: false };
  return value?.at && { to: 'replace', at: value.at, text: `${text}, ${application.text(value.at)}` };
}

export const keyWithoutIdentity: Rule<ApplicationFacts> = {
  id: 'key-without-identity',
  severity: 'hint',
  summary: 'A record’s key is constant, missing or random, so it names nothing.',
  remedy: 'Key each record by the id of the thing that it describes.',
  *check(facts) {
    const { application, neighbours } = facts;
    const sends = eventSitesOf(application).filter(isEvent('send'));
    const constantsTo = ({ topic, client }: Send) =>
      new Set(
        sends
          .filter(({ step: other }) => other.topic === topic && other.client === client)
          .map((site) => primitiveOf(outgoingOf(site)?.key?.value)),
      );
    const advised = new Set<Span>();
    for (const site of sends) {
      const [send, outgoing] = [site.step, outgoingOf(site)];
      const fault = outgoing && faultOf(outgoing, send);
      if (!fault || (fault === 'constant' && constantsTo(send).size > 1)) continue;
      const payload = payloadOf(site, application);
      const id = payload && entityIdOf(payload, application);
      const compaction = send.topic === undefined ? undefined : neighbours.compaction(send.topic);
      const isCompacted = compaction !== undefined;
      if (!isCompacted && (!id || outgoing.isPlaced === true || isInCatch(site))) continue;
      // Advice is given once for a send, however many callers reach it.
      if (!isCompacted && advised.has(send.at)) continue;
      advised.add(send.at);
      const harm = harms[fault];
      const cure = id ? `key them by ${id.name}` : 'key each by the id of what it describes';
      yield {
        at: passedAt(outgoing, send) ?? outgoing.key?.at ?? outgoing.builtAt ?? send.at,
        severity: isCompacted ? 'warning' : 'hint',
        message: isCompacted
          ? `${harm.key}, so the compacted topic ${send.topic} ${harm.compacted}; ${cure}.`
          : `${harm.key}, so those about one ${id?.name ?? 'thing'} ${harm.plain}; ${cure}.`,
        trace: [
          step(send, 'the record is sent here'),
          ...(compaction?.at ? [step({ at: compaction.at }, 'the topic is compacted here')] : []),
        ],
        timeline: isCompacted
          ? [`${send.call.name} sends records to ${send.topic}.`, `The topic is compacted, and ${harm.compacted}.`]
          : [],
        fixes:
          payload && id
            ? forJudgement(
                true,
                fix(
                  facts,
                  `Key by ${id.name}, which changes the partitions that records go to`,
                  keying(outgoing, payload, send, application),
                ),
              )
            : [],
      };
    }
  },
};
