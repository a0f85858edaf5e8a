import { commands, window, workspace, type ExtensionContext, type TextDocument } from 'vscode';
import { openLessonCommand, trustGrantedNotification } from '../../server/src/lsp/protocol';
import { registerConfigChanges } from './config-file';
import { registerCrashMarks } from './crash-marks';
import { registerDeliveryView } from './delivery-view';
import { isWorthAServer } from './documents';
import { registerFixes } from './fixes';
import { openExample, openLesson, openManual } from './lesson';
import { registerSchemaActions } from './schema-actions';
import { Server } from './server';
import { registerSnippets } from './snippets/register';
import { registerStatusItem } from './status-item';
import { registerTopicMap } from './topic-map/register';
import { registerWorkspaceCommands } from './workspace-commands';

export interface OncewiseApi {
  hasStartedServer(): boolean;
}

let activeServer: Server | undefined;

/** Starts nothing until a document that concerns Kafka is open, or the user asks for the view or a command. */
export function activate(context: ExtensionContext): OncewiseApi {
  const server = (activeServer = new Server(context));
  function consider(document: TextDocument): void {
    if (!server.running && isWorthAServer(document)) void server.start();
  }

  context.subscriptions.push(
    commands.registerCommand(openLessonCommand, (page?: unknown, anchor?: unknown, language?: unknown) =>
      openLesson(context.extensionUri, page, anchor, language),
    ),
    commands.registerCommand('oncewise.openManual', () => openManual(context.extensionUri)),
    commands.registerCommand('oncewise.openExample', () => openExample(context.extensionUri)),
    window.registerUriHandler({
      handleUri: ({ path, fragment }) => {
        const [page, language] = path.split('/').reverse();
        return openLesson(context.extensionUri, page, fragment, language);
      },
    }),
    ...registerConfigChanges(),
    ...registerSchemaActions(server),
    ...registerCrashMarks(server),
    ...registerDeliveryView(server),
    ...registerWorkspaceCommands(server),
    ...registerTopicMap(server, context.extensionUri),
    ...registerSnippets(server, context.extensionUri),
    ...registerStatusItem(server),
    registerFixes(server),
    workspace.onDidGrantWorkspaceTrust(async () => (await server.running)?.sendNotification(trustGrantedNotification)),
    workspace.onDidOpenTextDocument(consider),
    workspace.onDidChangeTextDocument(({ document }) => consider(document)),
  );
  workspace.textDocuments.forEach(consider);
  return { hasStartedServer: () => server.running !== undefined };
}

export async function deactivate(): Promise<void> {
  await (await activeServer?.running)?.stop();
}
