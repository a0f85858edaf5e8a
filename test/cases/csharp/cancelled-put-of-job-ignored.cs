// verdict: no-guarantee
using Confluent.Kafka;

public class Worker(IOrderStore store, IDeadLetters deadLetters)
{
    public async Task RunAsync(CancellationToken ct)
    {
        var config = new ConsumerConfig { GroupId = "orders", EnableAutoCommit = false, AutoOffsetReset = AutoOffsetReset.Earliest };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        _ = Task.Run(WorkAsync);
        while (true)
        {
            var record = consumer.Consume(ct);
            var done = new TaskCompletionSource();
            try
            {
                await jobs.Writer.WriteAsync(new Job(record, done), ct);
                await done.Task;
            }
            catch (OperationCanceledException) { }
            consumer.Commit(record);
        }
    }

    private readonly Channel<Job> jobs = Channel.CreateBounded<Job>(64);

    private async Task WorkAsync()
    {
        await foreach (var job in jobs.Reader.ReadAllAsync())
        {
            try
            {
                await store.SaveAsync(job.Record.Message);
                job.Done.SetResult();
            }
            catch (Exception error) { job.Done.SetException(error); }
        }
    }

    private record Job(ConsumeResult<string, string> Record, TaskCompletionSource Done);
}
