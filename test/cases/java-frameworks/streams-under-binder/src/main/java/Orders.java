import java.util.function.Function;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.KTable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration
class Orders {
    @Bean
    Function<KStream<String, String>, Function<KTable<String, String>, KStream<String, String>>> bill() {
        return orders -> customers -> orders.join(customers, (order, customer) -> order + customer);
    }
}
