import com.acme.store.Store;
import io.micronaut.configuration.kafka.annotation.KafkaListener;
import io.micronaut.configuration.kafka.annotation.Topic;

@KafkaListener("billing")
class Orders {
    private final Store store;

    Orders(Store store) {
        this.store = store;
    }

    @Topic("orders")
    void save(String order) {
        store.save(order);
    }
}
