// verdict: no-guarantee
// expect: failure-skips-record
import { Catch, Controller, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ClientKafka, EventPattern, Payload, Transport } from '@nestjs/microservices';
import { of } from 'rxjs';
import { Order, Store } from '@acme/orders';

@Catch()
class Errors {
  catch(error, host) {
    return of(null);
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

@Module({ controllers: [OrderController] })
class AppModule {}

async function bootstrap() {
  const app = await NestFactory.create(AppModule);
  app.useGlobalFilters(new Errors());
  app.connectMicroservice({ transport: Transport.KAFKA, options: { subscribe: { fromBeginning: true } } }, { inheritAppConfig: true });
  await app.startAllMicroservices();
}
bootstrap();
