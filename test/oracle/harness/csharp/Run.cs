using System.IO;

namespace Oracle;

/// One program under one schedule. `schedules.ts` describes the fields and the trace.
public sealed class Run(string[] schedule)
{
    public static Run Current;

    readonly List<string> trace = [];
    readonly int victim = int.Parse(schedule[0]);
    int faultyAttempts = int.Parse(schedule[2]);
    int idlePolls;

    public static void Main()
    {
        File.WriteAllLines("traces.txt", File.ReadAllLines("plan.txt").Select((plan, index) =>
        {
            var main = Type.GetType($"Oracle.Program{index}.Program").GetMethod("Main");
            return string.Join(';', plan.Split(';').Select(schedule =>
            {
                (Current, Console.CancelKeyPress) = (new Run(schedule.Split(',')), null);
                Scheduler.RunToEnd(() => (main.Invoke(null, null) as Task)?.VirtualResult());
                return string.Join(' ', Current.trace);
            }));
        }));
    }

    public void Note(string kind, long offset)
    {
        if (!Scheduler.IsOver) trace.Add($"{kind}:{offset}");
    }

    public long Limit(long milliseconds) => milliseconds == long.Parse(schedule[8]) ? 200 : milliseconds;

    public void Reach(string moment, long record)
    {
        if (record == victim && schedule[7] == moment) Stop();
    }

    /// The first empty poll ends while a slow write still runs. The second outlasts it, and stops the program.
    public void Idle()
    {
        Scheduler.Sleep(++idlePolls == 1 ? 200_000 : 100_000_000);
        if (idlePolls > 1) Stop();
    }

    static void Stop() => Console.CancelKeyPress(null, new());

    /// Gives how long the write takes, and what ends it.
    public (long, Action) BeginWrite(string kind, string value, CancellationToken ct)
    {
        var record = int.Parse(value);
        var (milliseconds, fails) = ("10", "false");
        if (kind == schedule[1]) Reach("write", record);
        if (record == victim && kind == "rescue") (milliseconds, fails) = (schedule[5], schedule[6]);
        if (record == victim && kind == schedule[1] && faultyAttempts-- > 0) (milliseconds, fails) = (schedule[3], schedule[4]);
        return (long.Parse(milliseconds), () =>
        {
            if (fails == "true") throw new IOException("the store is down");
            ct.ThrowIfCancellationRequested();
            Note(kind, record);
        });
    }
}
