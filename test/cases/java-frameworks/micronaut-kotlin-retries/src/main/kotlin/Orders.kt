import com.acme.store.Store
import io.micronaut.configuration.kafka.annotation.ErrorStrategy
import io.micronaut.configuration.kafka.annotation.ErrorStrategyValue
import io.micronaut.configuration.kafka.annotation.KafkaListener
import io.micronaut.configuration.kafka.annotation.OffsetReset
import io.micronaut.configuration.kafka.annotation.Topic

@KafkaListener(
    offsetReset = OffsetReset.EARLIEST,
    errorStrategy = ErrorStrategy(value = ErrorStrategyValue.RETRY_ON_ERROR, retryCount = 3),
)
class Orders(private val store: Store) {
    @Topic("orders")
    fun save(order: String) = store.save(order)
}
