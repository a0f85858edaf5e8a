// verdict: at-least-once
// clean
using Confluent.Kafka;
using Polly;

public class Worker(IStore store, ResiliencePipelineProvider<string> pipelines)
{
    public async Task RunAsync(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "orders", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (!token.IsCancellationRequested)
        {
            var record = consumer.Consume(token);
            await pipelines.GetPipeline("orders").ExecuteAsync(async _ => await store.SaveAsync(record.Message.Value));
            consumer.Commit(record);
        }
    }

    public static void Register(IServiceCollection services) =>
        services.AddResiliencePipeline("orders", builder => builder.AddRetry(new() { MaxRetryAttempts = 5 }));
}
