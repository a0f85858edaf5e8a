// The library's blocking and timed calls, on the scheduler. The types hide those of the same name in System.
namespace Oracle;

public static class Waits
{
    public static long Of(TimeSpan? limit) => limit is { } span ? Run.Current.Limit((long)span.TotalMilliseconds) : Scheduler.Forever;

    public static Task Delay(TimeSpan time) => Delay(Of(time), default);

    public static Task Delay(long milliseconds, CancellationToken ct)
    {
        var elapsed = new TaskCompletionSource();
        Scheduler.Start(elapsed.SetResult, milliseconds);
        return elapsed.Task.WaitAsync(ct);
    }

    public static bool WaitAll(Task[] tasks, TimeSpan? limit = null) =>
        Scheduler.Until(() => tasks.All(task => task.IsCompleted), Of(limit)) && Task.WaitAll(tasks, 0);

    public static void WaitAny(Task[] tasks) => Scheduler.Until(() => tasks.Any(task => task.IsCompleted));

    public static void ForEach<T>(List<T> items, ParallelOptions options, Action<T> body) =>
        WaitAll([.. items.Select(item => Task.Run(() => body(item)))]);

    public static void VirtualResult(this Task task)
    {
        Scheduler.Until(() => task.IsCompleted);
        task.GetAwaiter().GetResult();
    }

    public static bool VirtualWait(this Task task, TimeSpan? limit = null) => WaitAll([task], limit);

    public static bool VirtualWait(this ManualResetEventSlim gate, TimeSpan? limit = null) => Scheduler.Until(() => gate.IsSet, Of(limit));

    public static bool VirtualWait(this CountdownEvent latch, TimeSpan? limit = null) => Scheduler.Until(() => latch.IsSet, Of(limit));

    public static bool VirtualWait(this SemaphoreSlim semaphore, TimeSpan? limit = null) =>
        Scheduler.Until(() => semaphore.CurrentCount > 0, Of(limit)) && semaphore.Wait(0);

    public static async Task VirtualWaitAsync(this Task task, TimeSpan limit)
    {
        if (await Task.WhenAny(task, Delay(limit)) != task) throw new TimeoutException();
        await task;
    }

    public static async Task<bool> VirtualWaitAsync(this SemaphoreSlim semaphore, TimeSpan limit)
    {
        var timer = new CancellationTokenSource();
        Scheduler.Start(timer.Cancel, Of(limit));
        try { await semaphore.WaitAsync(timer.Token); }
        catch (OperationCanceledException) { return false; }
        return true;
    }
}

public sealed class Thread(Action body)
{
    bool hasEnded;

    public static void Sleep(int milliseconds) => Scheduler.Sleep(milliseconds);

    public void Start() => Scheduler.Start(() => { body(); hasEnded = true; });

    public void Join() => Scheduler.Until(() => hasEnded);

    public bool Join(TimeSpan limit) => Scheduler.Until(() => hasEnded, Waits.Of(limit));
}

public sealed class BlockingCollection<T>
{
    readonly Queue<T> items = [];
    bool isComplete;

    public void Add(T item) => items.Enqueue(item);

    public void CompleteAdding() => isComplete = true;

    public IEnumerable<T> GetConsumingEnumerable()
    {
        while (Scheduler.Until(() => isComplete || items.Count > 0) && items.TryDequeue(out var item)) yield return item;
    }
}

public static class Console
{
    public sealed class CancelEventArgs { public bool Cancel; }

    public static System.IO.TextWriter Error => System.IO.TextWriter.Null;

    public static EventHandler<CancelEventArgs> CancelKeyPress;
}
