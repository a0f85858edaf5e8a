import io.smallrye.reactive.messaging.MutinyEmitter;
import jakarta.enterprise.context.ApplicationScoped;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Incoming;

@ApplicationScoped
class Orders {
    @Channel("invoices")
    MutinyEmitter<String> invoices;

    @Incoming("orders")
    void save(String order) {
        invoices.sendAndForget(order);
    }
}
