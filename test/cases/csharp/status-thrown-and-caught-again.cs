// verdict: at-least-once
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
            if (!await TryHandleAsync(record)) await deadLetters.PublishAsync(record.Message);
            consumer.Commit(record);
        }
    }

    private async Task<bool> TryHandleAsync(ConsumeResult<string, string> record)
    {
        try
        {
            if (!await TryStoreAsync(record)) throw new InvalidOperationException("not stored");
            return true;
        }
        catch (Exception) { return false; }
    }

    private async Task<bool> TryStoreAsync(ConsumeResult<string, string> record)
    {
        try
        {
            await store.SaveAsync(record.Message);
            return true;
        }
        catch (Exception) { return false; }
    }
}
