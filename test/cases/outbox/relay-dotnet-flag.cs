// expect: outbox-not-confirmed@warning
// fixed
using Confluent.Kafka;

public class ShopDb : DbContext { public DbSet<Pending> Pending { get; set; } }
public class Pending { public string Body { get; set; } public DateTime? SentAt { get; set; } }

public class Relay(ShopDb db, IProducer<Null, string> producer)
{
    public async Task RunAsync()
    {
        var rows = await db.Pending.Where(row => row.SentAt == null).ToListAsync();
        foreach (var row in rows)
        {
            _ = producer.ProduceAsync("orders", new Message<Null, string> { Value = row.Body });
            row.SentAt = DateTime.UtcNow;
        }
        await db.SaveChangesAsync();
    }
}
