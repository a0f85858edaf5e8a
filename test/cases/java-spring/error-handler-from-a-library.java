// verdict: unknown
import com.acme.messaging.AcmeErrorHandlers;
import org.springframework.context.annotation.*;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.listener.CommonErrorHandler;

@Configuration
class Orders {
    OrderStore store;

    @Bean
    CommonErrorHandler errorHandler() {
        return AcmeErrorHandlers.standard();
    }

    @KafkaListener(topics = "orders", groupId = "g")
    void place(String order) {
        store.save(order);
    }
}
