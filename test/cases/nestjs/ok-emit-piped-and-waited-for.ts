// verdict: at-least-once
// clean
import { Controller, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ClientKafka, EventPattern, Payload, Transport } from '@nestjs/microservices';
import { lastValueFrom, timeout } from 'rxjs';
import { Order, Store } from '@acme/orders';

@Controller()
export class OrderController {
  constructor(private readonly store: Store, private readonly client: ClientKafka) {}

  @EventPattern('orders')
  async onOrder(@Payload() order: Order) {
    await lastValueFrom(this.client.emit('invoices', order).pipe(timeout(5000)));
  }
}

@Module({ controllers: [OrderController] })
class AppModule {}

NestFactory.createMicroservice(AppModule, {
  transport: Transport.KAFKA,
  options: {
    consumer: { groupId: 'billing' },
    subscribe: { fromBeginning: true },
  },
});
