// verdict: no-guarantee
// expect: failure-skips-record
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
            endpoint.UseConsumeFilter(typeof(Logging<>), context);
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

public class Logging<T> : IFilter<ConsumeContext<T>> where T : class
{
    public async Task Send(ConsumeContext<T> context, IPipe<ConsumeContext<T>> next)
    {
        try
        {
            await next.Send(context);
        }
        catch (Exception error)
        {
            Console.WriteLine(error);
        }
    }
}
