import { Consumer } from '../../kafka/consumer/consumer';
import { findLoops, type Loop } from '../../kafka/consumer/loops';
import { verdictOf } from '../../kafka/consumer/verdict';
import { declaredModeOf } from '../../kafka/declared-mode';
import { explanationsOf } from '../../kafka/explanations';
import { crashMarksOf } from '../../kafka/walkthrough/crash-marks';
import type { Application } from '../../engine/dialect';
import type { FlowEvent } from '../../flow/flow';
import type { Finding } from '../../report/finding';
import { spanKey, type Span } from '../../report/span';
import type { Explanation, Verdict } from '../../report/verdict';
import { checkApplication, checkConsumer } from '../../rules/code-rules';
import { foremostInEachCatch } from '../../rules/precedence';
import { refactoringsOf } from '../../rules/refactorings';
import { memoizeWeak } from '../../support/memo';
import type { Neighbours } from '../../topics/neighbours';
import { summarise } from '../../topics/summarise';
import type { ApplicationSummary } from '../../topics/summary';
import type { CodeOptions } from './code-report';
import type { Job } from './job';
import { evaluationOf, librariesOf } from './evaluate-job';
import type { Reading } from '../../queries/reading';
import { clientFilesOf, filesAround } from './narrow-report';

/** One application through every stage: evaluation, exploration of each consumer, and the rules. It gives plain data. */

export interface Instance {
  readonly verdict: Verdict;
  readonly findings: readonly Finding[];
  /** Nothing in the application is seen to run it. */
  readonly isSpeculative: boolean;
  /** The application is seen to build its client. */
  readonly isBuilt: boolean;
  /** It is seen to give a record to other code, or its verdict does not rest on that. */
  readonly hasWork: boolean;
  /** Where files are modules, the one in which its program starts. */
  readonly program?: string;
  /** The entry point, where that runs on a subclass that nothing is seen to build or register. */
  readonly standInEntry?: Span;
}

export interface ApplicationReport {
  readonly instances: readonly Instance[];
  /** Those that are not about one consumer. */
  readonly findings: readonly Finding[];
  readonly explanations: readonly Explanation[];
  readonly summary: ApplicationSummary;
  /** For each client, the files that configure it, build it, call it or handle its records. */
  readonly clientFiles: readonly ReadonlySet<string>[];
}

/** The caller or registration that configures a loop. */
function instanceName({ loop: { entryFlow }, poll }: Consumer, application: Application): string {
  const callers = poll.callContext.chain.flatMap(({ fn }) => (fn?.name ? fn : []));
  const caller = callers.findLast((fn) => fn.owner !== poll.callContext.fn?.owner) ?? callers[0];
  const owner = (caller === entryFlow.fn ? entryFlow.self?.type?.name : undefined) ?? caller?.owner?.name;
  return [owner, caller?.name].filter(Boolean).join('.') || (application.folder.split('/').at(-1) ?? '');
}

/** An application that handles a library's records means to run its loop, though that may not be seen. */
function isSpeculative({ loop, poll, client }: Consumer, { checks, owns }: Application): boolean {
  if (checks?.(poll.at.file) === false || client.origin.isPartial) return true;
  return loop.entryFlow.isSpeculative && (owns(poll.at.file) || !loop.events.some(({ at }) => owns(at.file)));
}

function standInEntryOf({ loop }: Consumer): Span | undefined {
  const { fn, self } = loop.entryFlow;
  return fn && self?.unseen !== undefined && self.decl?.name !== fn.owner?.name ? fn.at : undefined;
}

/** A call on what other work gave back, such as `task.Forget()`, may go away with a fix. */
const isOwnWork = (event: FlowEvent): boolean =>
  event.kind === 'send' || (event.kind === 'call' && !event.taint?.isOutcome);

const workSitesOf = ({ work }: Consumer): number => new Set(work.filter(isOwnWork).map(({ at }) => spanKey(at))).size;

export function judgeApplication(
  job: Job,
  reading: Reading,
  options: CodeOptions,
  neighbours: Neighbours,
): ApplicationReport {
  const { application } = job;
  const evaluated = evaluationOf(job, reading, options);
  if (!evaluated)
    return {
      instances: [],
      findings: [],
      explanations: [],
      clientFiles: [],
      summary: summarise(application),
    };

  const { isJudgedElsewhere } = librariesOf(job, options);
  // A library's loop that nothing here runs, configures or gives code has the same verdict in the library's home.
  const isLeftToHome = ({ entryFlow, client, events }: Loop) =>
    entryFlow.isSpeculative &&
    [...filesAround(client, [...events, ...(evaluated.eventsOf.get(client) ?? [])])].every(isJudgedElsewhere);
  const consumers = findLoops(evaluated)
    .filter((loop) => !isLeftToHome(loop))
    .map((loop) => new Consumer(loop, evaluated));
  const facts = { application: evaluated, consumers, neighbours, print: reading.print };
  const shared = checkApplication(facts);
  const declaredOf = memoizeWeak((consumer: Consumer) =>
    declaredModeOf(consumer, evaluated, reading.directives, reading.isComment),
  );
  const instances = consumers.map((consumer) => {
    const declared = declaredOf(consumer);
    const own = checkConsumer({ ...facts, consumer, declared });
    const findings = foremostInEachCatch([...own, ...shared]).filter((finding) => own.includes(finding));
    const refactorings = options.isForEditor ? refactoringsOf({ ...facts, consumer, declared }, findings) : undefined;
    const [instance, workSites] = [instanceName(consumer, application), workSitesOf(consumer)];
    const verdict = { ...verdictOf(consumer, evaluated), instance, refactorings, workSites, declared: declared?.mode };
    return {
      verdict: options.walksThrough?.(verdict.at.file)
        ? { ...verdict, marks: crashMarksOf(consumer, evaluated) }
        : verdict,
      findings,
      program: evaluated.index.hasModules ? consumer.loop.entryFlow.fn?.at.file : undefined,
      hasWork:
        consumer.mode !== 'at-least-once' || consumer.work.some(({ kind }) => kind === 'call' || kind === 'send'),
      isBuilt: consumer.client.origin.isBuilt,
      standInEntry: standInEntryOf(consumer),
      isSpeculative: isSpeculative(consumer, application),
    };
  });
  return {
    instances,
    // The code that tests refer to is judged on its own.
    findings: foremostInEachCatch(shared).filter(({ at }) => !application.isOfTests || application.owns(at.file)),
    explanations: explanationsOf(evaluated),
    clientFiles: clientFilesOf(evaluated, consumers),
    summary: summarise(application, facts, (consumer) => declaredOf(consumer)?.mode),
  };
}
