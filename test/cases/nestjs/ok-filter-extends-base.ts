// verdict: at-least-once
// clean
import { Catch, Controller, Module, UseFilters } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { BaseRpcExceptionFilter, ClientKafka, EventPattern, Payload, Transport } from '@nestjs/microservices';
import { Order, Store } from '@acme/orders';

@Catch()
class Errors extends BaseRpcExceptionFilter {
  async catch(error, host) {
    console.error(error);
    return super.catch(error, host);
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
