using Oracle;

namespace Confluent.Kafka;

public enum AutoOffsetReset { Earliest }

public sealed class ConsumerConfig
{
    public string BootstrapServers, GroupId;
    public AutoOffsetReset AutoOffsetReset;
    public bool EnableAutoCommit = true, EnableAutoOffsetStore = true;
}

public sealed record Message<K, V>(string Key, string Value);

public sealed record ConsumeResult<K, V>(Message<K, V> Message, long TopicPartitionOffset);

public sealed class ConsumerBuilder<K, V>(ConsumerConfig config)
{
    public Consumer<K, V> Build() => new(config);
}

public sealed class Consumer<K, V>(ConsumerConfig config) : IDisposable
{
    long position, stored;

    public ConsumeResult<K, V> Consume(TimeSpan limit)
    {
        // Ends a loop that has caught the end of the run.
        Scheduler.Sleep(0);
        if (position == 4)
        {
            Run.Current.Idle();
            return null;
        }
        var offset = position++;
        if (config.EnableAutoOffsetStore) Store(position);
        Run.Current.Reach("hand-over", offset);
        return new(new("order", $"{offset}"), offset);
    }

    public ConsumeResult<K, V> Consume(CancellationToken ct)
    {
        ct.ThrowIfCancellationRequested();
        return Consume(TimeSpan.Zero) ?? Consume(ct);
    }

    /// The timer can fire at any moment, so it fires at once.
    void Store(long offset)
    {
        stored = offset;
        if (config.EnableAutoCommit) Commit();
    }

    public void StoreOffset(ConsumeResult<K, V> record) => Store(record.TopicPartitionOffset + 1);
    public void Commit() => Run.Current.Note("commit", stored);
    public void Commit(ConsumeResult<K, V> record) => Run.Current.Note("commit", record.TopicPartitionOffset + 1);
    public void Seek(long offset) => position = offset;
    public void Subscribe(string topic) { }
    public void Close() { }
    public void Dispose() { }
}
