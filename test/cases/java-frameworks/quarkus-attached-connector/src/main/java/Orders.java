import com.acme.store.Store;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.eclipse.microprofile.reactive.messaging.Incoming;

@ApplicationScoped
class Orders {
    @Inject
    Store store;

    @Incoming("orders")
    void save(String order) {
        store.save(order);
    }
}
