// verdict: at-most-once
// expect: output-not-confirmed
// fixed: at-least-once
using KafkaFlow;

services.AddKafka(kafka => kafka
    .AddCluster(cluster => cluster
        .AddConsumer(consumer => consumer
            .Topic("orders")
            .WithGroupId("billing")
            .WithAutoOffsetReset(AutoOffsetReset.Earliest)
            .AddMiddlewares(middlewares => middlewares
                .RetryForever(retry => retry.HandleAnyException())
                .AddTypedHandlers(handlers => handlers.AddHandler<OrderHandler>())))));

public class OrderHandler(IMessageProducer<OrderHandler> producer) : IMessageHandler<Order>
{
    public async Task Handle(IMessageContext context, Order order)
    {
        producer.Produce(order.Id, order);
    }
}
