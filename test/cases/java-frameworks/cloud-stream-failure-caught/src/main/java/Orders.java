import com.acme.store.Store;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.messaging.Message;

@Configuration
class Orders {
    private static final Logger log = LoggerFactory.getLogger(Orders.class);

    @Bean
    Consumer<Message<String>> save(Store store) {
        return message -> {
            try {
                store.save(message.getPayload());
            } catch (RuntimeException e) {
                log.error("Could not save", e);
            }
        };
    }
}
