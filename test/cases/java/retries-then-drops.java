// verdict: at-least-once
// expect: retries-exhausted-skip
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.TopicPartition;

class Billing {
    private Ledger ledger;

    void run() throws Exception {
        Properties props = new Properties();
        props.put("bootstrap.servers", "kafka:9092");
        props.put("group.id", "billing");
        props.put("auto.offset.reset", "earliest");
        props.put("enable.auto.commit", "false");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
        consumer.subscribe(List.of("orders"));
        while (true) {
            ConsumerRecords<String, String> records = consumer.poll(Duration.ofSeconds(1)); // <- at-least-once
            for (var record : records) {
                for (int attempt = 0; attempt < 3; attempt++) {
                    try {
                        ledger.book(record.value());
                        break;
                    } catch (Exception e) { // <- retries-exhausted-skip
                        Thread.sleep(100);
                    }
                }
            }
            consumer.commitSync();
        }
    }
}
