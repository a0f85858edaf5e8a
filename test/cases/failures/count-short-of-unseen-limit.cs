// verdict: at-least-once
// expect: retries-exhausted-skip
using Confluent.Kafka;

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
            for (var i = 0; i < store.Attempts; i++)
            {
                try { await store.SaveAsync(record.Message.Value); break; }
                catch (Exception) when (i < store.Attempts) { await Task.Delay(100); }
            }
            consumer.Commit(record);
        }
    }
}
