global using System;
global using System.Collections.Generic;
global using System.Linq;
global using System.Threading;
global using System.Threading.Tasks;
using System.Collections.Concurrent;
using System.Reflection;

namespace Oracle;

/// Runs one thread or pool item at a time, and moves a virtual clock when none can go on.
/// Tasks, channels and the pool's queue are the real ones. The pool's only thread is kept busy, so its items come here.
public static class Scheduler
{
    public const long Forever = long.MaxValue;

    sealed class Fiber
    {
        public Action Body;
        public Func<bool> IsReady = () => false;
        public long Deadline;
        /// Of the thread that carries it, once it has started.
        public AutoResetEvent Gate;
    }

    sealed class RunIsOver : Exception;

    const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;
    static readonly object pool = typeof(ThreadPool).GetField("s_workQueue", Hidden).GetValue(null);
    static readonly ConcurrentQueue<object> poolItems = (ConcurrentQueue<object>)pool.GetType().GetField("workItems", Hidden).GetValue(pool);
    static readonly Action<object, System.Threading.Thread> dispatch =
        pool.GetType().GetMethod("DispatchWorkItem", Hidden).CreateDelegate<Action<object, System.Threading.Thread>>();

    static readonly List<Fiber> waiting = [];
    static readonly Stack<AutoResetEvent> idleGates = [];
    static readonly Fiber driver = new() { Gate = new(false) };
    static Fiber current;
    static long now, turns;

    public static bool IsOver { get; private set; }

    static Scheduler()
    {
        var taken = new AutoResetEvent(false);
        ThreadPool.QueueUserWorkItem(_ => { taken.Set(); System.Threading.Thread.Sleep(Timeout.Infinite); });
        taken.WaitOne();
    }

    /// Returns when `main` has, when a thread has crashed the process, or when nothing can go on.
    public static void RunToEnd(Action main)
    {
        (now, turns, IsOver) = (0, 0, false);
        Start(() => { main(); IsOver = true; });
        HandOver(Pick());
        driver.Gate.WaitOne();
    }

    public static void Start(Action body, long delay = 0) => waiting.Add(new() { Body = body, Deadline = now + delay });

    /// False if the time ran out first.
    public static bool Until(Func<bool> isReady, long limit = Forever)
    {
        if (IsOver) throw new RunIsOver();
        if (isReady()) return true;
        var self = current;
        (self.IsReady, self.Deadline) = (isReady, limit == Forever ? Forever : now + limit);
        waiting.Add(self);
        var next = Pick();
        if (next != self)
        {
            HandOver(next);
            self.Gate.WaitOne();
        }
        return IsOver ? throw new RunIsOver() : isReady();
    }

    public static void Sleep(long milliseconds) => Until(() => false, milliseconds);

    static Fiber Pick()
    {
        while (poolItems.TryDequeue(out var item))
        {
            var captured = item;
            Start(() => dispatch(captured, System.Threading.Thread.CurrentThread));
        }
        // An endless retry of work that hangs would never end.
        if (++turns > 1500) IsOver = true;
        var next = IsOver ? null : waiting.Find(fiber => fiber.Deadline <= now || fiber.IsReady()) ?? waiting.MinBy(fiber => fiber.Deadline);
        if (next is null || (next.Deadline == Forever && !next.IsReady()))
        {
            // The threads that have started unwind one by one.
            IsOver = true;
            waiting.RemoveAll(fiber => fiber.Gate is null);
            next = waiting.FirstOrDefault() ?? driver;
        }
        else if (!next.IsReady()) now = Math.Max(now, next.Deadline);
        waiting.Remove(next);
        return current = next;
    }

    static void HandOver(Fiber next)
    {
        if (next.Gate is null && !idleGates.TryPop(out next.Gate))
        {
            var gate = next.Gate = new(false);
            new System.Threading.Thread(() => Carry(gate)) { IsBackground = true }.UnsafeStart();
        }
        next.Gate.Set();
    }

    static void Carry(AutoResetEvent gate)
    {
        while (gate.WaitOne())
        {
            do
            {
                current.Gate = gate;
                try { current.Body(); }
                catch (Exception) { IsOver = true; }
            } while (Pick().Gate is null);
            idleGates.Push(gate);
            current.Gate.Set();
        }
    }
}
