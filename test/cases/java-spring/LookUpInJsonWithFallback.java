// verdict: at-least-once
// forbid: failure-skips-record
import com.jayway.jsonpath.JsonPath;
import org.springframework.kafka.annotation.KafkaListener;

public class LookUpInJsonWithFallback {
    private Store store;

    @KafkaListener(topics = "parcels", groupId = "depot")
    public void on(String parcel) {
        String label = labelOf(parcel);
        if (label == null) return;
        store.save(parcel, label);
    }

    private String labelOf(String parcel) {
        String label = null;
        try {
            label = JsonPath.parse(parcel).read("$.label");
        } catch (Exception e) {
            log.warn("No label", e);
        }
        return label;
    }
}
