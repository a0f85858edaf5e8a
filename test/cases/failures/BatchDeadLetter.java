// verdict: no-guarantee
// expect: failure-skips-record
// fixed: at-least-once
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;

public class BatchDeadLetter {
    static void run(Store store) {
        Properties props = new Properties();
        props.put("group.id", "depot");
        props.put("auto.offset.reset", "earliest");
        props.put("enable.auto.commit", "false");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
        consumer.subscribe(List.of("parcels"));
        while (true) {
            ConsumerRecords<String, String> records = consumer.poll(Duration.ofSeconds(1));
            List<String> parcels = new ArrayList<>();
            records.forEach(record -> parcels.add(record.value()));
            try {
                store.saveAll(parcels);
            } catch (RuntimeException e) {
                e.printStackTrace();
            }
            consumer.commitSync();
        }
    }
}
