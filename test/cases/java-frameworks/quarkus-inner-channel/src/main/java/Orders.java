import com.acme.store.Store;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Outgoing;

@ApplicationScoped
class Orders {
    @Inject
    Store store;

    @Incoming("orders")
    @Outgoing("tidy")
    String tidy(String order) {
        return order.trim();
    }

    @Incoming("tidy")
    @Outgoing("invoices")
    String bill(String order) {
        store.save(order);
        return order;
    }
}
