// expect: failure-skips-record@info
// allow: implicit-offset-reset
import org.springframework.kafka.annotation.KafkaListener;

public class OwnTypeThatNoLibraryThrows {
    private Store store;

    @KafkaListener(topics = "parcels", groupId = "depot")
    public void on(String parcel) {
        try {
            store.save(parcel);
        } catch (Oversized oversized) {
            log.warn("The parcel goes by freight");
        }
    }
}

class Oversized extends RuntimeException {}

class Scales {
    void weigh(int grams) {
        if (grams > 30000) throw new Oversized();
    }
}
