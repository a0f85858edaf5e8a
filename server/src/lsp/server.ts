import { inspect } from 'node:util';
import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  CodeLensRefreshRequest,
  createConnection,
  DidChangeWatchedFilesNotification,
  TextDocuments,
  TextDocumentSyncKind,
  type ClientCapabilities,
  type Connection,
  type InitializeParams,
  type Position,
  type PublishDiagnosticsParams,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { version } from '../../../package.json';
import { Lesson } from '../lesson/lesson';
import { watchRepository } from '../workspace/git/watch-repository';
import { lessonFolder } from '../workspace/installation';
import { nameOf } from '../workspace/paths';
import { Answers } from './answers';
import { codeActionKinds } from './code-actions';
import { diagnosticsIn, DiagnosticsTracker } from './diagnostics';
import { LessonLinks } from './lesson-links';
import {
  crashMarksNotification,
  deliveryTreeNotification,
  trustGrantedNotification,
  walkThroughRequest,
  type InitializationOptions,
} from './protocol';
import { answerSchemaRequests, registerSchemaFeatures, schemaCapabilities } from './schema-requests';
import { Session } from './session';
import type { Snapshot } from './snapshot';
import { answerSurveyRequests } from './survey/requests';
import { Surveyor } from './survey/surveyor';
import type { DiskNews } from './threads/messages';
import { Thread, type ThreadHost } from './threads/thread';
import { pathOfUri } from './uris';
import { WalkThrough } from './walk-through';

const capabilities: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  codeLensProvider: {},
  codeActionProvider: { codeActionKinds },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

const pathsOf = (items: readonly { readonly uri: string }[]): string[] =>
  items.flatMap(({ uri }) => pathOfUri(uri) ?? []);

/**
 * Connects the protocol's messages to a session. Nothing is analysed on the server's own thread, so it can always answer.
 * Three others do that, and none waits for another: for the open documents, for fixes on trial, and for the workspace.
 */
class Server {
  private readonly documents = new TextDocuments(TextDocument);
  private readonly diagnostics = new DiagnosticsTracker();
  private readonly client: ClientCapabilities;
  private options: InitializationOptions;
  private readonly links: LessonLinks;
  private readonly threads: Readonly<Record<'documents' | 'trials' | 'survey', Thread>>;
  private readonly session: Session;
  private readonly surveyor: Surveyor;
  private readonly walk = new WalkThrough();
  private readonly repositories = new Set<string>();
  private ownDiagnostics: readonly PublishDiagnosticsParams[] = [];
  private folders: readonly string[];

  constructor(
    private readonly connection: Connection,
    params: InitializeParams,
  ) {
    this.options = (params.initializationOptions ?? {}) as InitializationOptions;
    this.client = params.capabilities;
    this.links = new LessonLinks(new Lesson(lessonFolder), this.options);
    this.folders = pathsOf(params.workspaceFolders ?? (params.rootUri ? [{ uri: params.rootUri }] : []));
    const host: ThreadHost = {
      state: () => ({
        folders: this.folders,
        watchedFolders: this.canWatch ? this.folders : [],
        documents: this.session.documents,
        options: this.options,
      }),
      usesRepository: (root) => this.followRepository(root),
      failed: this.log,
    };
    this.threads = { documents: new Thread(host), trials: new Thread(host), survey: new Thread(host) };
    this.threads.documents.start();
    this.session = new Session(this.threads.documents, {
      walkedFile: () => this.walk.file,
      analysed: (snapshot) => this.publish(snapshot),
      failed: this.log,
    });
    this.surveyor = new Surveyor(this.threads.survey, {
      surveyed: ({ tree }) => {
        connection.sendNotification(deliveryTreeNotification, tree).catch(this.log);
        this.publishDiagnostics();
      },
      failed: this.log,
    });
    this.followDocuments();
    this.answerRequests();
    connection.onNotification(trustGrantedNotification, () => {
      this.options = { ...this.options, isUntrusted: false };
      this.invalidate();
    });
    connection.onInitialized(() => {
      this.followDisk();
      this.surveyor.invalidate();
      registerSchemaFeatures(connection, this.client).catch(this.log);
    });
  }

  private readonly log = (error: unknown): void => this.connection.console.error(inspect(error));

  private get canWatch(): boolean {
    return this.client.workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
  }

  private invalidate(news: Partial<DiskNews> = {}): void {
    for (const thread of Object.values(this.threads)) thread.note(news);
    this.session.invalidate(news.paths);
    this.surveyor.invalidate();
  }

  /** A checkout or a pull changes files too, and only those in watched folders are reported. */
  private followRepository(root: string): void {
    if (this.repositories.has(root)) return;
    this.repositories.add(root);
    watchRepository(root, () => this.invalidate({ isStale: true })).catch(this.log);
  }

  private followDocuments(): void {
    const { documents, session, surveyor } = this;
    documents.onDidChangeContent(({ document }) => session.update(document) && surveyor.invalidate());
    documents.onDidClose(({ document }) => session.close(document) && surveyor.invalidate());
    documents.onDidSave(() => this.invalidate({ wasSaved: true }));
    documents.listen(this.connection);
  }

  private followDisk(): void {
    const { connection } = this;
    connection.onDidChangeWatchedFiles(({ changes }) => {
      const paths = pathsOf(changes);
      this.invalidate({ paths: new Set(paths), isStale: paths.some((path) => nameOf(path) === '.git') });
    });
    if (this.canWatch) {
      // Every name, since moving or deleting a folder is reported for the folder alone.
      const watchers = [{ globPattern: '**/*' }];
      connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(this.log);
    }
    if (!this.client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      this.folders = [...this.folders.filter((folder) => !pathsOf(removed).includes(folder)), ...pathsOf(added)];
      this.invalidate();
    });
  }

  private answerRequests(): void {
    const { connection, session } = this;
    const answers = new Answers(this.documents, session, this.threads, this.links, this.options);
    connection.onCodeLens((params) => answers.lenses(params));
    connection.onHover((params) => answers.hover(params));
    connection.onCodeAction((params, token) => answers.codeActions(params, token));
    connection.onRequest(walkThroughRequest, async ({ uri, position }: { uri: string; position: Position }) => {
      const file = session.fileOf(uri);
      if (file === undefined) return false;
      const snapshot = await session.current();
      const isConsumer = this.walk.toggle(snapshot.spanOf(file, { start: position, end: position }), snapshot);
      if (isConsumer) session.invalidate();
      this.publishMarks(await session.current());
      return isConsumer;
    });
    answerSurveyRequests(connection, this.surveyor, () => this.publishDiagnostics());
    answerSchemaRequests(connection, answers.aboutSchema);
  }

  private publishDiagnostics(): void {
    for (const update of this.diagnostics.updatesFor(this.ownDiagnostics, this.surveyor.diagnostics)) {
      this.connection.sendDiagnostics(update).catch(this.log);
    }
  }

  private publishMarks(snapshot: Snapshot): void {
    const marks = this.walk.marksIn(snapshot);
    if (marks) this.connection.sendNotification(crashMarksNotification, { marks }).catch(this.log);
  }

  private publish(snapshot: Snapshot): void {
    this.ownDiagnostics = diagnosticsIn(snapshot, this.links);
    this.publishDiagnostics();
    this.publishMarks(snapshot);
    if (snapshot.analysis.findings.some(({ fixes }) => fixes.length > 0)) this.threads.trials.start();
    // An edit in one file can change the verdict in another, which the editor has no reason to ask for again.
    if (this.client.workspace?.codeLens?.refreshSupport) {
      this.connection.sendRequest(CodeLensRefreshRequest.type).catch(this.log);
    }
  }
}

export function serve(): void {
  const connection = createConnection(process.stdin, process.stdout);
  connection.onInitialize((params) => {
    new Server(connection, params);
    return {
      capabilities: { ...capabilities, ...schemaCapabilities(params.capabilities) },
      serverInfo: { name: 'Oncewise', version },
    };
  });
  connection.listen();
}
