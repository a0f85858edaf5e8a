import { commands, ProgressLocation, window, type Disposable } from 'vscode';
import {
  checkWorkspaceRequest,
  scanProgressNotification,
  type CheckResult,
  type ScanProgress,
} from '../../server/src/lsp/protocol';
import type { Server } from './server';

/** Sends a request that waits for a scan. Undefined if the user cancels. */
function scanFor<Result>(server: Server, request: string, title: string): Thenable<Result | undefined> {
  return window.withProgress(
    { location: ProgressLocation.Notification, title, cancellable: true },
    async (progress, token) => {
      const client = await server.start();
      let shown = 0;
      const listener = client.onNotification(scanProgressNotification, ({ done, total }: ScanProgress) => {
        const percent = Math.max(shown, (100 * done) / total);
        progress.report({ message: `application ${done + 1} of ${total}`, increment: percent - shown });
        shown = percent;
      });
      try {
        return await client.sendRequest<Result>(request, {}, token);
      } catch (error) {
        if (token.isCancellationRequested) return undefined;
        throw error;
      } finally {
        listener.dispose();
      }
    },
  );
}

export function registerWorkspaceCommands(server: Server): Disposable[] {
  async function check(): Promise<CheckResult | undefined> {
    const result = await scanFor<CheckResult>(server, checkWorkspaceRequest, 'Checking the workspace');
    if (result) void window.showInformationMessage(result.summary);
    if (result?.hasFindings) await commands.executeCommand('workbench.actions.view.problems');
    return result;
  }

  return [commands.registerCommand('oncewise.checkWorkspace', check)];
}
