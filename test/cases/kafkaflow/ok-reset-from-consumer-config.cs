// verdict: at-least-once
// clean
using KafkaFlow;

services.AddKafka(kafka => kafka
    .AddCluster(cluster => cluster
        .AddConsumer(consumer => consumer
            .Topic("orders")
            .WithGroupId("billing")
            .WithConsumerConfig(new Confluent.Kafka.ConsumerConfig { AutoOffsetReset = Confluent.Kafka.AutoOffsetReset.Earliest })
            .AddMiddlewares(middlewares => middlewares
                .RetryForever(retry => retry.HandleAnyException())
                .AddTypedHandlers(handlers => handlers.AddHandler<OrderHandler>())))));

public class OrderHandler(IStore store) : IMessageHandler<Order>
{
    public async Task Handle(IMessageContext context, Order order)
    {
        await store.SaveAsync(order);
    }
}
