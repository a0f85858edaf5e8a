// verdict: at-least-once
// clean
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import org.apache.kafka.clients.consumer.*;

class Worker {
    Store store;
    Logger log;

    void run() {
        Properties props = new Properties();
        props.put("group.id", "billing");
        props.put("enable.auto.commit", "false");
        props.put("auto.offset.reset", "earliest");
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props)) {
            consumer.subscribe(List.of("orders"));
            while (true) {
                List<CompletableFuture<Void>> all = new ArrayList<>();
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                    CompletableFuture<Void> saving = CompletableFuture.runAsync(() -> store.save(record.value()));
                    saving.exceptionally(failure -> { log.error("Not saved", failure); return null; });
                    all.add(saving);
                }
                CompletableFuture.allOf(all.toArray(new CompletableFuture[0])).join();
                consumer.commitSync();
            }
        }
    }
}
