// verdict: at-least-once
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import org.apache.kafka.clients.consumer.*;

class Worker {
    private OrderStore store;
    private DeadLetters deadLetters;

    void run() throws Exception {
        Properties props = new Properties();
        props.put("group.id", "orders");
        props.put("auto.offset.reset", "earliest");
        props.put("enable.auto.commit", "false");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
        consumer.subscribe(List.of("orders"));
        List<ConsumerRecord<String, String>> batch = new ArrayList<>();
        while (true) {
            for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                batch.add(record);
                if (batch.size() < 100) continue;
                for (ConsumerRecord<String, String> each : batch) {
                    CountDownLatch done = new CountDownLatch(1);
                    new Thread(() -> { store.save(each.value()); done.countDown(); }).start();
                    done.await();
                }
                consumer.commitSync(Map.of(new TopicPartition(record.topic(), record.partition()), new OffsetAndMetadata(record.offset() + 1)));
                batch.clear();
            }
        }
    }
}
