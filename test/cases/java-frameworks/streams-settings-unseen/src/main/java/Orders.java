import java.util.Properties;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;

class Orders {
    static void run(Properties props) {
        StreamsBuilder builder = new StreamsBuilder();
        builder.stream("orders").to("invoices");
        new KafkaStreams(builder.build(), props).start();
    }
}
