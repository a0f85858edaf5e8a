import { EventEmitter, type ExtensionContext } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { deliveryTreeNotification, type DeliveryTree } from '../../server/src/lsp/protocol';

/** The language server, which starts when it is first needed. */
export class Server {
  private client: Promise<LanguageClient> | undefined;
  private readonly listeners: ((client: LanguageClient) => void)[] = [];
  private readonly scanned = new EventEmitter<DeliveryTree>();
  /** Fires after each scan of the workspace. */
  readonly onDidScan = this.scanned.event;

  constructor(private readonly context: ExtensionContext) {}

  /** Undefined unless something has started it. */
  get running(): Promise<LanguageClient> | undefined {
    return this.client;
  }

  start(): Promise<LanguageClient> {
    return (this.client ??= this.launch());
  }

  /** The listener runs before the first message arrives. */
  beforeStart(listener: (client: LanguageClient) => void): void {
    this.listeners.push(listener);
  }

  private async launch(): Promise<LanguageClient> {
    const { createLanguageClient } = await import('./language-client');
    const client = createLanguageClient(this.context);
    for (const listener of this.listeners) listener(client);
    client.onNotification(deliveryTreeNotification, (tree: DeliveryTree) => this.scanned.fire(tree));
    await client.start();
    return client;
  }
}
