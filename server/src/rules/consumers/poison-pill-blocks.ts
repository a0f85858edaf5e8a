import type { BadRecords } from '../../kafka/clients/checks/checks';
import type { Consumer } from '../../kafka/consumer/consumer';
import { headOf } from '../../kafka/consumer/verdict';
import { futileRetryOf, hasOwnRemedy, parserOf, type Parser } from '../../kafka/liveness/bad-records';
import { syntaxOf, type Catch } from '../../kafka/reactions';
import { lastName, nodesIn } from '../../ir/walk';
import type { Intent } from '../../report/intent';
import { spanKey } from '../../report/span';
import { fix, forJudgement, type ConsumerFacts } from '../facts';
import { lossyErrorHandler } from '../fixes/rethrowing';
import type { Draft, Rule } from '../rule';
import { step } from '../wording';

const timelineOf = ({ name }: Parser): string[] => [
  `Record 41 is not what ${name} expects, so the poll fails.`,
  'The consumer stays at 41, and polls again.',
  'It fails the same way for ever, and no later record of that partition is read.',
];

function inContainer(facts: ConsumerFacts, parser: Parser, { wrapper }: BadRecords): Draft | undefined {
  const { application, consumer, consumers } = facts;
  if (!wrapper) return undefined;
  const { name, at, field, written } = parser;
  const lossy = lossyErrorHandler(facts);
  const wrapping = lossy
    ? undefined
    : wrapper.wrap({ field, at, entry: written?.definition }, (place) => application.text(place));
  // A deserializer that a factory is given as an object serves that factory alone, and overrules the settings.
  const mayShareParser = ({ client }: Consumer) => {
    const given = client.origin.deserializers?.[field]?.at;
    return given ? spanKey(given) === spanKey(at) : written !== undefined;
  };
  return {
    at: headOf(application, at),
    message: `${name} fails inside the poll, before any error handler has the record, so one bad ${field} blocks its partition for ever; wrap it in ${wrapper.name}.`,
    trace: [step(consumer.poll, 'this listener never gets the record'), ...(lossy ? [lossy] : [])],
    timeline: timelineOf(parser),
    // A batch listener is given the bad record with a null in it, and has to look for that itself.
    fixes: forJudgement(
      consumers.some((each) => each.poll.behaviour?.delivers === 'batch' && mayShareParser(each)),
      fix(facts, `Wrap it in ${wrapper.name}, so that the error handler skips or parks a bad record`, wrapping),
    ),
  };
}

function skipping(
  { application, consumer: { poll } }: ConsumerFacts,
  caught: Catch,
  known: BadRecords,
): Intent | undefined {
  const { attempt, clause } = syntaxOf(caught.handler) ?? {};
  const { body, name } = clause ?? {};
  const { fn } = caught.handler.callContext;
  // The first statement logs the failure, and a later one may pause or jump.
  const [first] = body?.kind === 'block' ? body.body : [];
  const { receiverAt } = poll.call;
  if (first?.kind !== 'expression' || !name || !receiverAt || poll.callContext.fn !== fn) return undefined;
  const consumer = application.text(receiverAt);
  const isOutOfScope = nodesIn(attempt).some((node) => node.kind === 'declare' && node.name === consumer);
  const isTaken = nodesIn(fn?.body?.()).some((node) => lastName(node) === 'unreadable');
  const lines = isOutOfScope || isTaken ? undefined : known.skip?.(consumer, name);
  return lines && { to: 'insertAfter', at: first.at, lines };
}

function inOwnLoop(facts: ConsumerFacts, parser: Parser, known: BadRecords): Draft | undefined {
  const { application, consumer } = facts;
  const caught = futileRetryOf(consumer, known, application);
  return (
    caught && {
      at: caught.handler.headAt,
      message: `When ${parser.name} fails on a record, this clause lets the loop poll for the same one again, so it blocks its partition for ever; seek past it.`,
      trace: [step(parser, 'this deserializer can refuse a record'), step(consumer.poll, 'it runs inside this poll')],
      timeline: timelineOf(parser),
      // An outage of a schema registry fails in the same way, and would drop good records.
      fixes: forJudgement(
        true,
        fix(facts, 'Seek past a record that cannot be read, which drops it', skipping(facts, caught, known)),
      ),
    }
  );
}

export const poisonPillBlocks: Rule<ConsumerFacts> = {
  id: 'poison-pill-blocks',
  severity: 'warning',
  summary: 'A record that the deserializer refuses is polled again for ever, and blocks its partition.',
  remedy: 'Wrap the deserializer, or seek past the record.',
  *check(facts) {
    const { application, consumer } = facts;
    const known = consumer.client.profile.checks.badRecords;
    // A test reads only what it has written itself.
    const parser = known && !application.index.application.isOfTests && parserOf(consumer, known, application);
    if (!parser || hasOwnRemedy(known, application)) return;
    const draft = (consumer.poll.behaviour ? inContainer : inOwnLoop)(facts, parser, known);
    if (draft) yield draft;
  },
};
