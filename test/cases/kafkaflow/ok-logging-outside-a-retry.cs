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
                .Add<Around>()
                .RetryForever(retry => retry.HandleAnyException())
                .AddTypedHandlers(handlers => handlers.AddHandler<OrderHandler>())))));

public class OrderHandler(IStore store) : IMessageHandler<Order>
{
    public async Task Handle(IMessageContext context, Order order)
    {
        await store.SaveAsync(order);
    }
}

public class Around : IMessageMiddleware
{
    public async Task Invoke(IMessageContext context, MiddlewareDelegate next)
    {
        try
        {
            await next(context);
        }
        catch (Exception error)
        {
            Console.WriteLine(error);
        }
    }
}
