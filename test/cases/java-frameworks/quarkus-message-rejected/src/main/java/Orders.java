import com.acme.store.Store;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

@ApplicationScoped
class Orders {
    @Inject
    Store store;

    @Incoming("orders")
    CompletionStage<Void> save(Message<String> order) {
        try {
            store.save(order.getPayload());
        } catch (Exception e) {
            return order.nack(e);
        }
        return order.ack();
    }
}
