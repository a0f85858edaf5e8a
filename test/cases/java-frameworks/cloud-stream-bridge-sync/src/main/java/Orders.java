import java.util.function.Consumer;
import org.springframework.cloud.stream.function.StreamBridge;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.messaging.support.MessageBuilder;

@Configuration
class Orders {
    @Bean
    Consumer<String> save(StreamBridge bridge) {
        return order -> {
            if (!bridge.send("invoices-out-0", MessageBuilder.withPayload(order).build())) {
                throw new IllegalStateException("Not sent");
            }
        };
    }
}
