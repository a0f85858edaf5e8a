// expect: implicit-offset-reset
// fixed
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
public class Parcels {
    Store store;

    @KafkaListener(topics = "parcels")
    public void on(String parcel) {
        store.save(parcel);
    }
}
