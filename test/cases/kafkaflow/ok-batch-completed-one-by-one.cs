// verdict: at-least-once
// clean
using KafkaFlow;

services.AddKafka(kafka => kafka
    .AddCluster(cluster => cluster
        .AddConsumer(consumer => consumer
            .Topic("orders")
            .WithGroupId("billing")
            .WithAutoOffsetReset(AutoOffsetReset.Earliest)
            .WithManualMessageCompletion()
            .AddMiddlewares(middlewares => middlewares
                .AddBatching(100, TimeSpan.FromSeconds(1))
                .Add<Around>()))));

public class Around(IStore store) : IMessageMiddleware
{
    public async Task Invoke(IMessageContext context, MiddlewareDelegate next)
    {
        foreach (var each in context.GetMessagesBatch())
        {
            try
            {
                await store.SaveAsync(each.Message.Value);
                each.ConsumerContext.Complete();
            }
            catch (Exception error)
            {
                Console.WriteLine(error);
            }
        }
    }
}
