import {
  commands,
  EventEmitter,
  Range,
  ThemeColor,
  ThemeIcon,
  TreeItemCollapsibleState,
  Uri,
  window,
  type Disposable,
  type TreeItem,
} from 'vscode';
import type { DeliveryNode, NodeIcon } from '../../server/src/lsp/protocol';
import { readBuildFiles } from './build-files';
import type { Server } from './server';

export const viewId = 'oncewise.delivery';

/** Each state has a shape of its own, so that colour is never the only sign. */
const icons: Record<NodeIcon, readonly [id: string, colour?: string]> = {
  topic: ['layers'],
  losingTopic: ['layers-dot', 'oncewise.lost'],
  compaction: ['fold'],
  producer: ['send'],
  schema: ['symbol-namespace', 'icon.foreground'],
  keeps: ['pass', 'oncewise.safe'],
  drops: ['warning', 'oncewise.mayLose'],
  loses: ['error', 'oncewise.lost'],
  unknown: ['question', 'oncewise.unknown'],
  seen: ['check', 'oncewise.safe'],
  unseen: ['circle-large-outline', 'descriptionForeground'],
};

/** With more topics than this, they start folded. */
const FEW_TOPICS = 8;

/** So that the view is there before any file is open. */
const dependsOnKafka = async (): Promise<boolean> =>
  (await readBuildFiles()).some(({ text }) => /kafka|sarama|franz-go/i.test(text));

interface Row {
  readonly node: DeliveryNode;
  /** Stays the same from scan to scan, so that what the user has unfolded stays so. */
  readonly id: string;
  readonly isOpen: boolean;
}

function rowsOf(nodes: readonly DeliveryNode[], parent: string, isOpen: boolean): Row[] {
  return nodes.map((node, index) => {
    const namesakes = nodes.slice(0, index).filter(({ label }) => label === node.label).length;
    return { node, id: `${parent}/${node.label}#${namesakes}`, isOpen };
  });
}

function itemOf({ node: { label, description, tooltip, icon, location, children }, id, isOpen }: Row): TreeItem {
  const [shape, colour] = icons[icon];
  const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
  const { line = 0, character = 0 } = location?.range.start ?? {};
  const selection = new Range(line, character, line, character);
  return {
    id,
    label,
    description,
    tooltip,
    iconPath: new ThemeIcon(shape, colour === undefined ? undefined : new ThemeColor(colour)),
    collapsibleState: children?.length ? (isOpen ? Expanded : Collapsed) : None,
    accessibilityInformation: { label: `${label}, ${description}` },
    command: location && { title: 'Open', command: 'vscode.open', arguments: [Uri.parse(location.uri), { selection }] },
  };
}

/** The Kafka Delivery view in the Explorer. Unfolding it starts the server. */
export function registerDeliveryView(server: Server): Disposable[] {
  const changed = new EventEmitter<void>();
  let roots: readonly DeliveryNode[] | undefined;
  let announce: () => void;
  const firstScan = new Promise<void>((resolve) => (announce = resolve));
  const reveal = (isShown: boolean) => commands.executeCommand('setContext', 'oncewise.hasKafka', isShown);
  const isDependency = dependsOnKafka();
  void isDependency.then((found) => found && reveal(true));

  const listener = server.onDidScan(async (params) => {
    const isSame = JSON.stringify(params.roots) === JSON.stringify(roots);
    roots = params.roots;
    announce();
    if (!isSame) changed.fire();
    await reveal((await isDependency) || roots.length + params.counts.notRead > 0);
  });

  async function getChildren(parent?: Row): Promise<Row[]> {
    if (parent) return rowsOf(parent.node.children ?? [], parent.id, false);
    await Promise.all([server.start(), firstScan]);
    return rowsOf(roots ?? [], '', (roots?.length ?? 0) <= FEW_TOPICS);
  }

  const treeDataProvider = { onDidChangeTreeData: changed.event, getChildren, getTreeItem: itemOf };
  return [changed, listener, window.createTreeView(viewId, { treeDataProvider, showCollapseAll: true })];
}
