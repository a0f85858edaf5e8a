// verdict: at-least-once
// clean
using KafkaFlow;

services.AddKafka(kafka => kafka
    .AddCluster(cluster => cluster
        .AddConsumer(consumer => consumer
            .Topic("orders")
            .WithGroupId("billing")
            .WithAutoOffsetReset(AutoOffsetReset.Earliest)
            .AddMiddlewares(middlewares => middlewares
                .AddTypedHandlers(handlers => handlers.AddHandler<OrderHandler>())))));

public class OrderHandler(IStore store) : IMessageHandler<Order>
{
    public async Task Handle(IMessageContext context, Order order)
    {
        context.ConsumerContext.AutoMessageCompletion = false;
        await store.SaveAsync(order);
        context.ConsumerContext.Complete();
    }
}
