// verdict: at-least-once
// clean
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
            var attempt = 0;
            for (; attempt < 3; attempt++)
            {
                try { await store.SaveAsync(record.Message.Value); break; }
                catch (Exception) { Console.WriteLine("again"); }
            }
            if (attempt == 3) throw new InvalidOperationException("gave up");
            consumer.Commit(record);
        }
    }
}
