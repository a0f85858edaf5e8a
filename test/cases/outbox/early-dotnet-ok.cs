// forbid: publish-before-db-commit
using System.Transactions;
using Confluent.Kafka;

public class ShopDb : DbContext { public DbSet<Order> Orders { get; set; } }

public class Checkout(ShopDb db, IOrderRepository orders, IProducer<string, string> producer)
{
    public async Task AfterCommitAsync(Order order)
    {
        await using var transaction = await db.Database.BeginTransactionAsync();
        try
        {
            db.Orders.Add(order);
            await db.SaveChangesAsync();
            if (order.IsRefused)
            {
                await transaction.RollbackAsync();
                await AnnounceAsync(order);
                return;
            }
            await transaction.CommitAsync();
        }
        catch (Exception)
        {
            await AnnounceAsync(order);
            throw;
        }
        await AnnounceAsync(order);
    }

    public async Task SavedTwiceAsync(Order order)
    {
        db.Orders.Add(order);
        await db.SaveChangesAsync();
        await AnnounceAsync(order);
        order.IsAnnounced = true;
        await db.SaveChangesAsync();
    }

    public async Task AfterScopeAsync(Order order)
    {
        using (var scope = new TransactionScope())
        {
            await orders.InsertAsync(order);
            scope.Complete();
        }
        await AnnounceAsync(order);
    }

    private Task AnnounceAsync(Order order) =>
        producer.ProduceAsync("orders", new Message<string, string> { Key = order.Id, Value = order.Body });
}
