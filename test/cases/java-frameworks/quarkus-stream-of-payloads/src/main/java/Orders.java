import com.acme.store.Store;
import io.smallrye.mutiny.Multi;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Outgoing;

@ApplicationScoped
class Orders {
    @Inject
    Store store;

    @Incoming("orders")
    @Outgoing("invoices")
    Multi<String> bill(Multi<String> orders) {
        return orders.map(String::trim);
    }
}
