import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;

@ApplicationScoped
class Orders {
    @Produces
    Topology topology() {
        StreamsBuilder builder = new StreamsBuilder();
        builder.stream("orders").to("invoices");
        return builder.build();
    }
}
