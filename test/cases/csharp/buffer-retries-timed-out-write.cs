// verdict: at-least-once
using Confluent.Kafka;

public class Worker(IOrderStore store, IDeadLetters deadLetters)
{
    public async Task RunAsync(CancellationToken ct)
    {
        var config = new ConsumerConfig { GroupId = "orders", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        var batch = new List<ConsumeResult<string, string>>();
        while (true)
        {
            batch.Add(consumer.Consume(ct));
            if (batch.Count < 100) continue;
            foreach (var record in batch) await StoreAsync(record);
            consumer.Commit();
            batch.Clear();
        }
    }

    private async Task StoreAsync(ConsumeResult<string, string> record)
    {
        for (var attempt = 1; attempt <= 3; attempt++)
        {
            try
            {
                await Task.Run(() => store.SaveAsync(record.Message)).WaitAsync(TimeSpan.FromSeconds(5));
                return;
            }
            catch (Exception) { await Task.Delay(100); }
        }
        await deadLetters.PublishAsync(record.Message);
    }
}
