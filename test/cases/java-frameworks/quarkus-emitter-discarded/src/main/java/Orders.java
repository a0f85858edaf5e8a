import jakarta.enterprise.context.ApplicationScoped;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.eclipse.microprofile.reactive.messaging.Incoming;

@ApplicationScoped
class Orders {
    @Channel("invoices")
    Emitter<String> invoices;

    @Incoming("orders")
    void relay(String order) {
        invoices.send(order);
    }
}
