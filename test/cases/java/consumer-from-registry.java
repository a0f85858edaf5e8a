// verdict: untracked
// expect: offset-never-committed
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;

class Billing {
    private Ledger ledger;
    private final Map<String, Consumer<String, String>> consumers = new HashMap<>();

    Consumer<String, String> consumer() {
        return consumers.computeIfAbsent(
            "orders",
            name -> new KafkaConsumer<>(Map.of("group.id", "billing", "auto.offset.reset", "earliest", "enable.auto.commit", "false")));
    }

    void run() {
        consumer().subscribe(List.of("orders"));
        while (true) {
            ConsumerRecords<String, String> records = consumer().poll(Duration.ofSeconds(1)); // <- untracked, offset-never-committed
            for (var record : records) ledger.book(record.value());
        }
    }
}
