// verdict: at-least-once
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;

class Billing {
    void run(List<Account> accounts, Ledger ledger) {
        var settings = new Properties();
        settings.put("group.id", "billing");
        settings.put("auto.offset.reset", "earliest");
        settings.put("enable.auto.commit", "false");
        var consumer = new KafkaConsumer<String, String>(settings);
        consumer.subscribe(List.of("orders"));
        while (true) {
            for (var order : consumer.poll(Duration.ofSeconds(1))) {
                boolean isCovered = accounts.stream().allMatch(account -> ledger.reserve(account, order.value()));
                ledger.save(order.value(), isCovered);
            }
            consumer.commitSync();
        }
    }
}
