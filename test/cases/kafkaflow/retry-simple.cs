// verdict: at-least-once
// expect: retries-exhausted-skip@info
using KafkaFlow;

services.AddKafka(kafka => kafka
    .AddCluster(cluster => cluster
        .AddConsumer(consumer => consumer
            .Topic("orders")
            .WithGroupId("billing")
            .WithAutoOffsetReset(AutoOffsetReset.Earliest)
            .AddMiddlewares(middlewares => middlewares
                .RetrySimple(retry => retry.HandleAnyException().TryTimes(3))
                .AddTypedHandlers(handlers => handlers.AddHandler<OrderHandler>())))));

public class OrderHandler(IStore store) : IMessageHandler<Order>
{
    public async Task Handle(IMessageContext context, Order order)
    {
        await store.SaveAsync(order);
    }
}
