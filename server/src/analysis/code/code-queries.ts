import { isDeepStrictEqual } from 'node:util';
import { Interruption } from '../interruption';
import type { CodeOptions } from './code-report';
import { acrossDeployments } from './deployed';
import { evaluationOf, indexOf, librariesOf } from './evaluate-job';
import { haveSameFiles, keyOf, type Job } from './job';
import { judgeApplication, type ApplicationReport } from './judge-application';
import { sourceKindOf } from '../../frontends/catalog';
import type { Language, ProjectSources } from '../../frontends/language';
import type { ParsedFiles } from '../../frontends/parsed-files';
import { getOrInsert } from '../../support/memo';
import { compactionsInCode } from '../../topics/compaction/admin-calls';
import { compactionsInFile } from '../../topics/compaction/deployment-files';
import type { Inquiry, Neighbours, Question } from '../../topics/neighbours';
import { applicationId, summariseForOthers } from '../../topics/summarise';
import type { Compaction, Neighbour } from '../../topics/summary';
import type { Sources } from '../../workspace/sources';
import { MemoTable } from '../../queries/memo-table';
import { Reading } from '../../queries/reading';
import { moved } from '../../queries/shifts';

/**
 * All that is kept from one analysis of some sources to the next, beside each file's tree and IR (`ParsedFiles`).
 * The comment on each query says what invalidates it.
 */

/** An application's report, with what its rules asked about the rest of the workspace. */
export interface Judged {
  readonly report: ApplicationReport;
  readonly inquiries: readonly Inquiry[];
}

const keyOfInquiry = ({ application }: Job, { question, subject }: Inquiry): string =>
  JSON.stringify([applicationId(application), question, subject]);

export class CodeQueries {
  private readonly table = new MemoTable();
  private options: CodeOptions = { assumedSettings: () => ({}), topics: {} };
  /** What the rules are told of other applications. One that is absent is "nothing is known". */
  private readonly replies = new Map<string, ReturnType<Neighbours[Question]>>();
  private mayInterrupt = false;
  private wasInterrupted = false;

  private readonly inputs = {
    text: this.table.input((file) => this.parsed.text(file)),
    reply: this.table.input((key) => this.replies.get(key)),
    isForEditor: this.table.input(() => this.options.isForEditor),
    assumedSettings: this.table.input((file) => this.options.assumedSettings(file)),
    declaredCalls: this.table.input((file) => this.options.declaredCalls?.(file) ?? []),
    declaredHandlers: this.table.input((file) => this.options.declaredHandlers?.(file) ?? []),
    homeOf: this.table.input((file) => this.options.homeOf?.(file)),
    walksThrough: this.table.input((file) => this.options.walksThrough?.(file)),
  };

  constructor(
    private readonly sources: Sources,
    private readonly parsed: ParsedFiles,
  ) {}

  /** Starts an analysis, during which no text changes. What the last one had no use for is forgotten. */
  begin(): void {
    this.parsed.refresh();
    // One that was cut short never asked for much that is still of use.
    if (this.wasInterrupted) this.table.advance();
    else this.table.sweep();
    this.wasInterrupted = false;
  }

  /** An evaluation inside `ask` throws an `Interruption` once the options say that the analysis is obsolete. */
  unlessObsolete<Answer>(ask: () => Answer): Answer {
    this.mayInterrupt = true;
    try {
      return ask();
    } finally {
      this.mayInterrupt = false;
    }
  }

  private readonly checkpoint = (): void => {
    if (!this.mayInterrupt || !this.options.isObsolete?.()) return;
    this.wasInterrupted = true;
    throw new Interruption();
  };

  configure(options: CodeOptions): void {
    this.options = options;
    this.table.advance();
  }

  /** Tells an application's rules what they asked. Says whether that is news to them. */
  reply(job: Job, inquiry: Inquiry, answer: ReturnType<Neighbours[Question]>): boolean {
    const key = keyOfInquiry(job, inquiry);
    if (isDeepStrictEqual(this.replies.get(key), answer)) return false;
    this.replies.set(key, answer);
    this.table.advance();
    return true;
  }

  /** Which applications a file is part of. Invalid once files come or go, or a build file or an import changes. */
  readonly layout = this.table.query({
    keyOf: ({ kinds }: Language) => kinds.join(),
    compute: (language) => {
      const files = this.sources.files();
      // Projects are worked out as they are asked for, so the reads go on after this has returned.
      const scans = new Map<(text: string, file: string) => unknown, Map<string, { text: string; found: unknown }>>();
      const scan: ProjectSources['scan'] = (file, find) =>
        getOrInsert(
          getOrInsert(scans, find, () => new Map()),
          file,
          () => ({ text: this.parsed.text(file), found: find(this.parsed.text(file), file) }),
        ).found as ReturnType<typeof find>;
      this.table.dependOn(
        () =>
          files === this.sources.files() &&
          [...scans].every(([find, byFile]) =>
            [...byFile].every(([file, last]) => {
              const [before, now] = [last.text, (last.text = this.parsed.text(file))];
              return before === now || isDeepStrictEqual(find(now, file), last.found);
            }),
          ),
      );
      const whole = (text: string) => text;
      return {
        applicationsWith: language.projects({ files: () => files, read: (file) => scan(file, whole), scan }),
        buildFiles: () => [...(scans.get(whole)?.keys() ?? [])],
      };
    },
  });

  /** Verdicts, findings and the summary. Invalid also once a reply to its rules changes. */
  readonly judged = this.aboutApplication((job, reading, options): Judged => {
    const inquiries: Inquiry[] = [];
    const asking =
      <Asked extends Question>(question: Asked) =>
      (subject: string) => {
        inquiries.push({ question, subject });
        return this.inputs.reply(keyOfInquiry(job, { question, subject })) as ReturnType<Neighbours[Asked]>;
      };
    const neighbours: Neighbours = {
      compaction: asking('compaction'),
      transactionalWrite: asking('transactionalWrite'),
      claimOn: asking('claimOn'),
      nullKeyWrite: asking('nullKeyWrite'),
      nullValueWrite: asking('nullValueWrite'),
    };
    const report = acrossDeployments(job, reading, (each) => judgeApplication(each, reading, options, neighbours));
    return { report: { ...report, summary: { ...report.summary, consulted: reading.others() } }, inquiries };
  });

  /** Its topics and transactional ids, for the rules of others. No path is explored for it, and no rule runs. */
  readonly producers = this.aboutApplication((job, reading, options): Neighbour => {
    const application = evaluationOf(job, reading, options);
    return summariseForOthers(job.application, application && { application, consumers: [] });
  });

  /** The topics that its admin calls create as compacted. */
  readonly compactedByCode = this.aboutApplication((job, reading, options): Compaction[] =>
    compactionsInCode(indexOf(job, reading), job.language.dialect, librariesOf(job, options)),
  );

  /**
   * A place for the results of text searches over a whole application, by a key of the caller's. Invalid once one of its
   * files changes, or any that is not code.
   */
  readonly searches = this.table.query({
    keyOf,
    areAlike: (first, second) => first.application === second.application && first.surroundings === second.surroundings,
    compute: ({ application }) => {
      const edited = this.parsed.watch();
      this.table.dependOn(() => edited().every((file) => sourceKindOf(file) && !application.files.includes(file)));
      return new Map<string, boolean>();
    },
  });

  /** The topics that a manifest or a script creates as compacted. Invalid once its text changes. */
  readonly compactedByFile = this.table.query({
    keyOf: (file: string) => file,
    compute: (file) => compactionsInFile(file, this.inputs.text(file)),
  });

  /**
   * A query whose answer is plain data. It is invalid once the application gains or loses a file, an option that it
   * read changes, or an edit matters to its `Reading`. After any other edit, its places are moved.
   */
  private aboutApplication<Answer>(compute: (job: Job, reading: Reading, options: CodeOptions) => Answer) {
    const query = this.table.query({
      keyOf,
      areAlike: haveSameFiles,
      compute: (job) => {
        const isForEditor = this.inputs.isForEditor('');
        // Someone who types comes back to the same trees.
        if (!isForEditor) this.parsed.makeRoomFor(job.application.files);
        const reading = new Reading(this.parsed, job.application.files, isForEditor === true, this.checkpoint);
        const kept = { answer: compute(job, reading, { ...this.options, ...this.inputs, isForEditor }) };
        // A `tsconfig.json` or a `go.mod` says which file an import means.
        if (job.language.dialect.modules) job.buildFiles().forEach(this.inputs.text);
        this.table.dependOn(() => {
          const shifts = reading.followEdits();
          const now = shifts?.size === 0 ? { data: kept.answer } : shifts && moved(kept.answer, shifts);
          if (now) kept.answer = now.data;
          return now !== undefined;
        });
        return kept;
      },
    });
    return (job: Job): Answer => query(job).answer;
  }
}
