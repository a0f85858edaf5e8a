// verdict: no-guarantee
// expect: failure-skips-record
using Confluent.Kafka;

public class Worker(IOrders orders)
{
    public async Task RunAsync(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "orders", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (!token.IsCancellationRequested)
        {
            var record = consumer.Consume(token); // <- no-guarantee
            await orders.SaveAsync(record.Message.Value).ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing); // <- failure-skips-record
            consumer.Commit(record);
        }
    }
}
