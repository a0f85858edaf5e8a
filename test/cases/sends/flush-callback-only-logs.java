// verdict: no-guarantee
// expect: failure-skips-record
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;

public class Relay {
    private static final Logger log = LoggerFactory.getLogger(Relay.class);

    public static void main(String[] args) {
        Properties props = new Properties();
        props.put("group.id", "depot");
        props.put("enable.auto.commit", "false");
        props.put("auto.offset.reset", "earliest");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
        KafkaProducer<String, String> producer = new KafkaProducer<>(new Properties());
        consumer.subscribe(List.of("parcels"));
        while (true) {
            for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                producer.send(new ProducerRecord<>("copies", record.value()), (metadata, failure) -> {
                    if (failure != null) log.error("not delivered: {}", failure.getMessage());
                });
            }
            producer.flush();
            consumer.commitSync();
        }
    }
}
