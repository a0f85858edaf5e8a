import io.vertx.core.eventbus.EventBus;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.eclipse.microprofile.reactive.messaging.Incoming;

@ApplicationScoped
class Orders {
    @Inject
    EventBus bus;

    @Incoming("orders")
    void save(String order) {
        bus.publish("orders", order);
    }
}
