// verdict: no-guarantee
// expect: failure-skips-record
package billing

import com.acme.store.Store
import io.micronaut.configuration.kafka.annotation.KafkaListener
import io.micronaut.configuration.kafka.annotation.OffsetReset
import io.micronaut.configuration.kafka.annotation.Topic

@KafkaListener(groupId = "billing", offsetReset = OffsetReset.EARLIEST)
class Billing(private val store: Store) {
    @Topic("orders")
    fun onOrder(order: String) = store.save(order)
}
