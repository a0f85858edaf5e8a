// verdict: at-least-once
// expect: retries-exhausted-skip
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;

public class Worker {
    private Store store;

    public void run() throws Exception {
        Properties settings = new Properties();
        settings.put("group.id", "orders");
        settings.put("auto.offset.reset", "earliest");
        settings.put("enable.auto.commit", "false");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(settings);
        consumer.subscribe(List.of("orders"));
        while (true) {
            for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                try {
                    for (int attempt = 1; ; attempt++) {
                        try {
                            store.save(record.value());
                            break;
                        } catch (StoreException e) {
                            if (attempt == 3) throw e;
                        }
                    }
                } catch (StoreException e) {
                    System.err.println("giving up");
                }
            }
            consumer.commitSync();
        }
    }
}
