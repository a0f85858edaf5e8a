// verdict: no-guarantee
// expect: failure-skips-record
package billing

import ledger.Books
import org.springframework.kafka.annotation.KafkaListener
import org.springframework.stereotype.Component

@Component
class Billing(private val books: Books) {
    @KafkaListener(topics = ["orders"], groupId = "billing")
    fun onOrder(order: String) = books.ledger.post(order)
}
