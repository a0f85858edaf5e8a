// verdict: no-guarantee
// expect: failure-skips-record
using KafkaFlow;

public static class Messaging
{
    public static IServiceCollection AddKafka(this IServiceCollection services, IConfiguration configuration) =>
        services.AddKafka(kafka => kafka
            .AddCluster(cluster => cluster
                .AddConsumer(consumer => consumer.AddConsumer("orders"))));

    private static void AddConsumer(this IConsumerConfigurationBuilder consumer, string topic) =>
        consumer
            .Topic(topic)
            .WithGroupId("billing")
            .WithAutoOffsetReset(AutoOffsetReset.Earliest)
            .AddMiddlewares(middlewares => middlewares.AddTypedHandlers(handlers => handlers.AddHandler<OrderHandler>()));
}

public class OrderHandler(IStore store) : IMessageHandler<Order>
{
    public async Task Handle(IMessageContext context, Order order)
    {
        await store.SaveAsync(order);
    }
}
