import { randomUUID } from 'node:crypto';
import { Uri, type Webview } from 'vscode';
import { styleOf, type Palette } from '../../../server/src/topics/picture/style';
import { legend } from '../../../server/src/topics/picture/svg';

const themePalette: Palette = {
  paper: 'var(--vscode-editor-background)',
  ink: 'var(--vscode-editor-foreground)',
  faint: 'var(--vscode-descriptionForeground)',
  line: 'var(--vscode-contrastBorder, var(--vscode-descriptionForeground))',
  topic: 'var(--vscode-oncewise-again)',
  loses: 'var(--vscode-oncewise-lost)',
  drops: 'var(--vscode-oncewise-mayLose)',
  keeps: 'var(--vscode-oncewise-safe)',
  unknown: 'var(--vscode-oncewise-unknown)',
  font: 'var(--vscode-font-family)',
};

/** It holds nothing from the workspace, and may load only its own script and style. */
export function pageOf(webview: Webview, dist: Uri): string {
  const nonce = randomUUID();
  const own = (name: string) => webview.asWebviewUri(Uri.joinPath(dist, name)).toString();
  return `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'">
  <title>Kafka topic map</title>
  <style nonce="${nonce}">${styleOf(themePalette)}</style>
  <link nonce="${nonce}" rel="stylesheet" href="${own('topic-map.css')}">
</head>
<body>
  <header>
    <input id="search" type="search" placeholder="Search (/)" aria-label="Search the map">
    <label><input id="losing" type="checkbox"> Only what can lose</label>
    <span id="status" role="status">Scanning the workspace…</span>
    <button id="zoom-out" aria-label="Zoom out" title="Zoom out (-)">−</button>
    <button id="zoom-in" aria-label="Zoom in" title="Zoom in (+)">+</button>
    <button id="fit" title="Show everything (0)">Fit</button>
    <button id="export">Export as SVG</button>
  </header>
  <main><svg class="topic-map" role="application" aria-label="Kafka topic map. Arrow keys move, Enter opens, Space traces."><g></g></svg></main>
  <footer>${legend}</footer>
  <div id="tooltip" role="tooltip" hidden></div>
  <script nonce="${nonce}" src="${own('topic-map.js')}"></script>
</body>
</html>`;
}
