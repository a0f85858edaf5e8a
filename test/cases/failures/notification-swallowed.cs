// verdict: no-guarantee
// expect: failure-skips-record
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
            await store.SaveAsync(record.Message.Value);
            try
            {
                await store.NotifyAsync(record.Message.Key);
            }
            catch (Exception e)
            {
                Console.WriteLine(e);
            }
            consumer.Commit(record);
        }
    }
}
