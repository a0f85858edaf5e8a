// verdict: no-guarantee
// expect: failure-skips-record
using KafkaFlow;

services.AddKafka(kafka => kafka
    .AddCluster(cluster => cluster
        .AddConsumer(consumer => consumer
            .Topic("orders")
            .WithGroupId("billing")
            .WithAutoOffsetReset(AutoOffsetReset.Earliest)
            .AddMiddlewares(middlewares => middlewares
                .RetryForever(retry => retry.Handle<TimeoutException>())
                .AddTypedHandlers(handlers => handlers.AddHandler<OrderHandler>())))));

public class OrderHandler(IStore store) : IMessageHandler<Order>
{
    public async Task Handle(IMessageContext context, Order order)
    {
        await store.SaveAsync(order);
    }
}
