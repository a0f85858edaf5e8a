// verdict: no-guarantee
using Confluent.Kafka;

public class Worker(IOrderStore store, IDeadLetters deadLetters)
{
    public async Task RunAsync(CancellationToken ct)
    {
        var config = new ConsumerConfig { GroupId = "orders", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (true)
        {
            var record = consumer.Consume(ct);
            var done = new TaskCompletionSource();
            _ = Task.Run(async () =>
            {
                try
                {
                    await store.SaveAsync(record.Message, ct);
                    done.SetResult();
                }
                catch (Exception error) { done.SetException(error); }
            });
            try { await done.Task; }
            catch (OperationCanceledException) { }
            consumer.Commit(record);
        }
    }
}
