// verdict: at-least-once
// clean
using Confluent.Kafka;
using System.Text.Json;

public class Worker(IStore store, ShopDbContext db)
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
            try { await store.ChargeAsync(order.Id, order.Total); }
            catch (Exception e)
            {
                db.Failures.Add(new Failure { OrderId = order.Id, Total = order.Total, Reason = e.Message });
                await db.SaveChangesAsync();
            }
            consumer.Commit(record);
        }
    }
}
