// verdict: at-least-once
// clean
import { Catch, Controller, Module, UseFilters } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ClientKafka, EventPattern, Payload, Transport } from '@nestjs/microservices';
import { of, throwError } from 'rxjs';
import { Order, Store } from '@acme/orders';

@Catch()
class Errors {
  catch(error, host) {
    if (host.getType() === 'rpc') return throwError(() => error);
    return of(null);
  }
}

@Controller()
export class OrderController {
  constructor(private readonly store: Store, private readonly client: ClientKafka) {}

  @UseFilters(Errors)
  @EventPattern('orders')
  async onOrder(@Payload() order: Order) {
    await this.store.save(order);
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
