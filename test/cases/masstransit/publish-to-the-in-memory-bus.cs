// verdict: at-most-once
// expect: unawaited-handler
using Confluent.Kafka;
using MassTransit;

services.AddMassTransit(bus =>
{
    bus.UsingInMemory();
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

public class OrderConsumer(IStore store) : IConsumer<Order>
{
    public async Task Consume(ConsumeContext<Order> context)
    {
        await context.Publish(new Invoiced(context.Message.Id));
    }
}
