import {
  commands,
  EventEmitter,
  QuickPickItemKind,
  Uri,
  window,
  workspace,
  type Disposable,
  type QuickPickItem,
} from 'vscode';
import {
  schemaActionsCommand,
  schemaMenuRequest,
  type SchemaChoice,
  type SchemaMenu,
} from '../../server/src/lsp/protocol';
import { writeConfig } from './config-file';
import type { Server } from './server';

const baselineScheme = 'oncewise-baseline';

interface Action extends QuickPickItem {
  readonly run?: () => Promise<unknown>;
}

/** What a click on a schema's lens offers: the diff against the baseline, and a choice of mode or rollout order. */
export function registerSchemaActions(server: Server): Disposable[] {
  const baselineTexts = new Map<string, string>();
  const baselineChanged = new EventEmitter<Uri>();

  async function showDiff(schema: Uri, { label, text }: NonNullable<SchemaMenu['baseline']>): Promise<void> {
    const before = schema.with({ scheme: baselineScheme });
    baselineTexts.set(before.path, text);
    baselineChanged.fire(before);
    await commands.executeCommand('vscode.diff', before, schema, `${schema.path.split('/').at(-1)} (${label} ↔ now)`);
  }

  async function offer(target?: unknown): Promise<void> {
    const schema = typeof target === 'string' ? Uri.parse(target) : window.activeTextEditor?.document.uri;
    const client = await server.running;
    const menu = await client?.sendRequest<SchemaMenu | null>(schemaMenuRequest, { uri: schema?.toString() ?? '' });
    if (!schema || !menu) return void window.showInformationMessage('Open a schema first.');
    const { baseline, modes, rollouts } = menu;
    const config = Uri.parse(menu.configUri);
    const actions: Action[] = [
      ...(baseline ? [{ label: `$(diff) Compare with ${baseline.label}`, run: () => showDiff(schema, baseline) }] : []),
      ...(schema.scheme === 'file'
        ? [...choicesOf('compatibility mode', modes, config), ...choicesOf('rollout order', rollouts, config)]
        : []),
    ];
    if (actions.length === 0) return void window.showInformationMessage('Save the schema as a file first.');
    const picked = await window.showQuickPick(actions, {
      placeHolder: 'A mode or an order is saved in .oncewise.json',
    });
    await picked?.run?.();
  }

  return [
    baselineChanged,
    commands.registerCommand(schemaActionsCommand, offer),
    workspace.registerTextDocumentContentProvider(baselineScheme, {
      onDidChange: baselineChanged.event,
      provideTextDocumentContent: ({ path }) => baselineTexts.get(path),
    }),
  ];
}

const choicesOf = (heading: string, choices: readonly SchemaChoice[], config: Uri): Action[] => [
  { label: heading, kind: QuickPickItemKind.Separator },
  ...choices.map(({ label, description, isCurrent, change }) => ({
    label: `$(${isCurrent ? 'check' : 'blank'}) ${label}`,
    description,
    run: () => writeConfig(config, change),
  })),
];
