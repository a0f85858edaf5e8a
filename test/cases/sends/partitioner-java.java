// expect: key-ignored-by-partitioner@warning
// fixed
import java.util.Properties;
import org.apache.kafka.clients.producer.*;

class Doors {
    void opened(String door) throws Exception {
        Properties settings = new Properties();
        settings.put(ProducerConfig.PARTITIONER_CLASS_CONFIG, RoundRobinPartitioner.class.getName());
        try (var producer = new KafkaProducer<String, String>(settings)) {
            producer.send(new ProducerRecord<>("doors", door, "open")).get();
        }
    }
}
