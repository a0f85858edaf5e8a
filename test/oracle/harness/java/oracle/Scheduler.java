package oracle;

import java.util.*;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;

/** Runs one thread at a time, and moves a virtual clock when none can go on. */
final class Scheduler {
    static final long FOREVER = Long.MAX_VALUE;
    /** An endless retry of work that hangs would never end. */
    private static final int MAX_TURNS = 1000;

    private static final class Fiber {
        Runnable body;
        BooleanSupplier isReady = () -> false;
        long deadline = now;
        /** Of the thread that carries it, once it has started. */
        Semaphore gate;
    }

    private static final Error RUN_IS_OVER = new Error("the run is over");
    private static final List<Fiber> waiting = new ArrayList<>();
    private static final Deque<Semaphore> idleGates = new ArrayDeque<>();
    private static final Fiber driver = new Fiber();
    private static Fiber current;
    private static long now, turns;
    static boolean isOver;

    /** Returns when `main` has, or when nothing can go on. */
    static void runToEnd(Runnable main) {
        now = turns = 0;
        isOver = false;
        driver.gate = new Semaphore(0);
        start(() -> {
            try { main.run(); } finally { isOver = true; }
        });
        handOver(pick());
        driver.gate.acquireUninterruptibly();
    }

    static void start(Runnable body) {
        Fiber fiber = new Fiber();
        fiber.body = body;
        waiting.add(fiber);
    }

    /** False if the time ran out first. */
    static boolean until(BooleanSupplier isReady, long limit) {
        if (!isOver && !isReady.getAsBoolean()) {
            Fiber self = current;
            self.isReady = isReady;
            self.deadline = limit == FOREVER ? FOREVER : now + limit;
            waiting.add(self);
            if (pick() != self) {
                handOver(current);
                self.gate.acquireUninterruptibly();
            }
        }
        if (isOver) throw RUN_IS_OVER;
        return isReady.getAsBoolean();
    }

    static void until(BooleanSupplier isReady) { until(isReady, FOREVER); }

    static void sleep(long milliseconds) { until(() -> false, milliseconds); }

    private static Fiber pick() {
        current = waiting.stream().filter(fiber -> fiber.deadline <= now || fiber.isReady.getAsBoolean()).findFirst().orElse(null);
        if (current == null && !waiting.isEmpty()) {
            current = Collections.min(waiting, Comparator.comparingLong(fiber -> fiber.deadline));
            now = current.deadline;
        }
        if (isOver || current == null || now == FOREVER || ++turns > MAX_TURNS) {
            // The threads that have started unwind one by one.
            isOver = true;
            waiting.removeIf(fiber -> fiber.gate == null);
            current = waiting.isEmpty() ? driver : waiting.get(0);
        }
        waiting.remove(current);
        return current;
    }

    private static void handOver(Fiber next) {
        if (next.gate == null) next.gate = idleGates.poll();
        if (next.gate == null) {
            Semaphore gate = next.gate = new Semaphore(0);
            Thread carrier = new Thread(() -> carry(gate));
            carrier.setDaemon(true);
            carrier.start();
        }
        next.gate.release();
    }

    private static void carry(Semaphore gate) {
        while (true) {
            gate.acquireUninterruptibly();
            do {
                current.gate = gate;
                // A future that was cancelled has interrupted this thread, which now carries another.
                Thread.interrupted();
                try {
                    current.body.run();
                } catch (Throwable uncaught) {
                    // It ends only its thread.
                    Run.haltIfBroken(uncaught);
                }
            } while (pick().gate == null);
            idleGates.push(gate);
            current.gate.release();
        }
    }
}
