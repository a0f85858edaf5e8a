import java.util.Properties;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.ProductionExceptionHandler;

class Orders {
    static void run() {
        Properties props = new Properties();
        props.put(StreamsConfig.APPLICATION_ID_CONFIG, "billing");
        props.put(StreamsConfig.DEFAULT_PRODUCTION_EXCEPTION_HANDLER_CLASS_CONFIG, Lenient.class.getName());
        StreamsBuilder builder = new StreamsBuilder();
        builder.stream("orders").to("invoices");
        new KafkaStreams(builder.build(), props).start();
    }
}

class Lenient implements ProductionExceptionHandler {
    @Override
    public ProductionExceptionHandlerResponse handle(ProducerRecord<byte[], byte[]> record, Exception failure) {
        return ProductionExceptionHandlerResponse.CONTINUE;
    }
}
