// expect: unregistered-json
// allow: poison-pill-blocks
import java.util.*;
import java.util.concurrent.*;
import org.apache.kafka.clients.consumer.*;
import org.springframework.kafka.annotation.*;
import org.springframework.kafka.core.*;
import org.springframework.kafka.support.*;
import org.springframework.stereotype.*;

@Service
class Orders {
    Ledger ledger;

    @KafkaListener(topics = "orders")
    void on(Order order) {
        ledger.book(order);
    }
}

record Order(String orderId, long total) {}
