// verdict: at-least-once
// expect: commit-off-by-one
import { Controller, createParamDecorator, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ClientKafka, Ctx, EventPattern, KafkaContext, Payload, Transport } from '@nestjs/microservices';
import { Order, Store } from '@acme/orders';

const Offset = createParamDecorator((_, host) => host.switchToRpc().getContext().getMessage().offset);

@Controller()
export class OrderController {
  constructor(private readonly store: Store, private readonly client: ClientKafka) {}

  @EventPattern('orders')
  async onOrder(@Payload() order: Order, @Offset() offset: string, @Ctx() context: KafkaContext) {
    await this.store.save(order);
    await context.getConsumer().commitOffsets([{ topic: 'orders', partition: context.getPartition(), offset }]);
  }
}

@Module({ controllers: [OrderController] })
class AppModule {}

NestFactory.createMicroservice(AppModule, {
  transport: Transport.KAFKA,
  options: {
    consumer: { groupId: 'billing' },
    subscribe: { fromBeginning: true },
    run: { autoCommit: false },
  },
});
