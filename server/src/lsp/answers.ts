import type {
  CancellationToken,
  CodeAction,
  CodeActionParams,
  CodeLens,
  CodeLensParams,
  Hover,
  HoverParams,
  TextDocuments,
} from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { asksToFixAll, codeActionsAt, filesEditedFrom } from './code-actions';
import type { Prover } from './fix-all-action';
import { hoverAt } from './hovers';
import { lensesIn } from './lenses';
import type { LessonLinks } from './lesson-links';
import type { InitializationOptions } from './protocol';
import type { SchemaAnswer } from './schema-answers';
import type { AskAboutSchema } from './schema-requests';
import type { Session } from './session';
import type { Thread } from './threads/thread';

/** Answers the requests about one document, and decides for each whether it has to wait for an analysis. */
export class Answers {
  private readonly prover: Prover = {
    proven: (subject, fixes) => this.threads.trials.run('prove', { subject, fixes }),
    fixAll: (file) => this.threads.trials.run('fixAll', file),
  };

  constructor(
    private readonly documents: Pick<TextDocuments<TextDocument>, 'get'>,
    private readonly session: Session,
    private readonly threads: Readonly<Record<'documents' | 'trials', Pick<Thread, 'run' | 'isBusy'>>>,
    private readonly links: LessonLinks,
    private readonly options: InitializationOptions,
  ) {}

  /** It waits, since the editor shows the old lenses meanwhile. */
  async lenses({ textDocument: { uri } }: CodeLensParams): Promise<CodeLens[] | null> {
    const file = this.session.fileOf(uri);
    if (file === undefined) return null;
    const snapshot = await this.session.current();
    if (snapshot.data.schemaFiles.has(file)) return this.aboutSchema('lenses', uri);
    return lensesIn(file, snapshot, this.links, this.options.walksThrough);
  }

  /** It does not wait, and says so if it is from before an edit. */
  async hover({ textDocument: { uri }, position }: HoverParams): Promise<Hover | null> {
    const { session, threads } = this;
    const [file, document] = [session.fileOf(uri), this.documents.get(uri)];
    if (file === undefined || !document) return null;
    const snapshot = await session.recent(file);
    const point = snapshot.formerSpanOf(file, document, { start: position, end: position });
    if (!point) return null;
    const isOutdated = session.isBehindTyping;
    const question = { topic: 'hover', file, position } as const;
    const schemaParts = (
      !snapshot.data.schemaFiles.has(file)
        ? null
        : threads.documents.isBusy || session.hasChanged(file)
          ? await threads.trials.run('aboutSchemaAlone', question)
          : await threads.documents.run('aboutSchema', question)
    ) as SchemaAnswer<'hover'>;
    const omitsMessages = this.options.hoverShowsDiagnostics;
    return hoverAt(point, snapshot, this.links, { omitsMessages, schemaParts: schemaParts ?? [], isOutdated });
  }

  /** An edit has to fit its text, so it waits only where a file that it would edit has itself changed. */
  async codeActions(params: CodeActionParams, token: CancellationToken): Promise<CodeAction[] | null> {
    const { textDocument, range, context } = params;
    const { session, links, prover, options } = this;
    const [file, document] = [session.fileOf(textDocument.uri), this.documents.get(textDocument.uri)];
    if (file === undefined || !document) return null;
    let snapshot = await (asksToFixAll(context.only) ? session.current() : session.recent(file));
    if (!asksToFixAll(context.only)) {
      const selection = snapshot.formerSpanOf(file, document, range);
      const edited = selection ? filesEditedFrom(selection, snapshot) : [];
      if (edited.length === 0) return [];
      const concerned = [...edited, ...snapshot.data.configFiles.values()];
      if (concerned.some((each) => session.hasChanged(each))) snapshot = await session.current();
    }
    // The editor asks at every move of the cursor, and takes back what it no longer needs.
    if (token.isCancellationRequested) return null;
    const { configFiles } = snapshot.data;
    return codeActionsAt(snapshot.spanOf(file, range), snapshot, {
      config: { configFileOf: (each) => configFiles.get(each) ?? '', changesConfig: options.changesConfig },
      only: context.only,
      links,
      prover,
      guardsFixes: options.guardsFixes,
    });
  }

  readonly aboutSchema: AskAboutSchema = async (topic, uri, position) => {
    const file = this.session.fileOf(uri);
    if (file === undefined || !(await this.session.current()).data.schemaFiles.has(file)) return null;
    return (await this.threads.documents.run('aboutSchema', { topic, file, position })) as SchemaAnswer<typeof topic>;
  };
}
