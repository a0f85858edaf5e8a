import com.acme.store.Store;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

@ApplicationScoped
class Orders {
    @Inject
    Store store;

    @Incoming("orders")
    Uni<Void> save(Message<String> order) {
        return store.save(order.getPayload())
                .onItemOrFailure().transformToUni((saved, failure) -> Uni.createFrom().completionStage(order.ack()));
    }
}
