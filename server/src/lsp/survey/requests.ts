import { LSPErrorCodes, ResponseError, type CancellationToken, type Connection } from 'vscode-languageserver';
import { checkWorkspaceRequest, scanProgressNotification, topicMapRequest, type CheckResult } from '../protocol';
import type { Survey } from './survey';
import type { Surveyor } from './surveyor';

export function answerSurveyRequests(connection: Connection, surveyor: Surveyor, publishDiagnostics: () => void): void {
  async function surveyFor(token: CancellationToken): Promise<Survey> {
    const cancellation = token.onCancellationRequested(() => surveyor.cancel());
    surveyor.thread.onProgress = (progress) => void connection.sendNotification(scanProgressNotification, progress);
    try {
      const survey = token.isCancellationRequested ? undefined : await surveyor.current();
      if (survey && !token.isCancellationRequested) return survey;
      throw new ResponseError(LSPErrorCodes.RequestCancelled, 'The scan was cancelled.');
    } finally {
      cancellation.dispose();
      surveyor.thread.onProgress = undefined;
    }
  }

  connection.onRequest(topicMapRequest, async (_: object, token: CancellationToken) => (await surveyFor(token)).map);
  connection.onRequest(checkWorkspaceRequest, async (_: object, token: CancellationToken): Promise<CheckResult> => {
    surveyor.thread.note({ isStale: true });
    surveyor.invalidate();
    const { summary, hasFindings } = await surveyFor(token);
    surveyor.showsEveryFile = true;
    publishDiagnostics();
    return { summary, hasFindings };
  });
}
