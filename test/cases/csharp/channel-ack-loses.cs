// verdict: no-guarantee
using System.Threading.Channels;
using Acme.Storage;
using Confluent.Kafka;

namespace Acme.Orders;

public sealed record WorkItem(string Key, string Value, TaskCompletionSource Completion);

public sealed class OrdersWorker(IRecordStore store)
{
    private readonly Channel<WorkItem> _channel = Channel.CreateBounded<WorkItem>(64);

    public async Task RunAsync(CancellationToken ct)
    {
        var config = new ConsumerConfig
        {
            BootstrapServers = "localhost:9092",
            GroupId = "orders-writer",
            EnableAutoCommit = false,
            AutoOffsetReset = AutoOffsetReset.Earliest,
        };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        var writer = Task.Run(WriteLoopAsync);
        try
        {
            while (!ct.IsCancellationRequested)
            {
                var result = consumer.Consume(ct);
                var completion = new TaskCompletionSource(TaskCreationOptions.RunContinuationsAsynchronously);
                await _channel.Writer.WriteAsync(new WorkItem(result.Message.Key, result.Message.Value, completion), ct);
                await completion.Task;
                consumer.Commit(result);
            }
        }
        finally
        {
            _channel.Writer.Complete();
            await writer;
            consumer.Close();
        }
    }

    private async Task WriteLoopAsync()
    {
        await foreach (var item in _channel.Reader.ReadAllAsync())
        {
            try
            {
                await store.SaveAsync(item.Key, item.Value);
            }
            catch (Exception ex)
            {
                Console.Error.WriteLine($"order {item.Key}: {ex.Message}");
            }
            finally
            {
                item.Completion.TrySetResult();
            }
        }
    }
}

public static class Program
{
    public static async Task Main()
    {
        using var cts = new CancellationTokenSource();
        Console.CancelKeyPress += (_, e) => { e.Cancel = true; cts.Cancel(); };
        IRecordStore store = RecordStore.Open("orders");
        await new OrdersWorker(store).RunAsync(cts.Token);
    }
}
