import com.acme.store.Store;
import io.micronaut.configuration.kafka.annotation.ErrorStrategy;
import io.micronaut.configuration.kafka.annotation.ErrorStrategyValue;
import io.micronaut.configuration.kafka.annotation.KafkaListener;
import io.micronaut.configuration.kafka.annotation.OffsetReset;
import io.micronaut.configuration.kafka.annotation.OffsetStrategy;
import io.micronaut.configuration.kafka.annotation.Topic;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

@KafkaListener(offsetStrategy = OffsetStrategy.DISABLED, offsetReset = OffsetReset.EARLIEST, errorStrategy = @ErrorStrategy(value = ErrorStrategyValue.RETRY_ON_ERROR, retryCount = 3))
class Orders {
    private final Store store;

    Orders(Store store) {
        this.store = store;
    }

    @Topic("orders")
    void save(String order, long offset, int partition, String topic, Consumer<String, String> consumer) {
        store.save(order);
        consumer.commitSync(Map.of(new TopicPartition(topic, partition), new OffsetAndMetadata(offset + 1)));
    }
}
