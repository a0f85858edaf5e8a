// verdict: at-most-once
// expect: output-not-confirmed
// forbid: send-result-ignored
// fixed: at-least-once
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

public class OrderConsumer(ITopicProducer<Order> producer) : IConsumer<Order>
{
    public async Task Consume(ConsumeContext<Order> context)
    {
        _ = producer.Produce(context.Message);
    }
}
