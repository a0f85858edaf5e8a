export class Orders {
  onModuleInit() {
    this.client.subscribeToResponseOf('orders');
  }
}
