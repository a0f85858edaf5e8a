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
import { Analyser } from '../analysis/analyser';
import { Trial } from '../analysis/fixing/trial';
import { Lesson } from '../lesson/lesson';
import { configFileName } from '../workspace/file-kinds';
import { Baselines } from '../workspace/git/baselines';
import { watchRepository } from '../workspace/git/watch-repository';
import { lessonFolder, locateWasm } from '../workspace/installation';
import { childOf, folderOf, isWithin, nameOf } from '../workspace/paths';
import { Workspace } from '../workspace/workspace';
import { codeActionKinds, codeActionsAt } from './code-actions';
import { diagnosticsIn, DiagnosticsTracker } from './diagnostics';
import { hoverAt } from './hovers';
import { lensesIn } from './lenses';
import { LessonLinks } from './lesson-links';
import {
  crashMarksNotification,
  deliveryTreeNotification,
  trustGrantedNotification,
  walkThroughRequest,
  type InitializationOptions,
} from './protocol';
import { schemaLens } from './schema-presentation';
import { answerSchemaRequests, registerSchemaFeatures, schemaCapabilities } from './schema-requests';
import { Session } from './session';
import type { Snapshot } from './snapshot';
import { answerSurveyRequests } from './survey/requests';
import { Surveyor } from './survey/surveyor';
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

/** Connects the protocol's messages to a session. */
class Server {
  private readonly documents = new TextDocuments(TextDocument);
  private readonly diagnostics = new DiagnosticsTracker();
  private readonly client: ClientCapabilities;
  private options: InitializationOptions;
  private readonly links: LessonLinks;
  private readonly workspace: Workspace;
  private readonly baselines: Baselines;
  private readonly analyser: Analyser;
  private readonly trial: Trial;
  private readonly session: Session;
  private readonly surveyor: Surveyor;
  private readonly walk = new WalkThrough();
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
    this.workspace = new Workspace(this.folders);
    this.workspace.mayRunGit = !this.options.isUntrusted;
    this.baselines = new Baselines({
      isTrusted: !this.options.isUntrusted,
      onRepository: (root) => watchRepository(root, () => this.refreshBaselines()).catch(this.log),
    });
    this.analyser = new Analyser(this.workspace, { locateWasm, baselines: this.baselines });
    this.trial = Trial.in(this.workspace, { locateWasm, baselines: this.baselines });
    const analyse = (files: readonly string[]) =>
      this.analyser.analyse(files, { walksThrough: this.walk.isIn, isForEditor: true });
    const events = { analysed: (snapshot: Snapshot) => this.publish(snapshot), failed: this.log };
    this.session = new Session(this.workspace, analyse, events);
    this.surveyor = new Surveyor({
      state: () => ({
        folders: this.folders,
        watchedFolders: this.watchedFolders,
        texts: this.workspace.texts.inTheEditor(),
        options: this.options,
      }),
      surveyed: ({ tree }) => {
        connection.sendNotification(deliveryTreeNotification, tree).catch(this.log);
        this.publishDiagnostics();
      },
      failed: this.log,
    });
    this.followDocuments();
    this.answerRequests();
    connection.onNotification(trustGrantedNotification, () => {
      this.baselines.trust();
      this.workspace.mayRunGit = true;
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

  private get watchedFolders(): readonly string[] {
    return this.canWatch ? this.folders : [];
  }

  private invalidate(): void {
    this.session.invalidate();
    this.surveyor.invalidate();
  }

  /** A checkout or a pull changes files too, and only those in watched folders are reported. */
  private refreshBaselines(): void {
    this.baselines.refresh();
    this.workspace.forgetUnwatched(this.watchedFolders);
    this.surveyor.noteStaleness();
    this.invalidate();
  }

  private followDocuments(): void {
    const { documents, session, surveyor } = this;
    documents.onDidChangeContent(({ document }) => session.update(document) && surveyor.invalidate());
    documents.onDidClose(({ document }) => session.close(document) && surveyor.invalidate());
    documents.onDidSave(() => {
      // Nothing reports a change outside the watched folders, so a save is the moment to look again.
      if (!this.workspace.forgetUnwatched(this.watchedFolders)) return;
      surveyor.noteStaleness();
      this.invalidate();
    });
    documents.listen(this.connection);
  }

  private followDisk(): void {
    const { connection, workspace, session } = this;
    connection.onDidChangeWatchedFiles(({ changes }) => {
      const paths = pathsOf(changes);
      if (paths.some((path) => nameOf(path) === '.git')) this.refreshBaselines();
      this.surveyor.noteChanges(paths);
      if (paths.filter((path) => workspace.noteChange(path)).length > 0) session.invalidate();
    });
    if (this.canWatch) {
      // Every name, since moving or deleting a folder is reported for the folder alone.
      const watchers = [{ globPattern: '**/*' }];
      connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(this.log);
    }
    if (!this.client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      this.folders = [...this.folders.filter((folder) => !pathsOf(removed).includes(folder)), ...pathsOf(added)];
      workspace.setWorkingFolders(this.folders);
      this.invalidate();
    });
  }

  private answerRequests(): void {
    const { connection, links } = this;
    const withMessages = !this.options.hoverShowsDiagnostics;
    connection.onCodeLens(({ textDocument }) =>
      this.answer(textDocument.uri, (file, snapshot) => {
        const schemas = snapshot.schemasIn(file);
        return schemas.length > 0
          ? schemas.map((schema) => schemaLens(schema, snapshot, this.options.offersSchemaActions === true))
          : lensesIn(file, snapshot, links, this.options.walksThrough);
      }),
    );
    connection.onHover(({ textDocument, position }) =>
      this.answer(textDocument.uri, (file, snapshot) =>
        hoverAt(snapshot.spanOf(file, { start: position, end: position }), snapshot, links, withMessages),
      ),
    );
    connection.onCodeAction(({ textDocument, range, context }) =>
      this.answer(textDocument.uri, (file, snapshot) =>
        codeActionsAt(snapshot.spanOf(file, range), snapshot, {
          config: { configFileOf: this.configFileOf, changesConfig: this.options.changesConfig },
          only: context.only,
          links,
          trial: this.trial,
          guardsFixes: this.options.guardsFixes,
        }),
      ),
    );
    connection.onRequest(walkThroughRequest, async ({ uri, position }: { uri: string; position: Position }) => {
      const isConsumer = await this.answer(uri, (file, snapshot) =>
        this.walk.toggle(snapshot.spanOf(file, { start: position, end: position }), snapshot),
      );
      if (isConsumer) this.session.invalidate();
      await this.session.current();
      return isConsumer === true;
    });
    answerSurveyRequests(connection, this.surveyor, () => this.publishDiagnostics());
    answerSchemaRequests(connection, {
      schemaAt: (uri) =>
        this.answer(uri, (file, snapshot) => {
          const report = snapshot.schemaOf(file);
          return report && { report, snapshot };
        }),
      configFileOf: this.configFileOf,
    });
  }

  private readonly configFileOf = (file: string): string =>
    this.analyser.configFileOf(file) ??
    childOf(this.folders.find((folder) => isWithin(folder, file)) ?? folderOf(file), configFileName);

  private async answer<Result>(
    uri: string,
    from: (file: string, snapshot: Snapshot) => Result | Promise<Result>,
  ): Promise<Result | null> {
    if (!this.documents.get(uri)) return null;
    const snapshot = await this.session.current();
    const file = snapshot.fileOf(uri);
    return file === undefined ? null : from(file, snapshot);
  }

  private publishDiagnostics(): void {
    for (const update of this.diagnostics.updatesFor(this.ownDiagnostics, this.surveyor.diagnostics)) {
      this.connection.sendDiagnostics(update).catch(this.log);
    }
  }

  private publish(snapshot: Snapshot): void {
    this.ownDiagnostics = diagnosticsIn(snapshot, this.links);
    this.publishDiagnostics();
    const marks = this.walk.marksIn(snapshot);
    if (marks) this.connection.sendNotification(crashMarksNotification, { marks }).catch(this.log);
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
