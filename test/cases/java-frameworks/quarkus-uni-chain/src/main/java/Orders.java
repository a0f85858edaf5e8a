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
    Uni<Void> save(String order) {
        return store.find(order)
                .onItem().transformToUni(found -> store.save(order))
                .onFailure().invoke(Throwable::printStackTrace)
                .onFailure().retry().atMost(3)
                .replaceWithVoid();
    }
}
