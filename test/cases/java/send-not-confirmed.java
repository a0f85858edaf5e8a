// verdict: at-most-once
// expect: output-not-confirmed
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
        props.put("enable.auto.commit", "false");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
        Producer<String, String> producer = new KafkaProducer<>(Map.of("bootstrap.servers", "kafka:9092"));
        consumer.subscribe(List.of("orders"));
        while (true) {
            ConsumerRecords<String, String> records = consumer.poll(Duration.ofSeconds(1)); // <- at-most-once
            for (var record : records) {
                producer.send(new ProducerRecord<>("invoices", record.key(), record.value())); // <- output-not-confirmed
            }
            consumer.commitSync();
        }
    }
}
