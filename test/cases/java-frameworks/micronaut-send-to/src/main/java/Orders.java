import com.acme.store.Store;
import io.micronaut.configuration.kafka.annotation.ErrorStrategy;
import io.micronaut.configuration.kafka.annotation.ErrorStrategyValue;
import io.micronaut.configuration.kafka.annotation.KafkaListener;
import io.micronaut.configuration.kafka.annotation.OffsetReset;
import io.micronaut.configuration.kafka.annotation.Topic;
import io.micronaut.messaging.annotation.SendTo;

@KafkaListener(offsetReset = OffsetReset.EARLIEST, errorStrategy = @ErrorStrategy(value = ErrorStrategyValue.RETRY_ON_ERROR, retryCount = 3))
class Orders {
    private final Store store;

    Orders(Store store) {
        this.store = store;
    }

    @Topic("orders")
    @SendTo("invoices")
    String bill(String order) {
        return order.trim();
    }
}
