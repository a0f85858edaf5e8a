// verdict: no-guarantee
// expect: failure-skips-record
using Confluent.Kafka;
using FluentResults;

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
            var result = await Save(record.Message.Value);
            if (result.IsFailed) Console.WriteLine("failed");
            consumer.Commit(record);
        }
    }

    private async Task<Result> Save(string order)
    {
        try { await store.SaveAsync(order); return Result.Ok(); }
        catch (Exception e) { return Result.Fail(e.Message); }
    }
}
