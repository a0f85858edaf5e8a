// verdict: at-most-once
// expect: unawaited-handler
using Confluent.Kafka;
using Hangfire;

public class Worker(IStore store)
{
    public async Task RunAsync(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "orders", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (!token.IsCancellationRequested)
        {
            var record = consumer.Consume(token);
            BackgroundJob.Enqueue(() => store.SaveAsync(record.Message.Value));
            consumer.Commit(record);
        }
    }

    public static void Configure() => GlobalConfiguration.Configuration.UseInMemoryStorage();
}
