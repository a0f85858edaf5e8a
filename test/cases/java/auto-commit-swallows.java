// verdict: no-guarantee
// expect: failure-skips-record
// fixed: at-least-once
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
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
        consumer.subscribe(List.of("orders"));
        while (true) {
            ConsumerRecords<String, String> records = consumer.poll(Duration.ofSeconds(1)); // <- no-guarantee
            for (var record : records) {
                try {
                    ledger.book(record.value());
                } catch (Exception e) { // <- failure-skips-record
                    e.printStackTrace();
                }
            }
        }
    }
}
