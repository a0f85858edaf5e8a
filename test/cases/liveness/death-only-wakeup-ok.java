// forbid: consumer-dies-silently
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import org.apache.kafka.clients.consumer.*;

class GateWorker implements Runnable {
    private final KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
        Map.of("group.id", "gates", "auto.offset.reset", "earliest", "enable.auto.commit", false));
    private final GateStore store = GateStores.open();

    @Override
    public void run() {
        try {
            while (true) {
                for (var record : consumer.poll(Duration.ofSeconds(1))) {
                    store.upsert(record.value());
                }
                consumer.commitSync();
            }
        } catch (WakeupException failure) {
            failure.printStackTrace();
        } finally {
            consumer.close();
        }
    }
}

class Gates {
    private final ExecutorService pool = Executors.newSingleThreadExecutor();

    public void start() {
        pool.submit(new GateWorker());
    }
}
