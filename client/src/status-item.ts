import { StatusBarAlignment, window, type Disposable } from 'vscode';
import type { Counts } from '../../server/src/lsp/protocol';
import { viewId } from './delivery-view';
import type { Server } from './server';

function summaryOf({ consumers, canLose, unknown, notRead }: Counts): string {
  const counts = { 'can lose': canLose, unknown, 'not read': notRead };
  const parts = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : []));
  return parts.join(' · ') || `${consumers} ${consumers === 1 ? 'consumer' : 'consumers'}`;
}

/** The workspace's counts in the status bar, once a scan has found something to count. A click opens the view. */
export function registerStatusItem(server: Server): Disposable[] {
  const item = window.createStatusBarItem('oncewise.counts', StatusBarAlignment.Left);
  item.name = 'Kafka Delivery';
  item.command = `${viewId}.focus`;
  const listener = server.onDidScan(({ counts }) => {
    const { consumers, canLose, unknown, notRead } = counts;
    item.text = `$(layers) Kafka: ${summaryOf(counts)}`;
    item.tooltip = `Consumers: ${consumers}\nCan lose records: ${canLose}\nUnknown: ${unknown}\nFiles and consumers not read: ${notRead}`;
    item.accessibilityInformation = { label: `Kafka: ${summaryOf(counts)}`, role: 'button' };
    if (consumers + notRead > 0) item.show();
    else item.hide();
  });
  return [item, listener];
}
