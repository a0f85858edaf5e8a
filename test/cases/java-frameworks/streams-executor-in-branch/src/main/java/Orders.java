import com.acme.store.Store;
import java.util.Properties;
import java.util.concurrent.ExecutorService;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Branched;

class Orders {
    static void run(Store store, ExecutorService pool) {
        Properties props = new Properties();
        props.put(StreamsConfig.APPLICATION_ID_CONFIG, "billing");
        StreamsBuilder builder = new StreamsBuilder();
        builder.stream("orders")
                .split()
                .branch((id, order) -> id == null, Branched.withConsumer(odd -> odd.to("odd-orders")))
                .defaultBranch(Branched.withConsumer(rest -> rest.foreach((id, order) -> pool.execute(() -> store.save(order)))));
        new KafkaStreams(builder.build(), props).start();
    }
}
