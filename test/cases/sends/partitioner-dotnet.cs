// expect: key-ignored-by-partitioner@warning
// fixed
using Confluent.Kafka;

public class Doors
{
    public async Task OpenedAsync(string door)
    {
        var config = new ProducerConfig { EnableIdempotence = true, Partitioner = Partitioner.Random }; // <- key-ignored-by-partitioner
        using var producer = new ProducerBuilder<string, string>(config).Build();
        await producer.ProduceAsync("doors", new Message<string, string> { Key = door, Value = "open" });
    }

    public async Task ClosedAsync(string door)
    {
        var config = new ProducerConfig { EnableIdempotence = true, Partitioner = Partitioner.Murmur2Random };
        using var producer = new ProducerBuilder<string, string>(config).Build();
        await producer.ProduceAsync("doors", new Message<string, string> { Key = door, Value = "closed" });
    }
}
