// verdict: no-guarantee
// expect: failure-skips-record
import com.acme.store.Store
import org.springframework.kafka.annotation.KafkaListener
import org.springframework.stereotype.Component

@Component
class Billing(private val store: Store) {
    @KafkaListener(topics = ["\${billing.topic:orders}"], groupId = "billing")
    suspend fun onOrder(order: String) {
        store.save(order)
    }
}
