import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;

class Orders {
    static void run(KafkaProducer<String, String> producer) {
        Properties props = new Properties();
        props.put(StreamsConfig.APPLICATION_ID_CONFIG, "billing");
        StreamsBuilder builder = new StreamsBuilder();
        builder.<String, String>stream("orders").foreach((id, order) -> producer.send(new ProducerRecord<>("audit", id, order)));
        new KafkaStreams(builder.build(), props).start();
    }
}
