// verdict: unknown
// clean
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
            endpoint.UseAcmeDefaults();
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
