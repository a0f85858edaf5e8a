// expect: failure-skips-record@info
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;

public class Depot {
    ParcelRepository parcels;

    public void run() {
        Properties props = new Properties();
        props.put("group.id", "depot");
        props.put("enable.auto.commit", "false");
        props.put("auto.offset.reset", "earliest");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
        consumer.subscribe(List.of("parcels"));
        while (true) {
            for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                try {
                    parcels.save(record.value());
                } catch (PersistenceException e) {
                    if (!parcels.existsById(record.key())) throw e;
                }
            }
            consumer.commitSync();
        }
    }
}
