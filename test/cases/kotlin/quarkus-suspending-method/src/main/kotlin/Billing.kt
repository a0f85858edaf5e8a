// verdict: at-least-once
// clean
package billing

import com.acme.store.Store
import jakarta.enterprise.context.ApplicationScoped
import org.eclipse.microprofile.reactive.messaging.Incoming

@ApplicationScoped
class Billing(private val store: Store) {
    @Incoming("orders")
    suspend fun onOrder(order: String) = store.save(order)
}
