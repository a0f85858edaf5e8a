import java.util.Properties;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;

class Orders {
    static void run() {
        Properties props = new Properties();
        props.put(StreamsConfig.APPLICATION_ID_CONFIG, "billing");
        StreamsBuilder builder = new StreamsBuilder();
        builder.<String, String>stream("orders").process(Dedup::new, "seen").to("unique-orders");
        new KafkaStreams(builder.build(), props).start();
    }
}

class Dedup implements Processor<String, String, String, String> {
    private ProcessorContext<String, String> context;
    private KeyValueStore<String, String> seen;

    @Override
    public void init(ProcessorContext<String, String> context) {
        this.context = context;
        seen = context.getStateStore("seen");
    }

    @Override
    public void process(Record<String, String> record) {
        try {
            context.forward(record);
        } catch (Exception e) {
            e.printStackTrace();
        }
    }
}
