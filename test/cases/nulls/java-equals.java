// expect: null-record-field@hint
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;

class Gates {
    void follow(GateStore store) {
        var consumer = new KafkaConsumer<String, String>(
            Map.of("group.id", "gates", "auto.offset.reset", "earliest", "enable.auto.commit", false));
        while (true) {
            for (var record : consumer.poll(Duration.ofSeconds(1))) {
                if (record.key().equals("north")) store.upsert(record.value());
            }
            consumer.commitSync();
        }
    }
}
