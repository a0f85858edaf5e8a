// expect: failure-skips-record@info
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;

public class Depot {
    ParcelRepository parcels;

    static String checked(String label) {
        if (label.length() > 8) throw new IllegalArgumentException("too long");
        return label;
    }

    boolean isKnown(String label) {
        try {
            checked(label);
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    public void run() {
        Properties props = new Properties();
        props.put("group.id", "depot");
        props.put("enable.auto.commit", "false");
        props.put("auto.offset.reset", "earliest");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
        consumer.subscribe(List.of("parcels"));
        while (true) {
            for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                parcels.save(record.value());
                if (isKnown(record.key())) parcels.saveLabel(record.key());
            }
            consumer.commitSync();
        }
    }
}
