// expect: publish-before-db-commit@warning
// fixed
using System.Transactions;
using Confluent.Kafka;

public class ShopDb : DbContext { public DbSet<Order> Orders { get; set; } }

public class Checkout(ShopDb db, IOrderRepository orders, IProducer<string, string> producer)
{
    public async Task InTransactionAsync(Order order)
    {
        await using var transaction = await db.Database.BeginTransactionAsync();
        db.Orders.Add(order);
        await db.SaveChangesAsync();
        await AnnounceAsync(order); // <- publish-before-db-commit
        await transaction.CommitAsync();
    }

    public async Task UnsavedAsync(Order order)
    {
        db.Orders.Add(order);
        await AnnounceAsync(order); // <- publish-before-db-commit
        await db.SaveChangesAsync();
    }

    public async Task InScopeAsync(Order order)
    {
        using (var scope = new TransactionScope(TransactionScopeAsyncFlowOption.Enabled))
        {
            await orders.InsertAsync(order);
            scope.Complete();
            await AnnounceAsync(order); // <- publish-before-db-commit
        }
    }

    private Task AnnounceAsync(Order order) =>
        producer.ProduceAsync("orders", new Message<string, string> { Key = order.Id, Value = order.Body });
}
