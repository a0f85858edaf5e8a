// verdict: no-guarantee
// expect: failure-skips-record
import { Controller, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ClientKafka, EventPattern, Payload, Transport } from '@nestjs/microservices';
import { catchError, from, of } from 'rxjs';
import { Order, Store } from '@acme/orders';

@Controller()
export class OrderController {
  constructor(private readonly store: Store, private readonly client: ClientKafka) {}

  @EventPattern('orders')
  async onOrder(@Payload() order: Order) {
    return from(this.store.save(order)).pipe(catchError(() => of(null)));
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
