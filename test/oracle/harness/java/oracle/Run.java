package oracle;

import java.io.*;
import java.lang.reflect.Method;
import java.nio.file.*;
import java.util.*;

/** One program under one schedule. `schedules.ts` describes the fields and the trace. */
public final class Run {
    static Run current;

    private final StringJoiner trace = new StringJoiner(" ");
    private final String[] schedule;
    private int faultyAttempts, idlePolls;
    Runnable stop;

    private Run(String fields) {
        schedule = fields.split(",");
        faultyAttempts = Integer.parseInt(schedule[2]);
    }

    public static void main(String[] args) throws Exception {
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        List<String> lines = new ArrayList<>();
        for (String plan : Files.readAllLines(Path.of("plan.txt"))) {
            Method main = Class.forName("program" + lines.size() + ".OrdersWorker").getMethod("main", String[].class);
            StringJoiner traces = new StringJoiner(";");
            for (String schedule : plan.split(";")) {
                current = new Run(schedule);
                Scheduler.runToEnd(() -> {
                    try {
                        main.invoke(null, (Object) args);
                    } catch (ReflectiveOperationException crash) {
                        // The program ends with its main thread.
                        haltIfBroken(crash.getCause());
                    }
                });
                traces.add(current.trace.toString());
            }
            lines.add(traces.toString());
        }
        Files.write(Path.of("traces.txt"), lines);
    }

    /** A fault of the JVM must not pass for something that the program did. */
    static void haltIfBroken(Throwable failure) {
        if (!(failure instanceof VirtualMachineError || failure instanceof LinkageError)) return;
        failure.printStackTrace(System.out);
        Runtime.getRuntime().halt(1);
    }

    void note(String kind, Object offset) {
        if (!Scheduler.isOver) trace.add(kind + ":" + offset);
    }

    boolean reach(String moment, String record) {
        boolean stops = record.equals(schedule[0]) && moment.equals(schedule[7]);
        if (stops) stop.run();
        return stops;
    }

    long limit(long milliseconds) {
        return milliseconds == Long.parseLong(schedule[8]) ? 200 : milliseconds;
    }

    /** The first empty poll ends while a slow write still runs. The second outlasts it, and stops the program. */
    void idle() {
        Scheduler.sleep(++idlePolls == 1 ? 200_000 : 100_000_000);
        if (idlePolls > 1) stop.run();
    }

    void write(String kind, String record) {
        if (kind.equals(schedule[1])) reach("write", record);
        int at = 0;
        if (record.equals(schedule[0]) && kind.equals("rescue")) at = 5;
        if (record.equals(schedule[0]) && kind.equals(schedule[1]) && faultyAttempts-- > 0) at = 3;
        Scheduler.sleep(at == 0 ? 10 : Long.parseLong(schedule[at]));
        if (at != 0 && schedule[at + 1].equals("true")) throw new IllegalStateException("the store is down");
        note(kind, record);
    }
}
