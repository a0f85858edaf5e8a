// verdict: no-guarantee
// expect: failure-skips-record
// fixed
import com.acme.store.Store
import org.springframework.kafka.annotation.KafkaListener
import org.springframework.stereotype.Component

@Component
class Billing(private val store: Store) {
    @KafkaListener(topics = ["\${billing.topic:orders}"], groupId = "billing")
    fun onOrder(order: String) {
        try {
            store.save(order)
        } catch (e: Exception) {
            log.error("Failed", e)
        }
    }
}
