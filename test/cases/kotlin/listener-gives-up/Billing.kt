// verdict: at-least-once
// expect: retries-exhausted-skip
// fixed
import com.acme.store.Store
import org.springframework.kafka.annotation.KafkaListener
import org.springframework.stereotype.Component

@Component
class Billing(private val store: Store) {
    @KafkaListener(topics = ["\${billing.topic:orders}"], groupId = "billing")
    fun onOrder(order: String) {
        store.save(order)
    }
}
