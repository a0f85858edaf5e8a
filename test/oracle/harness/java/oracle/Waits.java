package oracle;

import static oracle.Scheduler.until;

import java.util.List;
import java.util.concurrent.*;

/** The library's types that start threads or block. Each is the real one where it can be, and waits on the scheduler. */
public final class Waits {
    private static long limit(long time, TimeUnit unit) { return Run.current.limit(unit.toMillis(time)); }

    private static void awaitDone(Future<?> future, long time, TimeUnit unit) throws TimeoutException {
        if (!until(future::isDone, limit(time, unit))) throw new TimeoutException();
    }

    public static final class Thread {
        private final Runnable body;
        private boolean hasEnded;

        public Thread(Runnable body) { this.body = body; }
        public static void sleep(long milliseconds) { Scheduler.sleep(milliseconds); }
        public void start() { Scheduler.start(() -> { try { body.run(); } finally { hasEnded = true; } }); }
        public void join() { until(() -> hasEnded); }
        public void join(long milliseconds) { until(() -> hasEnded, Run.current.limit(milliseconds)); }
        public boolean isAlive() { return !hasEnded; }
    }

    public static final class Runtime {
        public static Runtime getRuntime() { return new Runtime(); }
        public void addShutdownHook(Thread hook) { Run.current.stop = hook.body; }
    }

    public static final class Executors {
        public static ExecutorService newFixedThreadPool(int size) { return new Pool(size); }
        public static ExecutorService newSingleThreadExecutor() { return new Pool(1); }
    }

    private static final class Pool extends AbstractExecutorService {
        private final Semaphore threads;
        private int unfinished;
        private boolean isShutdown;

        Pool(int size) { threads = new Semaphore(size); }

        @Override public void execute(Runnable task) {
            unfinished++;
            Scheduler.start(() -> {
                threads.acquire();
                try { task.run(); } finally { threads.release(); unfinished--; }
            });
        }

        @Override protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
            return new FutureTask<>(task) {
                @Override public T get() throws InterruptedException, ExecutionException {
                    until(this::isDone);
                    return super.get();
                }

                @Override public T get(long time, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
                    awaitDone(this, time, unit);
                    return super.get();
                }
            };
        }

        @Override public void shutdown() { isShutdown = true; }
        @Override public List<Runnable> shutdownNow() { throw new UnsupportedOperationException(); }
        @Override public boolean isShutdown() { return isShutdown; }
        @Override public boolean isTerminated() { return isShutdown && unfinished == 0; }
        @Override public boolean awaitTermination(long time, TimeUnit unit) { return until(this::isTerminated, limit(time, unit)); }
    }

    public static final class CompletableFuture<T> extends java.util.concurrent.CompletableFuture<T> {
        private static <T> CompletableFuture<T> following(java.util.concurrent.CompletableFuture<T> real) {
            CompletableFuture<T> own = new CompletableFuture<>();
            real.handle((value, failure) -> failure == null ? own.complete(value) : own.completeExceptionally(failure));
            return own;
        }

        public static CompletableFuture<Void> runAsync(Runnable task) { return runAsync(task, Scheduler::start); }

        public static CompletableFuture<Void> runAsync(Runnable task, Executor executor) {
            return following(java.util.concurrent.CompletableFuture.runAsync(task, executor));
        }

        public static CompletableFuture<Void> allOf(CompletableFuture<?>... all) {
            return following(java.util.concurrent.CompletableFuture.allOf(all));
        }

        public static CompletableFuture<Object> anyOf(CompletableFuture<?>... all) {
            return following(java.util.concurrent.CompletableFuture.anyOf(all));
        }

        @Override public <U> CompletableFuture<U> newIncompleteFuture() { return new CompletableFuture<>(); }

        @Override public T join() {
            until(this::isDone);
            return super.join();
        }

        @Override public T get() throws InterruptedException, ExecutionException {
            until(this::isDone);
            return super.get();
        }

        @Override public T get(long time, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
            awaitDone(this, time, unit);
            return super.get();
        }
    }

    public static final class CountDownLatch extends java.util.concurrent.CountDownLatch {
        public CountDownLatch(int count) { super(count); }
        @Override public void await() { until(() -> getCount() == 0); }
        @Override public boolean await(long time, TimeUnit unit) { return until(() -> getCount() == 0, limit(time, unit)); }
    }

    public static final class Semaphore extends java.util.concurrent.Semaphore {
        public Semaphore(int permits) { super(permits); }
        @Override public void acquire() { acquire(1); }

        @Override public void acquire(int permits) {
            until(() -> availablePermits() >= permits);
            acquireUninterruptibly(permits);
        }

        @Override public boolean tryAcquire(int permits, long time, TimeUnit unit) {
            return until(() -> availablePermits() >= permits, limit(time, unit)) && tryAcquire(permits);
        }
    }

    public static final class LinkedBlockingQueue<T> extends java.util.concurrent.LinkedBlockingQueue<T> {
        @Override public T take() {
            until(() -> !isEmpty());
            return remove();
        }
    }
}
