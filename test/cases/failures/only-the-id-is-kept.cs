// verdict: no-guarantee
// expect: failure-skips-record
using Confluent.Kafka;
using System.Text.Json;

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
            var order = JsonSerializer.Deserialize<Order>(record.Message.Value);
            try { await store.InsertAsync(order.Id, order.Total); }
            catch (Exception) { await store.TouchAsync(order.Id); }
            consumer.Commit(record);
        }
    }
}
