import { stepName } from '../../kafka/consumer/verdict';
import { bypassesTransaction, ofKind, type ClientEvent } from '../../kafka/model/events';
import { isChoosing, type Producer, type TransactionEvent } from '../../kafka/producer/producer';
import { transactionsOf, type Transactions } from '../../kafka/producer/transactions';
import {
  eventsIn,
  flowsIn,
  handlerAround,
  isRepeating,
  sideBySide,
  visitSteps,
  type FlowEvent,
  type Flow,
  type Step,
} from '../../flow/flow';
import type { Intent } from '../../report/intent';
import { fix, type ApplicationFacts } from '../facts';
import { configuring } from '../producers/config-findings';
import { loopRepeating, nameIn } from '../producers/sends';
import type { Draft, Rule } from '../rule';
import { step } from '../wording';
import { pollsFeeding } from './places';

const ID = 'transactional.id';

function callLines(facts: ApplicationFacts, producer: Producer, beside: FlowEvent, what: 'init' | 'begin' | 'commit') {
  const name = nameIn(facts, producer, beside.callContext);
  const text = name && producer.configuration.checks.phrases?.[what]?.(name);
  return text ? [text] : undefined;
}

const adding = (
  to: 'insertBefore' | 'insertAfter',
  { at }: Pick<FlowEvent, 'at'>,
  lines: string[] | undefined,
): Intent | undefined => lines && { to, at, lines };

const refused = (event: FlowEvent, state: string): string[] => [
  state,
  `${stepName(event)} is refused, and nothing is written.`,
];

function withoutId(facts: ApplicationFacts, producer: Producer): Draft | undefined {
  const { configuration } = producer;
  const [first] = producer.steps();
  if (!first || !configuration.lacks(ID, facts.application) || producer.around(first).some(isChoosing))
    return undefined;
  const name = configuration.nameOf(ID);
  const topic = ofKind(producer.events, 'send').find((send) => send.topic)?.topic ?? 'transactional';
  return {
    at: first.at,
    message: `${stepName(first)} throws, since this producer has no ${name}; give it one.`,
    trace: [step(configuration, `${name} is not set here`)],
    timeline: refused(first, 'The producer starts as a plain one.'),
    fixes: fix(facts, `Set ${name}`, configuring(facts, configuration, ID, `${topic}-writer`)),
  };
}

function withoutInit(facts: ApplicationFacts, producer: Producer, event: ClientEvent): Draft {
  const [name = 'init'] = producer.namesOf('init');
  const late = producer.steps('init').map((init) => step(init, 'this comes too late'));
  return {
    at: event.at,
    message: `${stepName(event)} throws, since ${name} has not been called on this transactional producer; call it once, first.`,
    trace: [step(producer.configuration, 'the producer is made here'), ...late],
    timeline: refused(event, 'The producer has not claimed its transactional id.'),
    fixes:
      event.kind === 'transaction' && late.length === 0
        ? fix(facts, `Call ${name} first`, initialising(facts, producer, event))
        : [],
  };
}

/** Inits ahead of `event` and the loops around it, in the function that builds the producer. */
function initialising(facts: ApplicationFacts, producer: Producer, event: FlowEvent): Intent | undefined {
  const { opening } = producer;
  if (!opening) return undefined;
  const lines = callLines(facts, producer, opening, 'init');
  if (!event.callContext.chain.includes(opening.callContext)) return adding('insertAfter', opening, lines);
  const loop = loopRepeating(producer, event, opening);
  return adding('insertBefore', loop ?? { at: sideBySide(opening, event)[1] }, lines);
}

/** One flag may choose both the transactional id and this way of sending. */
const mayBePlainSend = (producer: Producer, event: ClientEvent): boolean =>
  event.kind === 'send' && !producer.hasTransactionalId && producer.around(event).some(isChoosing);

function withNoneOpen(facts: ApplicationFacts, producer: Producer, event: ClientEvent): Draft {
  const [name = 'begin'] = producer.namesOf('begin');
  const next = producer.steps().find((each) => producer.events.indexOf(each) > producer.events.indexOf(event));
  const loopOf = (each: FlowEvent) => producer.around(each).findLast(isRepeating);
  const isWrite = event.kind !== 'transaction';
  const isOnlyGap =
    isWrite &&
    next?.step === 'commit' &&
    loopOf(next) === loopOf(event) &&
    !producer.around(event).some((each) => isChoosing(each) && !producer.around(next).includes(each));
  return {
    at: event.at,
    message: `${stepName(event)} throws, since no transaction is open here; ${isWrite ? `make it after ${name}` : `call it only after ${name}`}.`,
    trace: producer.steps('init').map((init) => step(init, 'from here the producer writes only in transactions')),
    timeline: refused(event, 'The producer has no open transaction.'),
    fixes: fix(
      facts,
      `Call ${name} first`,
      isOnlyGap ? adding('insertBefore', event, callLines(facts, producer, event, 'begin')) : undefined,
    ),
  };
}

function leftOpen(facts: ApplicationFacts, producer: Producer, begin: TransactionEvent): Draft {
  const [name = 'commit'] = producer.namesOf('commitTransaction');
  const writes = producer.events.filter((event) => event.kind === 'send' || event.kind === 'move');
  const places = writes.map((write) => {
    const loop = producer
      .around(write)
      .filter(isRepeating)
      .find((each) => !producer.around(begin).includes(each));
    return write.callContext.chain.includes(begin.callContext) ? sideBySide(begin, loop ?? write)[1] : undefined;
  });
  const [last, lines] = [places.at(-1), callLines(facts, producer, begin, 'commit')];
  const isSimple = producer.steps('commit').length === 0 && !places.includes(undefined);
  const isInOwnTry = writes
    .flatMap((write) => producer.around(write))
    .some((each) => each.op === 'try' && each.handlers.length > 0 && !producer.around(begin).includes(each));
  const others = [...(isInOwnTry ? [] : [begin.at]), ...places.flatMap((at) => at ?? [])];
  return {
    at: begin.at,
    message: `The transaction that ${stepName(begin)} opens is left open although nothing has failed, so its records never show; end it with ${name} on every path.`,
    trace: producer.steps('commit').map((commit) => step(commit, 'a path misses this')),
    timeline: [
      'The transaction is opened, and the code moves on without ending it.',
      'Readers of committed records wait behind it.',
      'The next transaction cannot begin, and the broker aborts this one.',
    ],
    fixes: fix(
      facts,
      `Call ${name} after the sends`,
      isSimple && last && lines ? { to: 'insertAfterAll', at: last, others, within: begin.at, lines } : undefined,
    ),
  };
}

/** Every round of its loop begins anew, whatever became of the round before. */
function beginsEveryRound(producer: Producer, begin: TransactionEvent): boolean {
  const around = producer.around(begin);
  const commit = producer
    .steps('commit')
    .find((each) => producer.events.indexOf(each) > producer.events.indexOf(begin));
  const round = around.findLast(isRepeating);
  if (!commit || !round) return false;
  const holdsBoth = (way: Flow) => [begin, commit].every((event) => eventsIn(way).includes(event));
  let isGuarded = around.some((each) => isChoosing(each) && !flowsIn(each).some(holdsBoth));
  const own = around.filter((each) => !producer.around(commit).includes(each));
  visitSteps(own, (each: Step) => (isGuarded ||= isChoosing(each)));
  const first = producer.events.find((event) => event.kind !== 'inert' && producer.around(event).includes(round));
  return !isGuarded && first === begin && producer.around(commit).includes(round);
}

/** It stands in a `finally`, with no test before it and no catch around it there. */
function abortsOnEveryWayOut(producer: Producer, event: ClientEvent): boolean {
  const attempt = producer.around(event).findLast((each) => each.op === 'try' || isChoosing(each));
  if (event.kind !== 'transaction' || event.step !== 'abort' || attempt?.op !== 'try') return false;
  let isTested = false as boolean;
  visitSteps(attempt.cleanup, (each) => (isTested ||= isChoosing(each)));
  return !isTested && eventsIn(attempt.cleanup).includes(event);
}

function* faultsOf(facts: ApplicationFacts, { producer, log }: Transactions): Iterable<Draft> {
  const begins = producer.steps('begin');
  const neverCommits = producer.steps('commit').length === 0 && !producer.mayHide('commitTransaction');
  const mayHideEnd = () => producer.mayHide('commitTransaction') || producer.mayHide('abort');
  let isFound = false;
  for (const [event, phases] of log.misplaced) {
    const isAlways = !log.wellPlaced.has(event);
    const isBegin = event.kind === 'transaction' && event.step === 'begin';
    const isInit = event.kind === 'transaction' && event.step === 'init';
    if (event.kind === 'send' && bypassesTransaction(event)) {
      yield {
        at: event.at,
        message: `${stepName(event)} on the producer itself bypasses the open transaction, so its records stay even after an abort; call it on the transaction.`,
        trace: begins.map((begin) => step(begin, 'the transaction is opened here')),
        timeline: [
          `${stepName(event)} writes its records at once.`,
          'The transaction is aborted.',
          'Those records stay visible.',
        ],
      };
    } else if (isAlways && phases.has('new')) yield withoutInit(facts, producer, event);
    else if (isInit && (isAlways || isInitEveryRound(producer, event))) {
      yield {
        at: event.at,
        message: `${stepName(event)} throws the second time that it is called on a producer; call it once.`,
        timeline: refused(event, 'The producer has already claimed its transactional id.'),
      };
    } else if (isBegin && !neverCommits && (isAlways || beginsEveryRound(producer, event)) && !mayHideEnd())
      yield leftOpen(facts, producer, isAlways ? (begins[begins.indexOf(event) - 1] ?? event) : event);
    else if (isAlways && !isBegin && !producer.mayHide('begin') && !mayBePlainSend(producer, event))
      yield withNoneOpen(facts, producer, event);
    else if (phases.has('idle') && abortsOnEveryWayOut(producer, event) && !producer.mayHide('begin'))
      yield {
        at: event.at,
        message: `${stepName(event)} also runs after the commit, and then throws, since no transaction is open; abort only after a failure.`,
        trace: producer.steps('commit').map((commit) => step(commit, 'the transaction ends here')),
        timeline: ['The transaction is committed.', `${stepName(event)} runs on the way out, and is refused.`],
      };
    else continue;
    isFound = true;
  }
  const begin = begins.find((each) => log.wellPlaced.has(each));
  const isInCatch = (abort: FlowEvent) => handlerAround(abort, producer.around(abort)) !== undefined;
  const isAbortedOnPurpose = !producer.steps('abort').every(isInCatch);
  if (!isFound && begin && neverCommits && !isAbortedOnPurpose) yield leftOpen(facts, producer, begin);
}

function isInitEveryRound(producer: Producer, init: FlowEvent): boolean {
  const around = producer.around(init);
  const next = producer
    .steps('commit')
    .find((commit) => producer.around(commit).includes(around.findLast(isRepeating) ?? init));
  return next !== undefined && around.every((each) => producer.around(next).includes(each));
}

export const transactionLifecycle: Rule<ApplicationFacts> = {
  id: 'transaction-lifecycle',
  severity: 'error',
  summary: 'A step of a transaction is missing or out of order.',
  remedy: 'Set a transactional id and init once; then begin, send, and commit or abort.',
  *check(facts) {
    for (const transactions of transactionsOf(facts.application)) {
      const { producer } = transactions;
      const idFault = withoutId(facts, producer);
      for (const draft of idFault ? [idFault] : faultsOf(facts, transactions))
        yield { ...draft, consumers: pollsFeeding(facts, producer) };
    }
  },
};
