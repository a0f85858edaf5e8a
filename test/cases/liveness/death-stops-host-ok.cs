// forbid: consumer-dies-silently
using Confluent.Kafka;

public class Gates(IGateStore store, ILogger<Gates> logger, IHostApplicationLifetime lifetime) : BackgroundService
{
    private readonly IConsumer<string, string> _consumer = new ConsumerBuilder<string, string>(new ConsumerConfig
    {
        GroupId = "gates",
        AutoOffsetReset = AutoOffsetReset.Earliest,
        EnableAutoCommit = false,
    }).Build();

    protected override Task ExecuteAsync(CancellationToken stop) => Task.Run(() => FollowAsync(stop), stop);

    private async Task FollowAsync(CancellationToken stop)
    {
        try
        {
            while (!stop.IsCancellationRequested)
            {
                var result = _consumer.Consume(stop);
                await store.UpsertAsync(result.Message.Value);
                _consumer.Commit(result);
            }
        }
        catch (OperationCanceledException)
        {
        }
        catch (Exception failure)
        {
            logger.LogError(failure, "Stopped");
            lifetime.StopApplication();
        }
        finally
        {
            _consumer.Close();
        }
    }
}
