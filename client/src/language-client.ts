import { env, workspace, type ExtensionContext, type TextDocument } from 'vscode';
import { LanguageClient, RevealOutputChannelOn, TransportKind } from 'vscode-languageclient/node';
import { openLessonCommand, type InitializationOptions } from '../../server/src/lsp/protocol';
import { isRelevant } from './documents';

const ifRelevant = async (document: TextDocument, send: (document: TextDocument) => Promise<void>): Promise<void> => {
  if (isRelevant(document)) await send(document);
};

export function createLanguageClient(context: ExtensionContext): LanguageClient {
  return new LanguageClient(
    'oncewise',
    'Oncewise',
    { module: context.asAbsolutePath('dist/cli.js'), args: ['lsp'], transport: TransportKind.stdio },
    {
      // A selector cannot call `isRelevant`, so it takes everything and the middleware narrows it.
      documentSelector: [{ scheme: 'file' }, { scheme: 'untitled' }],
      middleware: {
        didOpen: ifRelevant,
        didSave: ifRelevant,
        didClose: ifRelevant,
        didChange: (event, send) => ifRelevant(event.document, () => send(event)),
      },
      // A function, so that a restarted server learns of trust that was granted meanwhile.
      initializationOptions: () =>
        ({
          isUntrusted: !workspace.isTrusted,
          offersSchemaActions: true,
          changesConfig: true,
          walksThrough: true,
          guardsFixes: true,
          opensLesson: true,
          lessonUri: `${env.uriScheme}://${context.extension.id}`,
          hoverShowsDiagnostics: true,
        }) satisfies InitializationOptions,
      markdown: { isTrusted: { enabledCommands: [openLessonCommand] } },
      revealOutputChannelOn: RevealOutputChannelOn.Never,
    },
  );
}
