// verdict: at-least-once
// clean
using Confluent.Kafka;

public class Worker(IStore store)
{
    public void Run(CancellationToken stop)
    {
        var config = new ConsumerConfig { GroupId = "orders", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (!stop.IsCancellationRequested)
        {
            var record = consumer.Consume(stop);
            try
            {
                store.SaveAsync(record.Message.Value, stop).Wait();
            }
            catch (OperationCanceledException)
            {
                Console.WriteLine("interrupted");
            }
            consumer.Commit(record);
        }
    }
}
