import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.KStream;
import org.springframework.boot.autoconfigure.kafka.KafkaProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.kafka.annotation.EnableKafkaStreams;
import org.springframework.kafka.config.KafkaStreamsConfiguration;

@EnableKafkaStreams
@Configuration
class Orders {
    @Bean
    KafkaStreamsConfiguration defaultKafkaStreamsConfig(KafkaProperties properties) {
        Map<String, Object> props = new HashMap<>(properties.buildStreamsProperties(null));
        props.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, 2);
        return new KafkaStreamsConfiguration(props);
    }

    @Bean
    KStream<String, String> orders(StreamsBuilder builder) {
        return builder.stream("orders");
    }

    @Bean
    KStream<String, String> invoices(KStream<String, String> orders) {
        orders.mapValues(String::trim).to("invoices");
        return orders;
    }
}
