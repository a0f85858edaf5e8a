// verdict: at-least-once
// clean
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.TopicPartition;

class Worker {
    OrderStore store;

    void run() {
        Properties props = new Properties();
        props.put("group.id", "g");
        props.put("auto.offset.reset", "earliest");
        props.put("enable.auto.commit", "false");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
        consumer.subscribe(List.of("orders"));
        while (true) {
            for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                if (!store.findCustomer(record.key()).isActive()) continue;
                Order order;
                try {
                    order = Payloads.mapData(record.value(), Order.class);
                } catch (RuntimeException e) {
                    continue;
                }
                store.save(order);
            }
            consumer.commitSync();
        }
    }
}
