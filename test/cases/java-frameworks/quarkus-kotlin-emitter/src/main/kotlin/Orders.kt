import jakarta.enterprise.context.ApplicationScoped
import org.eclipse.microprofile.reactive.messaging.Channel
import org.eclipse.microprofile.reactive.messaging.Emitter
import org.eclipse.microprofile.reactive.messaging.Incoming

@ApplicationScoped
class Orders(@Channel("invoices") private val invoices: Emitter<String>) {
    @Incoming("orders")
    suspend fun relay(order: String) {
        invoices.send(order)
    }
}
