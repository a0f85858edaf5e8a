// verdict: at-least-once
// expect: retries-exhausted-skip@info
using Confluent.Kafka;
using MassTransit;

services.AddMassTransit(bus =>
{
    bus.UsingRabbitMq((context, rabbit) => rabbit.UseMessageRetry(retry => retry.Interval(2, 100)));
    bus.AddRider(rider =>
    {
        rider.AddConsumer<OrderConsumer>();
        rider.UsingKafka((context, kafka) => kafka.TopicEndpoint<Order>("orders", "billing", endpoint =>
        {
            endpoint.AutoOffsetReset = AutoOffsetReset.Earliest;
            endpoint.ConfigureConsumer<OrderConsumer>(context);
        }));
    });
});

public class OrderConsumer(IStore store) : IConsumer<Order>
{
    public async Task Consume(ConsumeContext<Order> context)
    {
        await store.SaveAsync(context.Message);
    }
}
