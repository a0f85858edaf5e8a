// verdict: at-most-once
// expect: unawaited-handler
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import reactor.core.publisher.*;

class Billing {
    private Ledger ledger;

    void run() throws Exception {
        Properties props = new Properties();
        props.put("group.id", "billing");
        props.put("auto.offset.reset", "earliest");
        props.put("enable.auto.commit", "false");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
        consumer.subscribe(List.of("orders"));
        while (true) {
            ConsumerRecords<String, String> records = consumer.poll(Duration.ofSeconds(1));
            for (var record : records) {
                orders.tryEmitNext(record.value());
            }
            consumer.commitSync();
        }
    }

    private final Sinks.Many<String> orders = Sinks.many().unicast().onBackpressureBuffer();

    Flux<String> orders() {
        return orders.asFlux();
    }
}
