// verdict: at-least-once
// clean
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.TopicPartition;

class Worker {
    OrderStore store;
    Map<TopicPartition, OffsetAndMetadata> finished;

    void run() {
        Properties props = new Properties();
        props.put("group.id", "g");
        props.put("auto.offset.reset", "earliest");
        props.put("enable.auto.commit", "false");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
        consumer.subscribe(List.of("orders"));
        try {
            while (true) {
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                    var next = Map.of(new TopicPartition(record.topic(), record.partition()), new OffsetAndMetadata(record.offset() + 1));
                    store.save(record.value());
                    finished = next;
                    consumer.commitAsync(finished, null);
                }
            }
        } finally {
            if (finished != null) consumer.commitSync(finished);
        }
    }
}
