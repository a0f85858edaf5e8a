import com.acme.store.Store;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.eclipse.microprofile.reactive.messaging.Incoming;

@ApplicationScoped
class Orders {
    @Inject
    Store store;

    @Incoming("orders")
    Uni<Void> save(String order) {
        return Panache.withTransaction(() -> store.find(order).flatMap(found -> store.persist(order)))
                .invoke(() -> System.out.println("saved"))
                .replaceWithVoid();
    }
}
