// verdict: no-guarantee
// expect: failure-skips-record
using KafkaFlow;

services.AddKafka(kafka => kafka
    .AddCluster(cluster => cluster
        .AddConsumer(consumer => consumer
            .Topic("orders")
            .WithGroupId("billing")
            .WithAutoOffsetReset(AutoOffsetReset.Earliest)
            .AddMiddlewares(middlewares => middlewares
                .RetryForever(retry => retry.HandleAnyException())
                .AddBatching(100, TimeSpan.FromSeconds(1))
                .Add<Around>()))));

public class Around(IStore store) : IMessageMiddleware
{
    public async Task Invoke(IMessageContext context, MiddlewareDelegate next)
    {
        await store.SaveAsync(context.GetMessagesBatch().Select(each => each.Message.Value));
    }
}
