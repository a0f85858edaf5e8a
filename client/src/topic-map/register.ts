import { commands, ViewColumn, window, type Disposable, type Uri, type WebviewPanel } from 'vscode';
import type { Server } from '../server';
import { MapPanel } from './panel';

const viewType = 'oncewise.topicMap';

/** There is one map, and it comes back after a reload. */
export function registerTopicMap(server: Server, extension: Uri): Disposable[] {
  let current: MapPanel | undefined;

  function adopt(panel: WebviewPanel): void {
    // A tab from before a reload wakes only when it is shown, by which time there may be a newer one.
    current?.panel.dispose();
    current = new MapPanel(panel, server, extension);
    panel.onDidDispose(() => (current = undefined));
  }

  function show(): void {
    if (current) current.panel.reveal();
    else adopt(window.createWebviewPanel(viewType, 'Kafka Topic Map', ViewColumn.Active));
  }

  return [
    commands.registerCommand('oncewise.showMap', show),
    window.registerWebviewPanelSerializer(viewType, {
      deserializeWebviewPanel: (panel) => Promise.resolve(adopt(panel)),
    }),
  ];
}
