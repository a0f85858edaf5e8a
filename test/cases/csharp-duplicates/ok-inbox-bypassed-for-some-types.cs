// verdict: at-least-once
// forbid: dedup-outside-transaction
using Confluent.Kafka;
using Microsoft.EntityFrameworkCore;

public class Worker(ShopContext db)
{
    public async Task Run(CancellationToken stop)
    {
        var config = new ConsumerConfig { GroupId = "billing", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        try
        {
            while (!stop.IsCancellationRequested)
            {
                var record = consumer.Consume(stop);
                await Handle(record.Message.Key, record.Message.Value);
                consumer.Commit(record);
            }
        }
        finally
        {
            consumer.Close();
        }
    }

    private async Task Handle(string id, string body)
    {
        if (!Settings.UsesInbox(body))
        {
            await Store(body);
            return;
        }
        if (await db.InboxMessages.AnyAsync(each => each.MessageId == id)) return;
        await using var transaction = await db.Database.BeginTransactionAsync();
        try
        {
            db.InboxMessages.Add(new InboxMessage { MessageId = id });
            await db.SaveChangesAsync();
            await Store(body);
            await transaction.CommitAsync();
        }
        catch (UniqueConstraintException)
        {
            await transaction.RollbackAsync();
        }
    }

    private async Task Store(string body)
    {
        var order = await db.Orders.FindAsync(body);
        order.Body = body;
        await db.SaveChangesAsync();
    }
}

public class ShopContext : DbContext
{
    public DbSet<InboxMessage> InboxMessages { get; set; }
    public DbSet<Order> Orders { get; set; }
}
