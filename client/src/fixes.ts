import { commands, Uri, window, workspace, type Disposable } from 'vscode';
import { fingerprintOf } from '../../server/src/lsp/fingerprint';
import { applyFixCommand, type GuardedFix } from '../../server/src/lsp/protocol';
import type { Server } from './server';
import { tick } from './tour';

/** The language client drops the versions in a code action's edit, so a fix is a command that checks the texts itself. */
export function registerFixes(server: Server): Disposable {
  return commands.registerCommand(applyFixCommand, async ({ edit, fingerprints }: GuardedFix): Promise<boolean> => {
    const converted = await (await server.start()).protocol2CodeConverter.asWorkspaceEdit(edit);
    const expected = Object.entries(fingerprints);
    const documents = await Promise.all(expected.map(([uri]) => workspace.openTextDocument(Uri.parse(uri))));
    // Nothing is awaited from here to the edit, which the editor refuses if it has newer text than this.
    const isCurrent = documents.every((document, index) => fingerprintOf(document.getText()) === expected[index]?.[1]);
    const isApplied = isCurrent && (await workspace.applyEdit(converted));
    if (isApplied) await tick('hasFixed');
    else void window.showWarningMessage('The code has changed since this fix was offered. Ask for it again.');
    return isApplied;
  });
}
