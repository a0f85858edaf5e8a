import java.util.Properties;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;

class Orders {
    static void run(boolean isOn) {
        if (!isOn) return;
        try {
            Properties props = new Properties();
            props.put("application.id", "billing");
            props.put("processing.guarantee", "exactly_once_v2");
            Topology topology = new Topology().addSource("in", "orders").addSink("out", "invoices", "in");
            try (KafkaStreams streams = new KafkaStreams(topology, props)) {
                streams.start();
            }
        } catch (RuntimeException e) {
            e.printStackTrace();
        }
    }
}
