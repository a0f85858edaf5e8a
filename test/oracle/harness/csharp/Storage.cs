using Oracle;

namespace Acme.Storage;

public class Sink
{
    protected static void Write(string kind, string value, CancellationToken ct)
    {
        var (milliseconds, end) = Run.Current.BeginWrite(kind, value, ct);
        Scheduler.Sleep(milliseconds);
        end();
    }

    protected static async Task WriteAsync(string kind, string value, CancellationToken ct)
    {
        var (milliseconds, end) = Run.Current.BeginWrite(kind, value, ct);
        await Waits.Delay(milliseconds, default);
        end();
    }
}

public sealed class IRecordStore(string kind) : Sink
{
    public void Save(string key, string value, CancellationToken ct) => Write(kind, value, ct);
    public Task SaveAsync(string key, string value, CancellationToken ct) => WriteAsync(kind, value, ct);
    public void Index(string key, string value, CancellationToken ct) => Write("index", value, ct);
    public Task IndexAsync(string key, string value, CancellationToken ct) => WriteAsync("index", value, ct);
}

public sealed class IDeadLetterQueue : Sink
{
    public void Publish(string key, string value, CancellationToken ct) => Write("rescue", value, ct);
    public Task PublishAsync(string key, string value, CancellationToken ct) => WriteAsync("rescue", value, ct);
}

public static class RecordStore
{
    public static IRecordStore Open(string name) => new(name == "orders" ? "save" : "rescue");
}

public static class DeadLetterQueue
{
    public static IDeadLetterQueue Open(string name) => new();
}
