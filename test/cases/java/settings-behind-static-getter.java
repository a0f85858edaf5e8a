// verdict: at-least-once
// expect: implicit-offset-reset
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;

class Shared {
    @Getter
    private static final Properties settings = new Properties();

    static void init() {
        settings.put("bootstrap.servers", "kafka:9092");
        settings.put("group.id", "billing");
    }
}

class Billing {
    private Ledger ledger;

    void run() {
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(Shared.getSettings()); // <- implicit-offset-reset
        consumer.subscribe(List.of("orders"));
        while (true) {
            for (var record : consumer.poll(Duration.ofSeconds(1))) ledger.book(record.value()); // <- at-least-once
        }
    }
}
