// verdict: no-guarantee
// expect: failure-skips-record
import { Catch, Controller, Module } from '@nestjs/common';
import { APP_FILTER, NestFactory } from '@nestjs/core';
import { ClientKafka, EventPattern, Payload, Transport } from '@nestjs/microservices';
import { of } from 'rxjs';
import { Order, Store } from '@acme/orders';

@Catch()
class Errors {
  catch(error, host) {
    return of({ ok: false });
  }
}

@Controller()
export class OrderController {
  constructor(private readonly store: Store, private readonly client: ClientKafka) {}

  @EventPattern('orders')
  async onOrder(@Payload() order: Order) {
    await this.store.save(order);
  }
}

@Module({ controllers: [OrderController], providers: [{ provide: APP_FILTER, useClass: Errors }] })
class AppModule {}

NestFactory.createMicroservice(AppModule, {
  transport: Transport.KAFKA,
  options: {
    consumer: { groupId: 'billing' },
    subscribe: { fromBeginning: true },
  },
});
