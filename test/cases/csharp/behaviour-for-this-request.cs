// verdict: no-guarantee
// expect: failure-skips-record
using Confluent.Kafka;
using MediatR;

public interface IOptional { }
public record PlaceOrder(string Json) : IRequest<Unit>, IOptional;

public class Forgiving<TRequest, TResponse> : IPipelineBehavior<TRequest, TResponse> where TRequest : IOptional
{
    public async Task<TResponse> Handle(TRequest request, RequestHandlerDelegate<TResponse> next, CancellationToken ct)
    {
        try { return await next(); } catch (Exception) { return default; }
    }
}

public class PlaceOrderHandler(IOrderStore store) : IRequestHandler<PlaceOrder, Unit>
{
    public async Task<Unit> Handle(PlaceOrder order, CancellationToken ct)
    {
        await store.UpsertAsync(order.Json);
        return Unit.Value;
    }
}

public class Worker(IMediator mediator)
{
    public static void Register(IServiceCollection services) =>
        services.AddMediatR(options => options.AddOpenBehavior(typeof(Forgiving<,>)));

    public async Task Run()
    {
        var config = new ConsumerConfig { GroupId = "g", AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoCommit = false };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (true)
        {
            var result = consumer.Consume();
            await mediator.Send(new PlaceOrder(result.Message.Value));
            consumer.Commit(result);
        }
    }
}
