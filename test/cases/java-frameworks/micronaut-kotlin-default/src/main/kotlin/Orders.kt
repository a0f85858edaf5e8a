import com.acme.store.Store
import io.micronaut.configuration.kafka.annotation.KafkaListener
import io.micronaut.configuration.kafka.annotation.OffsetReset
import io.micronaut.configuration.kafka.annotation.Topic

@KafkaListener(offsetReset = OffsetReset.EARLIEST)
class Orders(private val store: Store) {
    @Topic("orders")
    fun save(order: String) {
        store.save(order)
    }
}
