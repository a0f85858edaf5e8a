import { Range, Uri, ViewColumn, window, workspace, type WebviewPanel } from 'vscode';
import { topicMapRequest, type TopicMap } from '../../../server/src/lsp/protocol';
import { onlyLosing } from '../../../server/src/topics/picture/graph';
import { Layouts } from '../../../server/src/topics/picture/layouts';
import { svgOf } from '../../../server/src/topics/picture/svg';
import { causeOf } from '../../../server/src/workspace/disk';
import { layoutWorkerFile } from '../../../server/src/workspace/installation';
import type { Server } from '../server';
import type { FromPage, Picture, ToPage } from './messages';
import { pageOf } from './page';

/** Keeps one panel's picture up to date, and does what its page asks for. */
export class MapPanel {
  private readonly layouts = new Layouts(layoutWorkerFile);
  private picture: Picture | undefined;
  private locations: TopicMap['locations'] = {};
  /** Undefined until the page has said. */
  private isOnlyLosing: boolean | undefined;
  private isOutdated = false;
  private isDrawing = false;
  private isClosed = false;

  constructor(
    readonly panel: WebviewPanel,
    private readonly server: Server,
    extension: Uri,
  ) {
    const { webview } = panel;
    const dist = Uri.joinPath(extension, 'dist');
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
    webview.html = pageOf(webview, dist);
    webview.onDidReceiveMessage((message: FromPage) => this.answer(message));
    // A hidden page is dropped, and asks for its picture when it comes back.
    const listener = server.onDidScan(() => panel.visible && this.redraw());
    panel.onDidDispose(() => {
      this.isClosed = true;
      listener.dispose();
    });
  }

  private answer(message: FromPage): Promise<void> {
    if (message.kind === 'open') return this.open(message.id);
    if (message.kind === 'export') return this.export();
    this.isOnlyLosing = message.isOnlyLosing;
    return this.redraw();
  }

  /** One at a time, so that a burst of edits costs one more layout and not one each. */
  private async redraw(): Promise<void> {
    this.isOutdated = true;
    if (this.isDrawing) return;
    this.isDrawing = true;
    while (this.isOutdated && !this.isClosed && this.isOnlyLosing !== undefined) {
      this.isOutdated = false;
      const message = await this.draw(this.isOnlyLosing).catch((error: unknown) => ({ failure: causeOf(error) }));
      if (!this.isClosed) void this.panel.webview.postMessage(message);
    }
    this.isDrawing = false;
  }

  private async draw(isOnlyLosing: boolean): Promise<ToPage> {
    const map = await (await this.server.start()).sendRequest<TopicMap>(topicMapRequest, {});
    const graph = isOnlyLosing ? onlyLosing(map.graph) : map.graph;
    this.picture = { graph, isOnlyLosing, layout: await this.layouts.of(graph) };
    this.locations = map.locations;
    return { picture: this.picture };
  }

  /** Beside the map, so that an edit there can be watched. */
  private async open(id: string): Promise<void> {
    const location = this.locations[id];
    if (!location) return;
    const { line, character } = location.range.start;
    const other = window.tabGroups.all.find(({ viewColumn }) => viewColumn !== this.panel.viewColumn);
    await window.showTextDocument(Uri.parse(location.uri), {
      selection: new Range(line, character, line, character),
      viewColumn: other?.viewColumn ?? ViewColumn.Beside,
    });
  }

  private async export(): Promise<void> {
    const { picture } = this;
    const folder = workspace.workspaceFolders?.[0]?.uri;
    const options = { defaultUri: folder && Uri.joinPath(folder, 'topic-map.svg'), filters: { SVG: ['svg'] } };
    const file = picture && (await window.showSaveDialog(options));
    if (!file) return;
    await workspace.fs
      .writeFile(file, Buffer.from(svgOf(picture.graph, picture.layout)))
      .then(undefined, (error: unknown) =>
        window.showErrorMessage(`Could not write ${file.fsPath}: ${causeOf(error)}`),
      );
  }
}
