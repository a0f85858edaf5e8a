// verdict: unknown
// clean
import { Controller, Module, UseInterceptors } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ClientKafka, EventPattern, Payload, Transport } from '@nestjs/microservices';
import { Observable } from 'rxjs';
import { Order, Store } from '@acme/orders';

class Around {
  intercept(context, next) {
    return new Observable((subscriber) => next.handle().subscribe(subscriber));
  }
}

@Controller()
export class OrderController {
  constructor(private readonly store: Store, private readonly client: ClientKafka) {}

  @UseInterceptors(Around)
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
