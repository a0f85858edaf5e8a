import org.springframework.cloud.stream.annotation.EnableBinding;
import org.springframework.cloud.stream.annotation.Output;
import org.springframework.cloud.stream.annotation.StreamListener;
import org.springframework.messaging.MessageChannel;
import org.springframework.messaging.support.MessageBuilder;

interface Channels {
    @Output("invoices")
    MessageChannel out();
}

@EnableBinding(Channels.class)
class Orders {
    private final Channels channels;

    Orders(Channels channels) {
        this.channels = channels;
    }

    @StreamListener("orders")
    void relay(String order) {
        channels.out().send(MessageBuilder.withPayload(order).build());
    }
}
