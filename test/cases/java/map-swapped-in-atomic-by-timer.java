// verdict: at-most-once
// expect: unawaited-handler
import java.io.*;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import org.apache.kafka.clients.consumer.*;

class Billing {
    private Ledger ledger;
    private final AtomicReference<Map<String, String>> pending = new AtomicReference<>(new HashMap<>());
    void run() throws Exception {
        Properties props = new Properties();
        props.put("group.id", "billing");
        props.put("auto.offset.reset", "earliest");
        props.put("enable.auto.commit", "false");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
        consumer.subscribe(List.of("orders"));
        Executors.newSingleThreadScheduledExecutor().scheduleAtFixedRate(() -> ledger.saveAll(pending.getAndSet(new HashMap<>())), 1, 1, TimeUnit.SECONDS);
        while (true) {
            for (var record : consumer.poll(Duration.ofSeconds(1))) pending.get().put(record.key(), record.value());
            consumer.commitSync();
        }
    }
}
