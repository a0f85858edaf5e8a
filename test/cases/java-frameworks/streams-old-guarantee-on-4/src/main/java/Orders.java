import com.acme.store.Store;
import java.util.Properties;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;

class Orders {
    static void run(Store store) {
        Properties props = new Properties();
        props.put(StreamsConfig.APPLICATION_ID_CONFIG, "billing");
        props.put("processing.guarantee", "exactly_once");
        StreamsBuilder builder = new StreamsBuilder();
        builder.stream("orders").to("invoices");
        new KafkaStreams(builder.build(), props).start();
    }
}
