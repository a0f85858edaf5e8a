// verdict: at-least-once
// clean
using Confluent.Kafka;
using System.Net;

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
            try { await store.DeleteAsync(record.Message.Key); }
            catch (HttpRequestException e) when (IsGone(e)) { Console.WriteLine("already gone"); }
            consumer.Commit(record);
        }
    }

    private static bool IsGone(HttpRequestException e) => e.StatusCode == HttpStatusCode.NotFound;
}
