import { sourceKindOf } from '../../frontends/catalog';
import type { ParsedFiles } from '../../frontends/parsed-files';
import type { Inquiry, Neighbours, Question, TopicKnowledge } from '../../topics/neighbours';
import { applicationId, summariseForOthers } from '../../topics/summarise';
import type { Neighbour } from '../../topics/summary';
import { analyseApplication, type ApplicationReport } from './judge-application';
import type { CodeOptions } from './code-report';
import { acrossDeployments } from './deployed';
import { focusOn, type Focus } from './focus';
import { haveSameFiles, keyOf, type Job } from './job';
import { evaluationOf } from './evaluate-job';
import { Reading } from './reading';

/** A report, with all that went into it. */
interface Entry {
  readonly report: ApplicationReport;
  readonly job: Job;
  readonly reading: Reading;
  readonly assumed: ReadonlyMap<string, string>;
  readonly declared: ReadonlyMap<string, string>;
  readonly walked: ReadonlyMap<string, string>;
  readonly atHome: ReadonlyMap<string, string>;
  readonly answers: ReadonlyMap<Question, ReadonlyMap<string, string>>;
}

const noted =
  <Answer>(notes: Map<string, string>, ask: (subject: string) => Answer) =>
  (subject: string): Answer => {
    const answer = ask(subject);
    notes.set(subject, JSON.stringify([answer]));
    return answer;
  };

const stillHold = (notes: ReadonlyMap<string, string>, ask: (subject: string) => unknown): boolean =>
  [...notes].every(([subject, answer]) => JSON.stringify([ask(subject)]) === answer);

/** Keeps each application's report until what it read of its files changes, or an answer that its rules were given. */
export class ApplicationReports {
  private readonly entries = new Map<string, Entry>();
  private readonly used = new Set<string>();

  constructor(private readonly parsed: ParsedFiles) {}

  of(job: Job, options: CodeOptions, knowledge: TopicKnowledge): ApplicationReport {
    const neighbours = knowledge.neighboursOf(applicationId(job.application));
    const known = this.current(job, options);
    const isRight =
      known &&
      stillHold(known.walked, (file) => options.walksThrough?.(file)) &&
      stillHold(known.atHome, (file) => options.isJudgedAtHome?.(file)) &&
      [...known.answers].every(([question, notes]) => stillHold(notes, (subject) => neighbours[question](subject)));
    const { report } = isRight ? known : this.analyse(job, options, neighbours);
    return job.focus?.completed(report) ?? report;
  }

  /** A summary does not depend on what the rules were told of other applications. */
  summaryOf(job: Job, options: CodeOptions, knowledge: TopicKnowledge): ApplicationReport['summary'] {
    return (this.current(job, options)?.report ?? this.of(job, options, knowledge)).summary;
  }

  /** No rule runs for it. */
  neighbourOf(job: Job, options: CodeOptions): Neighbour {
    const known = this.current(job, options)?.report.summary;
    if (known) return known;
    this.makeRoomFor(job, options);
    const application = evaluationOf(job, this.parsed, options);
    return summariseForOthers(job.application, application && { application, consumers: [] });
  }

  /** What the rules asked about the rest of the workspace, the last time that they ran on it. */
  inquiriesOf(job: Job): Inquiry[] {
    const parts = job.focus ? [job, { ...job, focus: undefined }] : [job];
    const answers = parts.flatMap((part) => [...(this.entries.get(keyOf(part))?.answers ?? [])]);
    return answers.flatMap(([question, notes]) => [...notes.keys()].map((subject) => ({ question, subject })));
  }

  isCurrent(job: Job, options: CodeOptions): boolean {
    return this.current(job, options) !== undefined;
  }

  /** What to analyse first, of an application whose code has been edited. A setting may bear on any client. */
  focusOf(job: Job, options: CodeOptions): Focus | undefined {
    const entry = this.entryOf(job, options);
    const edited = entry?.reading.edited() ?? [];
    return entry && edited.length > 0 && edited.every(sourceKindOf)
      ? focusOn(edited, entry.report, this.parsed)
      : undefined;
  }

  /** Drops the reports that nobody has asked for since the last time. */
  dropUnused(): void {
    for (const key of this.entries.keys()) if (!this.used.has(key)) this.entries.delete(key);
    this.used.clear();
  }

  /** A refactoring is worked out later, from the trees that its verdict came from. */
  makeRoomFor({ application }: Job, { refactors }: CodeOptions): void {
    if (!refactors) this.parsed.makeRoomFor(application.files);
  }

  /** The last report on the same files, under the same assumptions. */
  private entryOf(job: Job, options: CodeOptions): Entry | undefined {
    this.used.add(keyOf(job));
    const entry = this.entries.get(keyOf(job));
    const isSame =
      entry &&
      haveSameFiles(entry.job, job) &&
      stillHold(entry.assumed, (file) => options.assumedSettings(file)) &&
      stillHold(entry.declared, (file) => options.declaredCalls?.(file) ?? []);
    return isSame ? entry : undefined;
  }

  private current(job: Job, options: CodeOptions): Entry | undefined {
    const entry = this.entryOf(job, options);
    return entry?.reading.edited().length === 0 ? entry : undefined;
  }

  private analyse(job: Job, options: CodeOptions, neighbours: Neighbours): Entry {
    const [assumed, walked, atHome] = [new Map<string, string>(), new Map<string, string>(), new Map<string, string>()];
    const declared = new Map<string, string>();
    const answers = new Map<Question, Map<string, string>>();
    const notesOn = (question: Question) => answers.set(question, new Map()).get(question) ?? new Map<string, string>();
    this.entries.delete(keyOf(job));
    this.makeRoomFor(job, options);
    const reading = new Reading(this.parsed, job.application.files);
    const watched: Neighbours = {
      compaction: noted(notesOn('compaction'), (topic) => reading.citing(neighbours.compaction(topic))),
      transactionalWrite: noted(notesOn('transactionalWrite'), (topic) =>
        reading.citing(neighbours.transactionalWrite(topic)),
      ),
      claimOn: noted(notesOn('claimOn'), (id) => reading.citing(neighbours.claimOn(id))),
    };
    const watchedOptions: CodeOptions = {
      ...options,
      assumedSettings: noted(assumed, (file) => options.assumedSettings(file)),
      declaredCalls: noted(declared, (file) => options.declaredCalls?.(file) ?? []),
      isJudgedAtHome: noted(atHome, (file) => options.isJudgedAtHome?.(file)),
      walksThrough: noted(walked, (file) => options.walksThrough?.(file)),
    };
    const judged = acrossDeployments(job, reading, (each) =>
      analyseApplication(each, reading, watchedOptions, watched),
    );
    const report = { ...judged, summary: { ...judged.summary, consulted: reading.others() } };
    const entry = { report, job, reading, assumed, declared, walked, atHome, answers };
    this.entries.set(keyOf(job), entry);
    return entry;
  }
}
