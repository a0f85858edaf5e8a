import { SyntaxChecker } from '../../frontends/syntax-faults';
import { textsAfter, type EditedTexts } from '../../report/edits';
import type { Fix } from '../../report/finding';
import { Drafts } from '../../workspace/drafts';
import type { Sources } from '../../workspace/sources';
import type { Workspace } from '../../workspace/workspace';
import { Analyser, type AnalyserOptions } from '../analyser';
import type { Analysis } from '../results';
import { objectionTo, type Outcome, type Subject } from './objections';

/** A fix is tried in memory before it is offered in the editor or applied in bulk. A plain check tries none. */

/** Analyses some files as if the `edited` ones had those texts. */
export type AnalyseEdited<Result extends Outcome> = (files: readonly string[], edited: EditedTexts) => Promise<Result>;

/** The files whose analysis shows what these fixes do. */
export const filesConcerned = ({ at, consumers }: Subject, fixes: readonly Fix[]): string[] => [
  ...new Set([at, ...consumers, ...fixes.flatMap(({ edits }) => edits)].map(({ file }) => file)),
];

export class Trial<Result extends Outcome = Analysis> {
  private readonly syntax: SyntaxChecker;

  constructor(
    private readonly texts: Pick<Sources, 'read'>,
    readonly analyse: AnalyseEdited<Result>,
    locateWasm: AnalyserOptions['locateWasm'],
  ) {
    this.syntax = new SyntaxChecker(locateWasm);
  }

  /** It has an analyser of its own, so that it never disturbs what the editor's one keeps. */
  static in(workspace: Workspace, options: AnalyserOptions): Trial {
    const drafts = new Drafts(workspace);
    const analyser = new Analyser(drafts, options);
    let last: Promise<unknown> = Promise.resolve();
    // There is one set of drafts, so analyses take turns.
    const analyse: AnalyseEdited<Analysis> = (files, edited) => {
      const next = last.then(() => {
        drafts.edited = edited;
        return analyser.analyse(files);
      });
      last = next.catch(() => undefined);
      return next;
    };
    return new Trial(workspace.texts, analyse, options.locateWasm);
  }

  read(file: string, edited: EditedTexts): string {
    return edited.get(file) ?? this.texts.read(file) ?? '';
  }

  /** Tries each of a subject's fixes on its own, on top of the `edited` texts, for as long as the caller reads on. */
  async *of(
    subject: Subject,
    fixes: readonly Fix[],
    edited: EditedTexts = new Map(),
  ): AsyncGenerator<{ fix: Fix; texts: EditedTexts; objection: string | undefined }> {
    const files = filesConcerned(subject, fixes);
    let before: Outcome | undefined;
    for (const fix of fixes) {
      const texts = textsAfter(fix.edits, (file) => this.read(file, edited));
      let objection = await this.objectionToSyntax(texts, edited);
      if (objection === undefined) {
        before ??= await this.analyse(files, edited);
        objection = objectionTo(fix, subject, before, await this.analyse(files, new Map([...edited, ...texts])));
      }
      yield { fix, texts, objection };
    }
  }

  /** Those of the fixes that pass. */
  async proven(subject: Subject, fixes: readonly Fix[]): Promise<Fix[]> {
    const passed: Fix[] = [];
    for await (const { fix, objection } of this.of(subject, fixes)) if (objection === undefined) passed.push(fix);
    return passed;
  }

  private async objectionToSyntax(texts: EditedTexts, edited: EditedTexts): Promise<string | undefined> {
    for (const [file, text] of texts) {
      const before = await this.syntax.faultsOf(file, this.read(file, edited));
      const after = await this.syntax.faultsOf(file, text);
      if (after.errors > before.errors) return 'the result does not parse';
      if (after.deadStatements > before.deadStatements) return 'it makes dead code';
    }
    return undefined;
  }
}
