import com.acme.store.Store;
import java.util.Properties;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;

class Orders {
    static void run(Store store) {
        Properties props = new Properties();
        props.put(StreamsConfig.APPLICATION_ID_CONFIG, "billing");
        StreamsBuilder builder = new StreamsBuilder();
        builder.stream("orders").groupByKey().count();
        new KafkaStreams(builder.build(), props).start();
    }
}
