// forbid: outbox-not-confirmed, publish-before-db-commit
using Confluent.Kafka;

public class ShopDb : DbContext { public DbSet<Row> Outbox { get; set; } }

public class Relay(ShopDb db, IOutboxRepository outbox, IOrderRepository orders, IProducer<Null, string> producer)
{
    public async Task AllAsync()
    {
        var rows = await db.Outbox.ToListAsync();
        var sends = new List<Task>();
        foreach (var row in rows) sends.Add(producer.ProduceAsync("orders", new Message<Null, string> { Value = row.Body }));
        await Task.WhenAll(sends);
        db.Outbox.RemoveRange(rows);
        await db.SaveChangesAsync();
    }

    public async Task InTransactionAsync()
    {
        await using var transaction = await db.Database.BeginTransactionAsync();
        var rows = await db.Outbox.ToListAsync();
        db.Outbox.RemoveRange(rows);
        await db.SaveChangesAsync();
        foreach (var row in rows) await producer.ProduceAsync("orders", new Message<Null, string> { Value = row.Body });
        await transaction.CommitAsync();
    }

    public async Task ClaimFirstAsync()
    {
        foreach (var row in await outbox.GetUnsentAsync())
        {
            await outbox.MarkInProgressAsync(row.Id);
            try
            {
                await producer.ProduceAsync("orders", new Message<Null, string> { Value = row.Body });
                await outbox.MarkSentAsync(row.Id);
            }
            catch (Exception)
            {
                await outbox.MarkFailedAsync(row.Id);
            }
        }
    }

    public async Task InCallbackAsync()
    {
        foreach (var row in await outbox.GetUnsentAsync())
            producer.Produce("orders", new Message<Null, string> { Value = row.Body }, report =>
            {
                if (!report.Error.IsError) outbox.Delete(row.Id);
            });
    }

    public async Task NoRelayAsync(string id)
    {
        var order = await orders.GetAsync(id);
        await orders.UpdateAsync(order);
        await producer.ProduceAsync("orders", new Message<Null, string> { Value = order.Body });
    }
}
