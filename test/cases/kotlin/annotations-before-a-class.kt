// verdict: at-least-once
// forbid: implicit-offset-reset, failure-skips-record
import com.acme.store.Store
import org.springframework.kafka.annotation.KafkaListener
import org.springframework.stereotype.Component

@Component
@Profile("orders")
class Billing(private val store: Store, @Value($$"${billing.prefix:x-1}") private val prefix: String) {
    @KafkaListener(topics = ["orders"], groupId = "billing", properties = ["auto.offset.reset=earliest"])
    fun onOrder(@Payload order: String) = store.save(prefix + order)
}
