import com.acme.store.Store;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.Outgoing;

@ApplicationScoped
class Orders {
    @Inject
    Store store;

    @Incoming("orders")
    @Outgoing("invoices")
    Message<String> bill(Message<String> order) {
        return order.withPayload(order.getPayload().trim());
    }
}
