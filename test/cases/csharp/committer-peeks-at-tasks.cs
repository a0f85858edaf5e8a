// verdict: unknown
// clean
using System.Threading.Channels;
using Confluent.Kafka;

public class Worker(IOrderStore store)
{
    readonly Channel<Task<ConsumeResult<string, string>>> inFlight = Channel.CreateBounded<Task<ConsumeResult<string, string>>>(16);

    public async Task Run()
    {
        var config = new ConsumerConfig { GroupId = "g", AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoCommit = false };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        var committer = CommitInOrder(consumer);
        while (!committer.IsCompleted)
            await inFlight.Writer.WriteAsync(Save(consumer.Consume()));
        await committer;
    }

    async Task<ConsumeResult<string, string>> Save(ConsumeResult<string, string> result)
    {
        await store.InsertAsync(result.Message.Value);
        return result;
    }

    async Task CommitInOrder(IConsumer<string, string> consumer)
    {
        while (await inFlight.Reader.WaitToReadAsync())
        {
            inFlight.Reader.TryPeek(out var oldest);
            consumer.Commit(await oldest);
            await inFlight.Reader.ReadAsync();
        }
    }
}
