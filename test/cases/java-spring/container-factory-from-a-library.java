// verdict: unknown
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
class Orders {
    OrderStore store;

    @KafkaListener(topics = "orders", groupId = "g", containerFactory = "acmeContainerFactory")
    void place(String order) {
        store.save(order);
    }
}
