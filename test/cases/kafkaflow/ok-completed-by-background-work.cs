// verdict: at-least-once
// clean
using KafkaFlow;

services.AddKafka(kafka => kafka
    .AddCluster(cluster => cluster
        .AddConsumer(consumer => consumer
            .Topic("orders")
            .WithGroupId("billing")
            .WithAutoOffsetReset(AutoOffsetReset.Earliest)
            .WithManualMessageCompletion()
            .AddMiddlewares(middlewares => middlewares
                .AddTypedHandlers(handlers => handlers.AddHandler<OrderHandler>())))));

public class OrderHandler(IStore store) : IMessageHandler<Order>
{
    public async Task Handle(IMessageContext context, Order order)
    {
        _ = Task.Run(async () =>
        {
            await store.SaveAsync(order);
            context.ConsumerContext.Complete();
        });
    }
}
