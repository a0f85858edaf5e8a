// verdict: at-least-once
// expect: retries-exhausted-skip@info
using Confluent.Kafka;
using MassTransit;

services.AddMassTransit(bus =>
{
    bus.UsingRabbitMq();
    bus.AddRider(rider =>
    {
        rider.AddConsumer<OrderConsumer>();
        rider.UsingKafka((context, kafka) => kafka.TopicEndpoint<Order>("orders", "billing", endpoint =>
        {
            endpoint.AutoOffsetReset = AutoOffsetReset.Earliest;
            endpoint.UseMessageRetry(retry => retry.Immediate(3));
            endpoint.ConfigureConsumer<OrderConsumer>(context);
        }));
    });
});

public class OrderConsumer(IStore store) : IConsumer<Batch<Order>>
{
    public async Task Consume(ConsumeContext<Batch<Order>> context)
    {
        foreach (var each in context.Message)
        {
            await store.SaveAsync(each.Message);
        }
    }
}
