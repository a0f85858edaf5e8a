import com.acme.store.Store;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.eclipse.microprofile.reactive.messaging.Incoming;

@ApplicationScoped
class Orders {
    @Inject
    Store store;

    @Incoming("orders")
    void save(String order) {
        Uni.createFrom().item(order).map(String::trim).call(store::save).await().indefinitely();
    }
}
