// expect: failure-skips-record@info
// allow: implicit-offset-reset
import org.springframework.kafka.annotation.KafkaListener;

public class OwnOutcomeAccepted {
    private Store store;

    @KafkaListener(topics = "parcels", groupId = "depot")
    public void on(String parcel) {
        try {
            store.save(parcel);
        } catch (Refused refused) {
            if (refused.code != 7) throw refused;
            log.warn("The parcel was withdrawn");
        }
    }
}

class Refused extends RuntimeException {
    int code;
}
