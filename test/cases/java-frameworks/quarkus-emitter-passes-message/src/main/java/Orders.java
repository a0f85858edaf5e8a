import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;

@ApplicationScoped
class Orders {
    @Channel("invoices")
    Emitter<String> invoices;

    @Incoming("orders")
    CompletionStage<Void> relay(Message<String> order) {
        invoices.send(order.withPayload(order.getPayload().trim()));
        return CompletableFuture.completedFuture(null);
    }
}
