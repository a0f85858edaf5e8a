// verdict: at-least-once
// expect: retries-exhausted-skip
using Confluent.Kafka;
using Polly;
using Polly.Retry;

public class Worker(IOrders orders, ILogger logger)
{
    public async Task RunAsync(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "orders", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        var pipeline = new ResiliencePipelineBuilder().AddRetry(new RetryStrategyOptions()).Build();
        while (!token.IsCancellationRequested)
        {
            var record = consumer.Consume(token); // <- at-least-once
            try
            {
                await pipeline.ExecuteAsync(async _ => await orders.SaveAsync(record.Message.Value)); // <- retries-exhausted-skip
            }
            catch (Exception failure)
            {
                logger.LogError(failure, "Not saved");
            }
            consumer.Commit(record);
        }
    }
}
