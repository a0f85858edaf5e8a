import {
  isLostWithBadPayload,
  leavesLoopEarly,
  leavesResolvedBatch,
  type HazardOf,
} from '../../kafka/consumer/hazards';
import { headOf, passingName, stepName } from '../../kafka/consumer/verdict';
import { failingWork, repeatsBefore } from '../../kafka/consumer/work-names';
import { isWork, ofKind } from '../../kafka/model/events';
import { stepsIn } from '../../kafka/reactions';
import { eventsIn, isOnFailurePath, sideBySide, type Handler, type Step } from '../../flow/flow';
import { hasContent, taintOf } from '../../engine/taint';
import { lineagesOf } from '../../engine/values';
import { purposeOf } from '../../engine/verbs';
import type { PendingFailure } from '../../kafka/consumer/record-state';
import type { Intent } from '../../report/intent';
import type { Fix } from '../../report/finding';
import { contains } from '../../report/span';
import { fix, forJudgement, type ConsumerFacts } from '../facts';
import { namesAtPoll } from '../fixes/after-work';
import { markingBestEffort } from '../fixes/best-effort';
import { retryingThenDeadLetter } from '../fixes/dead-letter';
import { catchesOwnType, isDeliberate, isHarmedByReplay, throwsOn } from '../fixes/judgement';
import {
  commitsInFinally,
  lossyErrorHandler,
  rethrowingUnlessUnparsable,
  swallowersOf,
  unparsableIn,
} from '../fixes/rethrowing';
import type { Draft, Rule } from '../rule';
import { handsOver, lossSeverity, restartsAfter, step } from '../wording';

function seekingBack(facts: ConsumerFacts, handler: Handler): Intent | undefined {
  const { poll, client, run } = facts.consumer;
  const names = namesAtPoll(facts);
  if (facts.consumer.moves.some((move) => move.how === 'transaction')) return undefined;
  if (!names || handler.callContext !== poll.callContext || run.seen.workedBuffers.size > 0) return undefined;
  return {
    to: 'endHandler',
    at: handler.at,
    lines: client.profile.phrases.seek(names.consumer, names.record),
    needs: names.declaredAt,
  };
}

function fixesFor(facts: ConsumerFacts, hazard: HazardOf<'skipped'>, handler: Handler): Fix[] {
  const { pendingFailure, passing } = hazard;
  const swallowers = swallowersOf(facts, pendingFailure);
  const { work, client } = facts.consumer;
  const last = work.findLast(
    (event) =>
      event.callContext.chain.includes(handler.callContext) && sideBySide(event, handler)[0].start < handler.at.end,
  );
  const caveat = last ? repeatsBefore(facts, last) : '';
  const blocks = unparsableIn(facts, swallowers?.handlers ?? [handler]).length > 0;
  const rethrowing =
    swallowers && !isLostWithBadPayload(hazard) ? rethrowingUnlessUnparsable(facts, swallowers.handlers) : undefined;
  const isPassedAnyway = contains(handler.at, passing.at) || commitsInFinally(facts);
  const seeking = blocks || isPassedAnyway ? undefined : seekingBack(facts, handler);
  const handlers = swallowers?.handlers ?? [handler];
  const rethrow = `Rethrow${blocks ? ' all but bad JSON' : ''}, which ${client.profile.onRethrow ?? 'stops the consumer'}`;
  // Only the owner can accept that a record which always fails stops the consumer, or blocks its partition.
  const movesOn = ofKind(facts.consumer.loop.events, 'giveUp').length > 0;
  const fixes = [
    ...(isLostWithBadPayload(hazard) ? [] : retryingThenDeadLetter(facts, pendingFailure, caveat)),
    // A clause further out is often what keeps the consumer alive through all else that can go wrong.
    ...forJudgement(
      handlers.length > 1 || !movesOn || isHarmedByReplay(facts),
      fix(facts, rethrow + caveat, rethrowing, swallowers?.intents),
    ),
    ...forJudgement(
      true,
      fix(facts, `Seek back and retry, which holds up the partition until it succeeds${caveat}`, seeking),
    ),
  ];
  return [
    ...forJudgement(
      handlers.some((each) => isDeliberate(facts, each)),
      fixes,
    ),
    ...markingBestEffort(facts, pendingFailure),
  ];
}

function skipped(facts: ConsumerFacts, hazard: HazardOf<'skipped'>): Draft {
  const { pendingFailure, passing } = hazard;
  const { consumer } = facts;
  const { swallowedBy: handler, source, firstCaughtBy } = pendingFailure;
  const main =
    isLostWithBadPayload(hazard) || pendingFailure.isDeadline
      ? { name: stepName(source), at: source.at }
      : failingWork(facts, source, firstCaughtBy ?? handler);
  const [work, mover] = [main.name, passingName(passing)];
  const cancelled = pendingFailure.isDeadline ? 'times out' : 'is cancelled';
  const failed = `${work} ${pendingFailure.class === 'cancellation' ? cancelled : 'fails'}`;
  const trace = [step(main, 'this can fail'), step(passing, 'the offset passes the record here')];
  // Where the client runs the loop, a seek does not keep a returning handler's record from being committed.
  const isHosted = consumer.client.profile.onRethrow !== undefined;
  const timeline = (middle: string) => [handsOver(consumer), `${failed}.`, middle, restartsAfter];

  if (handler) {
    const lossy = lossyErrorHandler(facts);
    return {
      at: handler.headAt,
      message: isLostWithBadPayload(hazard)
        ? `When ${failed} for one record, this gives up others of its batch too and ${mover} passes them, so they are lost; catch the failure for each record on its own.`
        : `When ${failed}, this carries on and ${mover} passes the record, which is then lost; ${handler.remedy ?? 'retry and then write a dead letter, or rethrow'}.`,
      trace: lossy ? [...trace, lossy] : trace,
      timeline: timeline(
        `The failure is swallowed, and ${mover} moves the offset past 41, now or with the next record.`,
      ),
      fixes: fixesFor(facts, hazard, handler),
    };
  }
  if (leavesLoopEarly(hazard)) {
    return {
      at: headOf(facts.application, source.at),
      message: `When this loop is left early, ${mover} passes the rest of its batch, which is then lost; ${isHosted ? 'finish the batch, or fail the handler' : 'finish the batch, stop the consumer, or seek back in each of its partitions'}.`,
      trace: [step(passing, 'the offset passes the rest of the batch here')],
      timeline: [
        'The batch holds records 41 to 50.',
        'The loop is left after 41.',
        `${mover} moves the offset past 50, now or with the next batch, so 42 to 50 are never handled.`,
      ],
    };
  }
  const runsOnFailure = isOnFailurePath(passing, consumer.loop.around.get(passing));
  const isOnlyCause = runsOnFailure && consumer.hazardsOf('skipped').every((each) => !each.pendingFailure.swallowedBy);
  // A record that a catch clause has parked would no longer be committed.
  const attempt = (consumer.loop.around.get(passing) ?? []).find(
    (step) =>
      step.op === 'try' &&
      step.handlers.some((each) => !each.isImplicit && !throwsOn(each)) &&
      stepsIn(step.cleanup).includes(passing),
  );
  // `catch (Exception) { Park(record); } finally { Commit(record); }` loses the record only if `Park` fails too.
  const clauses = attempt?.op === 'try' && firstCaughtBy ? attempt.handlers : [];
  const parking = clauses.flatMap(({ body }) => eventsIn(body).filter(isWork));
  const cause =
    parking.length > 0 && !parking.some((event) => event === source)
      ? `${failed} and its catch clause fails too`
      : failed;
  return {
    at: runsOnFailure ? passing.at : source.at,
    cause: runsOnFailure ? 'a move after a failure' : undefined,
    message: runsOnFailure
      ? `${mover} also runs when ${cause}, so it passes a record that was not handled; move the offset only after success.`
      : `Nothing acts on a failure of ${work}, so ${mover} passes the record, which is then lost; ${isHosted ? 'fail the handler' : 'stop or seek back'} when it fails.`,
    trace,
    timeline: timeline(`${mover} moves the offset past 41 all the same.`),
    fixes: isOnlyCause
      ? forJudgement(
          attempt !== undefined,
          fix(facts, `Run ${mover} only after success`, { to: 'onSuccessOnly', at: passing.at }),
        )
      : [],
  };
}

/**
 * A clause for one of the application's own outcomes swallows no outage, if it throws the rest on, as in
 * `catch (Refused e) { if (!e.isWithdrawn()) throw e; }`, or if no path shows a failure of the work turned into that type.
 */
function acceptsOwnOutcome(facts: ConsumerFacts, { pendingFailure: { swallowedBy } }: HazardOf<'skipped'>): boolean {
  if (!swallowedBy || !catchesOwnType(facts, swallowedBy)) return false;
  const isRaisedByCode = swallowedBy.types.every(({ name }) =>
    ['new', 'raise'].some((keyword) => facts.application.index.filesWith(`${keyword} ${name}(`).length > 0),
  );
  const isOnlyAssumed = facts.consumer.run.seen.skips
    .map(({ pendingFailure }) => pendingFailure)
    .filter((failure) => failure.swallowedBy?.at === swallowedBy.at && failure.class !== 'parse')
    .every(({ source, firstCaughtBy }) => 'call' in source && firstCaughtBy?.at === swallowedBy.at);
  return throwsOn(swallowedBy) || (isRaisedByCode && isOnlyAssumed);
}

const badArgument = /^(?:IllegalArgument|Argument(?:Null|OutOfRange)?)Exception$/;

/** All that gets to the clause is the code's own `throw new IllegalArgumentException(…)`, which no retry would mend. */
function rejectsOnlyData(
  { consumer }: ConsumerFacts,
  { pendingFailure: { swallowedBy } }: HazardOf<'skipped'>,
): boolean {
  const isRejection = ({ source }: PendingFailure) => {
    const thrown = source as Step;
    return thrown.op === 'throw' && !thrown.rethrows && badArgument.test(thrown.types[0] ?? '');
  };
  const failures = consumer.run.seen.skips
    .map(({ pendingFailure }) => pendingFailure)
    .filter((failure) => swallowedBy && failure.swallowedBy?.at === swallowedBy.at && failure.class !== 'parse');
  return failures.length > 0 && failures.every(isRejection);
}

/** `catch (PersistenceException e) { if (!store.exists(order.id())) throw e; }` goes on only if the work is there. */
function checksOutcome({ pendingFailure: { swallowedBy } }: HazardOf<'skipped'>): boolean {
  if (!swallowedBy || swallowedBy.isOfValue || !throwsOn(swallowedBy)) return false;
  return ofKind(eventsIn(swallowedBy.body), 'call').some(
    ({ call }) =>
      call.use !== 'dropped' &&
      purposeOf(call) === 'reads' &&
      call.args.some((arg) => hasContent(taintOf(arg))) &&
      !call.args.some((arg) => lineagesOf(arg).some((link) => link.isCaughtFailure)),
  );
}

export const failureSkipsRecord: Rule<ConsumerFacts> = {
  id: 'failure-skips-record',
  severity: 'warning',
  summary: 'After a failure the loop carries on, and a commit passes the failed record.',
  remedy: 'Retry and then complete a dead-letter write, let the failure stop the consumer, or seek back.',
  *check(facts) {
    const { consumer } = facts;
    const severity = lossSeverity(consumer);
    for (const hazard of consumer.hazardsOf('skipped')) {
      if (leavesResolvedBatch(hazard) || hazard.pendingFailure.abortedBy || hazard.passing.kind === 'close') continue;
      const isNoOutage = acceptsOwnOutcome(facts, hazard) || rejectsOnlyData(facts, hazard) || checksOutcome(hazard);
      yield { ...skipped(facts, hazard), severity: isNoOutage ? 'info' : severity };
    }
    const lossyQueues =
      consumer.mode === 'no-guarantee' ? consumer.loop.readers.filter((reader) => reader.missesRecords) : [];
    for (const hold of ofKind(consumer.loop.events, 'hold')) {
      if (!hold.mayDrop || !lossyQueues.some(({ queue }) => queue === hold.location)) continue;
      yield {
        at: hold.at,
        severity,
        message: `${stepName(hold)} discards a record when the queue is full, and the next commit passes it; wait for room instead.`,
        timeline: [
          handsOver(consumer),
          'The queue is full, so a record is discarded.',
          'A worker commits 43.',
          restartsAfter,
        ],
      };
    }
    for (const { passing, waiting } of consumer.hazardsOf('unfinished')) {
      yield {
        at: passing.at,
        severity,
        message: `${passingName(passing)} covers records whose work is not finished, so they are lost; finish that work first.`,
        trace: [step(waiting, 'the record is still waiting here')],
        timeline: [
          handsOver(consumer),
          'A rebalance or a shutdown begins before its work is done.',
          `${passingName(passing)} moves the offset to 42.`,
          restartsAfter,
        ],
      };
    }
  },
};
