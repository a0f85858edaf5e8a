// expect: consumer-dies-silently@warning
using Confluent.Kafka;

public class Gates(IGateStore store, ILogger<Gates> logger) : IHostedService
{
    private readonly IConsumer<string, string> _consumer = new ConsumerBuilder<string, string>(new ConsumerConfig
    {
        GroupId = "gates",
        AutoOffsetReset = AutoOffsetReset.Earliest,
        EnableAutoCommit = false,
    }).Build();
    private Task _following;

    public Task StartAsync(CancellationToken stop)
    {
        _following = Task.Run(() => FollowAsync(stop));
        return Task.CompletedTask;
    }

    public Task StopAsync(CancellationToken stop) => _following;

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
        }
        finally
        {
            _consumer.Close();
        }
    }
}
